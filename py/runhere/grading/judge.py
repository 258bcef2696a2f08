"""A try's verdict: all that differs between what it asks for and what the program did."""

from collections.abc import Iterator

from runhere.grading import machine_code, memory, screen
from runhere.grading.model import Mismatch, Try
from runhere.grading.playing import PlayOutcome, play
from runhere.machine.machine import Machine
from runhere.machine.rom48.reports import HARMLESS_REPORTS, Report
from runhere.machine.tapes import ListingTape, Loadable
from runhere.messages import translate

ONE_FILE = 2  # blocks: a header, and what it describes


def find_mismatches(machine: Machine, program: Loadable, name: str, attempt: Try) -> list[Mismatch]:
    """Play a try from the start, and say all that is wrong. The machine is left where it ended."""
    outcome = play(machine, program, name, attempt, hide=False)
    names = machine_code.names_in(program)
    if missing := [*machine_code.label_mismatches(names, attempt)]:
        return missing
    if outside_ram := [*machine_code.poke_mismatches(names, attempt)]:
        return outside_ram
    if crash := [*machine_code.crash_mismatches(machine, program)]:
        return crash  # a crash explains every other mismatch
    text = _printed(machine, program, name, attempt)
    return [
        *_outcome_mismatches(machine, outcome),
        *screen.text_mismatches(text, attempt.expect, attempt.absent),
        *memory.variable_mismatches(machine.memory, attempt.variables),
        *memory.memory_mismatches(machine.memory, attempt.memory, names),
        *machine_code.register_mismatches(machine, attempt.registers),
        *screen.border_mismatches(machine, attempt.border),
        *screen.cell_mismatches(machine, attempt.cells),
        *screen.picture_mismatches(machine, attempt.picture),
        *_sound_mismatches(machine.sounded, attempt.sound),
        *_report_mismatches(machine.report, attempt.report),
    ]


def _printed(machine: Machine, program: Loadable, name: str, attempt: Try) -> str:
    """The text that the program itself printed, without the file names that LOAD printed.

    A program may print over such a name, or scroll it. So where one may be on the screen, only a
    second run without them can tell what is the program's.
    """
    names_shown = len(machine.deck.blocks) > (ONE_FILE if isinstance(program, ListingTape) else 0)
    if not (names_shown and (attempt.expect or attempt.absent)):
        return screen.printed(machine)
    ended = machine.save()
    play(machine, program, name, attempt, hide=True)
    text = screen.printed(machine)
    machine.restore(ended)
    return text


def _outcome_mismatches(machine: Machine, outcome: PlayOutcome) -> Iterator[Mismatch]:
    crashed = machine.report and machine.report.code not in HARMLESS_REPORTS
    if not (outcome.keys_read or crashed):  # an error explains the unread keys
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


def _report_mismatches(report: Report | None, wanted: str | None) -> Iterator[Mismatch]:
    happened = translate("the_report", report=report) if report else translate("no_report")
    if wanted is None:
        if report and report.code not in HARMLESS_REPORTS:
            message = translate("report_unwanted", report=report)
            yield Mismatch(message, translate("no_error"), happened, "report")
        return
    expected = translate("the_report", report=wanted)
    if report is None:
        yield Mismatch(translate("report_missing", wanted=wanted), expected, happened, "report")
    elif wanted not in (
        report.code,
        report.message,
        f"{report.code} {report.message}",
        str(report),
    ):
        message = translate("report_differs", report=report, wanted=wanted)
        yield Mismatch(message, expected, happened, "report")
