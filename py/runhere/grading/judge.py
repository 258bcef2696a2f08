"""A try's verdict: all that differs between what it asks for and what the program did."""

from collections.abc import Generator, Iterator
from functools import lru_cache
from typing import NamedTuple

from runhere.grading import calls, cases, comparing, machine_code, memory, notes, screen
from runhere.grading.model import Mismatch, Try
from runhere.grading.playing import PlayOutcome, play
from runhere.grading.rules import Rule, rule_mismatches
from runhere.machine.machine import Machine, State
from runhere.machine.rom48.reports import HARMLESS_REPORTS, Report, without_place
from runhere.machine.tapes import CodeTape, ListingTape, Loadable
from runhere.messages import translate

ONE_FILE = 2  # blocks: a header, and what it describes
SOLUTIONS_KEPT = 64  # cases, at about 120 kB each

Check = Try | Rule  # each gets one verdict


class Entrant(NamedTuple):
    """A program to be judged, and the solution that tries compare it with."""

    program: Loadable
    name: str
    solution: Loadable | None = None  # None if the program is the solution, or there is none


class Judgement(NamedTuple):
    """All that is wrong, and for a try that varies, the simplest values with which it is."""

    mismatches: list[Mismatch]
    values: cases.Values = {}  # noqa: RUF012 (it is never changed)
    solution: State | None = None  # as it ended with those values, if it was compared

    @property
    def why(self) -> str:
        """The mismatch that best explains the others, with the values, or "" for a pass."""
        if not self.mismatches:
            return ""
        faults = [each for each in self.mismatches if each.kind != "note"]
        main = next((each for each in faults if each.kind == "busy"), faults[-1])
        remarks = (each.message for each in self.mismatches if each.kind == "note")
        return cases.with_values(self.values, ". ".join([main.message, *remarks]))


def judge(machine: Machine, entrant: Entrant, check: Check) -> Judgement:
    """Judge a try or a rule. The machine is left where the case that is reported ended."""
    *_, last = judging(machine, entrant, check)
    assert last
    return last


def judging(machine: Machine, entrant: Entrant, check: Check) -> Iterator[Judgement | None]:
    """Like `judge`, but it yields None between plays, when the machine may be put to other uses."""
    if isinstance(check, Rule):
        yield Judgement([*rule_mismatches(check, entrant.program)])
        return
    if missing := [*machine_code.label_mismatches(machine_code.names_in(entrant.program), check)]:
        play(machine, entrant.program, entrant.name, Try(check.name, frames=0), hide=False)
        yield Judgement(missing)  # whatever the values
        return
    simplest, *others = every = cases.cases(check)
    for values in every if others else ():
        is_failure = bool(_judge_case(machine, entrant, check, values).mismatches)
        yield None
        if is_failure:
            simplest = yield from _simplest_failure(machine, entrant, check, values)
            break
    yield _judge_case(machine, entrant, check, simplest)


def _simplest_failure(
    machine: Machine, entrant: Entrant, attempt: Try, failing: cases.Values
) -> Generator[None, None, cases.Values]:
    search = cases.simpler_cases(attempt, failing)
    try:
        values = next(search)
        while True:
            found = _judge_case(machine, entrant, attempt, values)
            yield None
            values = search.send(bool(found.mismatches))
    except StopIteration as end:
        simplest: cases.Values = end.value
        return simplest


def _judge_case(
    machine: Machine, entrant: Entrant, attempt: Try, values: cases.Values
) -> Judgement:
    case, (program, name, solution) = cases.case_of(attempt, values), entrant
    is_compared = solution and case.compare
    wanted, ended = _outcome(machine, solution, name, case) if is_compared else (None, None)
    return Judgement(_mismatches(machine, program, name, case, wanted), values, ended)


@lru_cache(SOLUTIONS_KEPT)
def _outcome(
    machine: Machine, solution: Loadable, name: str, case: Try
) -> tuple[comparing.Results, State]:
    """What a solution leaves. It is remembered, since many programs are compared with it."""
    play(machine, solution, name, case, hide=False)
    printed = _printed(machine, solution, name, case)
    return comparing.results_of(machine, solution, case, printed), machine.save()


