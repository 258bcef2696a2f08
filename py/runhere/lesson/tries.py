"""A try's verdict: all that differs between what it asks for and what the program did."""

from collections.abc import Iterator

from runhere.basic.reports import HARMLESS_REPORTS, Report
from runhere.lesson import code, memory, screen
from runhere.lesson.model import Fault, Try
from runhere.lesson.playing import play
from runhere.machine.files.programs import ListingTape, Loadable
from runhere.machine.machine import Machine
from runhere.words import say

__all__ = ["Fault", "Try", "faults"]

ONE_FILE = 2  # blocks: a header, and what it describes


def faults(machine: Machine, program: Loadable, name: str, attempt: Try) -> list[Fault]:
    """Play a try from the start, and say all that is wrong. The machine is left where it ended."""
    ending = play(machine, program, name, attempt, hide=False)
    names = code.names_in(program)
    if lacking := [*code.label_faults(names, attempt)] or [*code.poke_faults(names, attempt)]:
        return lacking
    if crash := [*code.crash_faults(machine, program)]:
        return crash  # which explains all else
    text = _printed(machine, program, name, attempt)
    found = []
    crashed = machine.report and machine.report.code not in HARMLESS_REPORTS
    if not (ending.keys_read or crashed):  # an error explains the unread keys
        found.append(Fault(say("keys_unread"), say("keys_all_read"), say("keys_left"), "keys"))
    if ending.busy:
        found.append(Fault(say("still_busy"), say("stops_or_waits"), say("ran_on"), "busy"))
    if screen.asks_to_scroll(machine):
        found.append(Fault(say("at_scroll"), say("stops_or_waits"), say("asks_scroll"), "scroll"))
    return [
        *found,
        *screen.text_faults(text, attempt.expect, attempt.absent),
        *memory.variable_faults(machine.memory, attempt.variables),
        *memory.memory_faults(machine.memory, attempt.memory, names),
        *code.register_faults(machine, attempt.registers),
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


def _sound_faults(sounded: bool, wanted: bool | None) -> Iterator[Fault]:
    if wanted and not sounded:
        yield Fault(say("sound_missing"), say("a_sound"), say("no_sound"), "sound")
    elif sounded and wanted is False:
        yield Fault(say("sound_unwanted"), say("no_sound"), say("a_sound"), "sound")


def _report_faults(report: Report | None, wanted: str | None) -> Iterator[Fault]:
    happened = say("the_report", report=report) if report else say("no_report")
    if wanted is None:
        if report and report.code not in HARMLESS_REPORTS:
            yield Fault(say("report_unwanted", report=report), say("no_error"), happened, "report")
        return
    expected = say("the_report", report=wanted)
    if report is None:
        yield Fault(say("report_missing", wanted=wanted), expected, happened, "report")
    elif wanted not in (
        report.code,
        report.message,
        f"{report.code} {report.message}",
        str(report),
    ):
        message = say("report_differs", report=report, wanted=wanted)
        yield Fault(message, expected, happened, "report")
