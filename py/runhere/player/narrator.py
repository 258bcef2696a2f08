"""The screen in words: as text for tests and hosts, and as news for a screen reader."""

import re
from collections.abc import Callable

from runhere.basic.reports import explain
from runhere.machine.screen import Screen
from runhere.player.runner import Runner
from runhere.player.view import Part, View

LOOK_EVERY = 4  # frames
SETTLED = 100  # frames without a change, for a program that is not waiting

_NOT_WORDS = re.compile(r"[\s_░▀-▟]+")


def news(before: str, after: str, graphics: bool = True) -> str:
    """The rows that were not on the screen before. Without `graphics`, only those with words."""
    old = {_NOT_WORDS.sub(" ", row).strip() for row in before.split("\n")}
    rows = (_NOT_WORDS.sub(" ", row).strip() for row in after.split("\n"))
    wanted = r"\w" if graphics else r"[A-Za-z]{3}"
    return "\n".join(row for row in rows if row not in old and re.search(wanted, row))


class Narrator(Part):
    def __init__(self, view: View, runner: Runner, commentary: Callable[[], str | None]) -> None:
        """`commentary` says what has happened in a game, or gives None if it knows of no game."""
        self.view, self.runner, self.commentary = view, runner, commentary
        self.text = self.told = ""
        self.looked = (0, 0)  # the run and frame
        self.changed_at = 0
        self.settled = False
        self.posted: object = None

    def refresh(self, now: float) -> None:
        runner, machine = self.runner, self.runner.machine
        run, frame = self.looked
        recent = run == runner.runs and 0 <= machine.frames - frame < LOOK_EVERY
        if not runner.runs or (recent and not runner.paused):
            return
        if run != runner.runs:
            self.told = ""
        self.looked, text = (runner.runs, machine.frames), Screen(machine).text
        if text != self.text or run != runner.runs:
            self.text, self.changed_at, self.settled = text, machine.frames, False
            self.view.text("screen-text", text)
        if not self.settled and (machine.waiting or machine.frames - self.changed_at >= SETTLED):
            self.settled = True
            self._announce()
        report = machine.report and str(machine.report)
        message = {"type": "screen", "text": text, "waiting": machine.waiting, "report": report}
        if message != self.posted:
            self.posted = message
            self.view.effect("post", message)

    def _announce(self) -> None:
        game, report = self.commentary(), self.runner.machine.report
        changes = news(self.told, self.text, graphics=game is None)
        explained = report and report.code != "0" and str(report) in changes
        parts = game, changes, explain(report) if report and explained else ""
        self.told = self.text
        if words := "\n".join(filter(None, parts)):
            self.view.do("announcement", "textContent", words)
