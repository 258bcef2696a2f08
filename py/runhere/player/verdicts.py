"""Playing one of a lesson's tries against a revision, on a machine that nobody watches."""

from typing import NamedTuple

from runhere.errors import RunHereError
from runhere.grading.judge import find_mismatches
from runhere.grading.model import Mismatch, Try, default_try
from runhere.machine.power import spare_machine
from runhere.machine.screen import Screen
from runhere.messages import translate
from runhere.player.document.revision import Revision
from runhere.player.protocol import PageLesson


class Verdict(NamedTuple):
    """The outcome of one try, which passed if there are no mismatches."""

    name: str
    mismatches: list[Mismatch]
    screen: str = ""  # where it failed, if it got as far as running,
    pixels: bytes = b""  # and the same as RGBA

    @property
    def why(self) -> str:
        return self.mismatches[-1].message if self.mismatches else ""


class Judge:
    """Plays a lesson's tries. An exercise that has none gets one, that the program runs."""

    def __init__(self, lesson: PageLesson) -> None:
        self.tries = [Try(**attempt) for attempt in lesson.tries]
        if lesson.is_exercise and not self.tries:
            self.tries = [default_try(translate("try_it_runs"))]

    def all_failed(self, why: str) -> list[Verdict]:
        """The verdicts on a file that could not be opened."""
        return [_unplayed(attempt, why) for attempt in self.tries]

    def verdict(self, revision: Revision, attempt: Try) -> Verdict:
        """Play one try against a revision, on a spare machine."""
        revision = revision.from_start
        build, machine = revision.build, spare_machine()
        if build.errors:
            return _unplayed(attempt, translate("mark_refused", row=build.errors[0].row))
        if not (build.loadable and (build.program.lines or revision.source is None)):
            return _unplayed(attempt, translate("mark_no_program"))
        try:
            found = find_mismatches(machine, build.loadable, revision.origin.name, attempt)
        except RunHereError as error:
            return _unplayed(attempt, str(error))
        if not found:
            return Verdict(attempt.name, [])
        if machine.waiting:  # it may have printed since the beam passed
            machine.computer.repaint()
        machine.computer.draw()
        pixels = bytes(machine.computer.monitor.pixels[:])
        return Verdict(attempt.name, found, Screen(machine).text, pixels)


def _unplayed(attempt: Try, why: str) -> Verdict:
    return Verdict(attempt.name, [Mismatch(why, "", "")])
