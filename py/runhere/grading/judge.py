"""A try's verdict: all that differs between what it asks for and what the program did."""

from collections.abc import Iterator

from runhere.grading import machine_code, memory, screen
from runhere.grading.model import Mismatch, Try
from runhere.grading.playing import play
from runhere.machine.machine import Machine
from runhere.machine.rom48.reports import HARMLESS_REPORTS, Report
from runhere.machine.tapes import ListingTape, Loadable
from runhere.messages import translate

__all__ = ["Mismatch", "Try", "faults"]

ONE_FILE = 2  # blocks: a header, and what it describes


def faults(machine: Machine, program: Loadable, name: str, attempt: Try) -> list[Mismatch]:
    """Play a try from the start, and say all that is wrong. The machine is left where it ended."""
    ending = play(machine, program, name, attempt, hide=False)
    names = machine_code.names_in(program)
    if lacking := [*machine_code.label_faults(names, attempt)] or [
        *machine_code.poke_faults(names, attempt)
    ]:
        return lacking
    if crash := [*machine_code.crash_faults(machine, program)]:
        return crash  # which explains all else
    text = _printed(machine, program, name, attempt)
    found = []
    crashed = machine.report and machine.report.code not in HARMLESS_REPORTS
    if not (ending.keys_read or crashed):  # an error explains the unread keys
        found.append(
            Mismatch(
                translate("keys_unread"), translate("keys_all_read"), translate("keys_left"), "keys"
            )
        )
    if ending.busy:
        found.append(
            Mismatch(
                translate("still_busy"), translate("stops_or_waits"), translate("ran_on"), "busy"
            )
        )
    if screen.asks_to_scroll(machine):
        found.append(
            Mismatch(
                translate("at_scroll"),
                translate("stops_or_waits"),
                translate("asks_scroll"),
                "scroll",
            )
        )
    return [
        *found,
        *screen.text_faults(text, attempt.expect, attempt.absent),
        *memory.variable_faults(machine.memory, attempt.variables),
        *memory.memory_faults(machine.memory, attempt.memory, names),
        *machine_code.register_faults(machine, attempt.registers),
        *screen.border_faults(machine, attempt.border),
        *screen.cell_faults(machine, attempt.cells),
        *screen.picture_faults(machine, attempt.picture),
        *_sound_faults(machine.sounded, attempt.sound),
        *_report_faults(machine.report, attempt.report),
    ]


def _printed(machine: Machine, program: Loadable, name: str, attempt: Try) -> str:
    """A program may print over a name that LOAD printed, or scroll it. So where one may be on
    the screen, only a second run without them can tell what is the program's."""
    names_shown = len(machine.deck.blocks) > (ONE_FILE if isinstance(program, ListingTape) else 0)
    if not (names_shown and (attempt.expect or attempt.absent)):
        return screen.printed(machine)
    ended = machine.save()
    play(machine, program, name, attempt, hide=True)
    text = screen.printed(machine)
    machine.restore(ended)
    return text


def _sound_faults(sounded: bool, wanted: bool | None) -> Iterator[Mismatch]:
    if wanted and not sounded:
        yield Mismatch(
            translate("sound_missing"), translate("a_sound"), translate("no_sound"), "sound"
        )
    elif sounded and wanted is False:
        yield Mismatch(
            translate("sound_unwanted"), translate("no_sound"), translate("a_sound"), "sound"
        )


def _report_faults(report: Report | None, wanted: str | None) -> Iterator[Mismatch]:
    happened = translate("the_report", report=report) if report else translate("no_report")
    if wanted is None:
        if report and report.code not in HARMLESS_REPORTS:
            yield Mismatch(
                translate("report_unwanted", report=report),
                translate("no_error"),
                happened,
                "report",
            )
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
