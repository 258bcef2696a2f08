"""What is worth saying about a run that has not crashed. `run`, the page and a try all say it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from runhere.hardware.opcodes import JP, JP_HL, JR, RET
from runhere.hardware.ula import NOWHERE
from runhere.languages.endings import AssembledTape, ending_of
from runhere.machine.machine import Machine
from runhere.machine.tapes import Loadable
from runhere.messages import translate

if TYPE_CHECKING:
    from runhere.languages.assembly.assembler.assembled import Assembled

LEAVING = (JR, JP, RET, JP_HL)  # with no condition


def hardware_notes(machine: Machine) -> Iterator[str]:
    """A note for each part of a 128K that the program has asked for."""
    if machine.ula.paged:
        yield translate("needs_128k")
    if machine.ula.wants_ay:
        yield translate("needs_ay")


def notes_on(machine: Machine, program: Loadable | None, *, with_ending: bool = True) -> list[str]:
    """Every note on a run. `with_ending` adds any ending that is neither plain nor a crash."""
    notes = [*hardware_notes(machine)]
    if not isinstance(program, AssembledTape):
        return notes
    ending = ending_of(machine, program.code)
    if ending and ending.crashed:  # which explains itself
        return notes
    notes += _code_notes(machine, program.code)
    return [*notes, str(ending)] if ending and with_ending and not ending.is_plain else notes


def is_stalled(machine: Machine) -> bool:
    """Whether machine code has looped for some seconds with no input or output."""
    return machine.exit_tracer.loops.last != NOWHERE and bool(machine.exit_tracer.on)


def _code_notes(machine: Machine, code: Assembled) -> Iterator[str]:
    tracer = machine.exit_tracer
    if (spilled := tracer.spilled).kind:
        lines = {"line": code.line_at(spilled.culprit), "other": code.line_at(spilled.shown_at)}
        yield translate("note_spilled", **lines)
    if (skipped := tracer.skipped).kind:
        lost = _lines(code, skipped.went_to, _end_of_routine(code, skipped.went_to))
        yield translate("note_skipped", line=code.line_at(skipped.culprit), lines=lost)
    first, last = tracer.loops.first, tracer.loops.last
    if is_stalled(machine) and code.chunk_at(first) and code.chunk_at(last):
        yield translate("note_stalled", lines=_lines(code, first, last))


def _end_of_routine(code: Assembled, start: int) -> int:
    last = start
    for chunk in code.chunks_from(start):
        if chunk.kind != "instruction":
            break
        last = chunk.address
        if code.bytes_of(chunk)[0] in LEAVING:
            break
    return last


def _lines(code: Assembled, start: int, end: int) -> str:
    first, last = code.line_at(start), code.line_at(end)
    if first == last:
        return translate("code_line", line=first)
    is_pair = isinstance(first, int) and last == first + 1
    return translate("code_two_lines" if is_pair else "code_lines", first=first, last=last)
