"""The screen as text, and announcements of its changes for a screen reader."""

import re
from collections.abc import Callable
from typing import Protocol

from runhere.player.page.view import Panel, View
from runhere.player.workspace import Workspace

NOT_WORDS = re.compile(r"[\s_░▀-▟]+")
WITH_ANYTHING, WITH_WORDS = r"\w", "[A-Za-z]{3}"  # what makes a row worth saying
UPPER_ROWS = 22  # which PRINT has. Below them is what is being typed, or a report.


class Commentator(Protocol):
    """What the narrator needs of a game's board panel."""

    @property
    def commentary(self) -> str | None:
        """What has happened since the screen last settled, or None if no game is known."""

    def unannounced_text(self, screen: str, /) -> str:
        """The screen's text, with blanks for all that the commentary tells better."""


def new_rows(before: str, after: str, graphics: bool = True) -> str:
    """The rows that were not on the screen before. Without `graphics`, only those with words."""
    old = {NOT_WORDS.sub(" ", row).strip() for row in before.split("\n")}
    rows = (NOT_WORDS.sub(" ", row).strip() for row in after.split("\n"))
    wanted = WITH_ANYTHING if graphics else WITH_WORDS
    return "\n".join(row for row in rows if row not in old and re.search(wanted, row))


def _upper(screen: str) -> str:
    return "\n".join(screen.split("\n")[:UPPER_ROWS])


class NarratorPanel(Panel):
    """Announces what is new on the screen each time that it settles."""

    def __init__(
        self, workspace: Workspace, ending: Callable[[], str], game: Commentator | None
    ) -> None:
        self.emulator, self.browser = workspace.emulator, workspace.browser
        self._ending, self._game = ending, game
        self._settlings = 0
        self._announced = (0, "")  # the run, and its screen
        self._answer = ("", "")  # the last screen with which it answered a key, and its new rows

    def observe(self) -> None:
        emulator, screen, game = self.emulator, self.emulator.screen, self._game
        if self._settlings == screen.settlings:
            return
        commentary = game.commentary if game else None
        before = self._announced[1] if self._announced[0] == emulator.runs else ""
        now = game.unannounced_text(screen.text) if game else screen.text
        self._settlings, self._announced = screen.settlings, (emulator.runs, now)
        graphics, again = commentary is None, ""
        if commentary or _upper(before) != _upper(now):
            answer = new_rows(before, _upper(now), graphics) if screen.answered else ""
            self._answer = screen.text, answer
        elif screen.answered and screen.text == self._answer[0]:
            again = self._answer[1]
        changes, report = new_rows(before, now, graphics), emulator.machine.report
        ending = self._ending() if report and str(report) in changes else ""
        if message := "\n".join(filter(None, (commentary, again, changes, ending))):
            self.browser.announce(message)

    def draw(self, view: View) -> None:
        if self.emulator.runs:
            view.text("screen-text", self.emulator.screen.text)
