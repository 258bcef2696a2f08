"""Judging a revision by a lesson's tries and rules, on a machine that nobody watches."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

from runhere.errors import RunHereError
from runhere.grading.cases import Values
from runhere.grading.judge import Check, Entrant, Judgement, judging
from runhere.grading.model import Mismatch, Try, default_try, frozen
from runhere.grading.rules import Rule
from runhere.machine.machine import Machine
from runhere.machine.power import spare_machine
from runhere.machine.screen import Screen
from runhere.machine.tapes import Loadable
from runhere.messages import translate
from runhere.player.document.origins import Origin
from runhere.player.document.revision import Revision
from runhere.player.protocol import PageLesson


class Verdict(NamedTuple):
    """The outcome of one try or rule, which passed if there are no mismatches."""

    name: str
    mismatches: list[Mismatch]
    why: str = ""
    values: Values = {}  # noqa: RUF012 (with which it failed, if it varies; never changed)
    screen: str = ""  # where it failed, if it got as far as running,
    pixels: bytes = b""  # and the same as RGBA
    solution_pixels: bytes = b""  # with the same values, if it was compared


class Judge:
    """Judges by a lesson's tries and its rules."""

    def __init__(
        self, home: Origin, tries: Sequence[Try], rules: Sequence[Rule], solution: str | None
    ) -> None:
        self._home, self._solution, self.tries = home, solution, tries
        self.checks: list[Check] = [*tries, *rules]

    @classmethod
    def of(cls, lesson: PageLesson, home: Origin) -> Self:
        """The judge of a page."""
        tries = [Try(**attempt) for attempt in lesson.tries]
        rules = [Rule(*frozen(each)) for each in lesson.program_rules]
        return cls(home, or_default(tries) if lesson.is_exercise else tries, rules, lesson.solution)

    def all_failed(self, why: str) -> list[Verdict]:
        """The verdicts on a file that could not be opened."""
        return [_unplayed(check, why) for check in self.checks]

    def verdict(self, revision: Revision, check: Check) -> Iterator[Verdict | None]:
        """Work out a verdict, which comes last. Before that there is a None after each play."""
        machine = spare_machine()
        try:
            for found in self.judging(machine, revision, check):
                yield found and _verdict(check, found, machine)
        except RunHereError as error:
            yield _unplayed(check, str(error))

    def judging(
        self, machine: Machine, revision: Revision, check: Check
    ) -> Iterator[Judgement | None]:
        """As `grading.judge.judging`. Raises RunHereError if the revision cannot be played."""
        revision = revision.from_start
        build = revision.build
        if build.errors:
            raise RunHereError(revision.about_mistake("mark_refused", "mark_refused_line"))
        if not (build.loadable and (build.program.lines or revision.source is None)):
            raise RunHereError(translate("mark_no_program"))
        entrant = Entrant(build.loadable, revision.origin.name, self._solution_for(check))
        return judging(machine, entrant, check)

    def _solution_for(self, check: Check) -> Loadable | None:
        is_wanted = isinstance(check, Try) and check.compare and self._solution is not None
        return Revision(self._home, self._solution).build.loadable if is_wanted else None


def or_default(tries: Sequence[Try]) -> Sequence[Try]:
    """An exercise with no try gets one, which is that it runs."""
    return tries or [default_try(translate("try_it_runs"))]


def _verdict(check: Check, found: Judgement, machine: Machine) -> Verdict:
    verdict = Verdict(check.name, found.mismatches, found.why)
    if not found.mismatches or isinstance(check, Rule):
        return verdict
    verdict = verdict._replace(
        values=found.values, screen=Screen(machine).text, pixels=_pixels(machine)
    )
    if not found.solution:
        return verdict
    machine.restore(found.solution)
    return verdict._replace(solution_pixels=_pixels(machine))


def _pixels(machine: Machine) -> bytes:
    if machine.waiting:  # it may have printed since the beam passed
        machine.computer.repaint()
    machine.computer.draw()
    return bytes(machine.computer.monitor.pixels[:])


def _unplayed(check: Check, why: str) -> Verdict:
    return Verdict(check.name, [Mismatch(why, "", "")], why)
