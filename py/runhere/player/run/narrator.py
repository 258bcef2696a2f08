"""The screen in words: as text, and as news for a screen reader."""

import re
from collections.abc import Callable

from runhere.basic.reports import explain
from runhere.player.protocol import Announce
from runhere.player.view import Panel, View
from runhere.player.workspace import Workspace

_NOT_WORDS = re.compile(r"[\s_░▀-▟]+")


def news(before: str, after: str, graphics: bool = True) -> str:
    """The rows that were not on the screen before. Without `graphics`, only those with words."""
    old = {_NOT_WORDS.sub(" ", row).strip() for row in before.split("\n")}
    rows = (_NOT_WORDS.sub(" ", row).strip() for row in after.split("\n"))
    wanted = r"\w" if graphics else r"[A-Za-z]{3}"
    return "\n".join(row for row in rows if row not in old and re.search(wanted, row))


class Narrator(Panel):
    def __init__(self, workspace: Workspace, commentary: Callable[[], str | None]) -> None:
        """`commentary` says what has happened in a game, or gives None if it knows of no game."""
        self.emulator, self.browser = workspace.emulator, workspace.browser
        self._commentary = commentary
        self._settlings = 0
        self._told = (0, "")  # the run, and its screen

    def observe(self) -> None:
        emulator, screen = self.emulator, self.emulator.screen
        if self._settlings == screen.settlings:
            return
        (run, told), game, report = self._told, self._commentary(), emulator.machine.report
        self._settlings, self._told = screen.settlings, (emulator.runs, screen.text)
        changes = news(told if run == emulator.runs else "", screen.text, graphics=game is None)
        explained = report and report.code != "0" and str(report) in changes
        parts = game, changes, explain(report) if report and explained else ""
        if words := "\n".join(filter(None, parts)):
            self.browser.ask(Announce(words))

    def draw(self, view: View) -> None:
        if self.emulator.runs:
            view.text("screen-text", self.emulator.screen.text)