def _mismatches(
    machine: Machine, program: Loadable, name: str, attempt: Try, wanted: comparing.Results | None
) -> list[Mismatch]:
    outcome = play(machine, program, name, attempt, hide=False)
    names = machine_code.names_in(program)
    if outside_ram := [*machine_code.poke_mismatches(names, attempt)]:
        return outside_ram
    if crash := [*machine_code.crash_mismatches(machine, program)]:
        return crash  # a crash explains every other mismatch
    heard = notes.notes_in(machine.sound) if attempt.notes is not None else []
    text = _printed(machine, program, name, attempt)
    if wanted is None:  # The solution is compared with itself, which shows any name that it lacks.
        wanted = comparing.results_of(machine, program, attempt, text)
    found = [
        *_outcome_mismatches(machine, outcome),
        *screen.text_mismatches(text, attempt.expect, attempt.absent),
        *memory.variable_mismatches(machine.memory, attempt.variables),
        *memory.memory_mismatches(machine.memory, attempt.memory, names),
        *machine_code.register_mismatches(machine, attempt.registers),
        *screen.border_mismatches(machine, attempt.border),
        *screen.cell_mismatches(machine, attempt.cells),
        *screen.picture_mismatches(machine, attempt.picture),
        *_sound_mismatches(machine.sounded, attempt.sound),
        *notes.note_mismatches(heard, attempt.notes or (), attempt.tolerance),
        *comparing.comparison_mismatches(machine, program, attempt, text, wanted),
        *calls.call_mismatches(machine, program, attempt, outcome.taken),
        *_report_mismatches(machine.report, attempt.report, isinstance(program, CodeTape)),
    ]
    return found and [*found, *machine_code.explanations(machine, program)]


def _printed(machine: Machine, program: Loadable, name: str, attempt: Try) -> str:
    """The text that the program itself printed, without the file names that LOAD printed.

    A program may print over such a name, or scroll it. So where one may be on the screen, only a
    second run without them can tell what is the program's.
    """
    names_shown = len(machine.deck.blocks) > (ONE_FILE if isinstance(program, ListingTape) else 0)
    if not (names_shown and (attempt.expect or attempt.absent or "text" in attempt.compare)):
        return screen.printed(machine)
    ended = machine.save()
    play(machine, program, name, attempt, hide=True)
    text = screen.printed(machine)
    machine.restore(ended)
    return text


def _outcome_mismatches(machine: Machine, outcome: PlayOutcome) -> Iterator[Mismatch]:
    if not (outcome.keys_read or machine.error):  # an error explains the unread keys
        yield Mismatch.of("keys_unread", "keys_all_read", "keys_left", "keys")
    if outcome.busy:
        yield Mismatch.of("still_busy", "stops_or_waits", "ran_on", "busy")
    if screen.asks_to_scroll(machine):
        yield Mismatch.of("at_scroll", "stops_or_waits", "asks_scroll", "scroll")


def _sound_mismatches(sounded: bool, wanted: bool | None) -> Iterator[Mismatch]:
    if wanted and not sounded:
        yield Mismatch.of("sound_missing", "a_sound", "no_sound", "sound")
    elif sounded and wanted is False:
        yield Mismatch.of("sound_unwanted", "no_sound", "a_sound", "sound")


def _report_mismatches(
    report: Report | None, wanted: str | None, is_of_loader: bool
) -> Iterator[Mismatch]:
    """The line of a loader that the learner cannot see is left out."""
    shown = report and (without_place(report) if is_of_loader else str(report))
    happened = translate("the_report", report=shown) if report else translate("no_report")
    if wanted is None:
        if report and report.code not in HARMLESS_REPORTS:
            message = translate("report_unwanted", report=shown)
            yield Mismatch(message, translate("no_error"), happened, "report")
        return
    expected = translate("the_report", report=wanted)
    if report is None:
        yield Mismatch(translate("report_missing", wanted=wanted), expected, happened, "report")
    elif wanted not in (
        report.code,
        report.message,
        without_place(report),
        str(report),
    ):
        message = translate("report_differs", report=shown, wanted=wanted)
        yield Mismatch(message, expected, happened, "report")
