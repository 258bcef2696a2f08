"""How a program that was made from assembly source ended, and which line led there."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from runhere.hardware.registers import BC
from runhere.hardware.rom48.exit_tracer import ExitKind
from runhere.machine.machine import Machine
from runhere.machine.tapes import CodeTape, Loadable
from runhere.messages import translate

if TYPE_CHECKING:
    from runhere.languages.assembly.assembler.assembled import Assembled

OTHER_HL = 0x2758  # the calculator's place in its own program, while USR runs

_WORDS = {
    ExitKind.RETURNED: ("end_returned", "end_returned_why"),
    ExitKind.REPORTED: ("end_reported", "end_reported_why"),
    ExitKind.HALTED: ("end_halted", "end_halted_why"),
    ExitKind.RAN_OFF: ("end_ran_off", "end_ran_off_why"),
    ExitKind.UNBALANCED: ("end_unbalanced", "end_unbalanced_why"),
    ExitKind.RESET: ("end_reset", "end_reset_why"),
}


class Ending(NamedTuple):
    """How machine code ended, in words for the learner, and the line that it last ran."""

    headline: str
    explanation: str
    line: int | str
    crashed: bool
    in_basic: bool  # which will make a report of its own

    def __str__(self) -> str:
        return f"{self.headline} {self.explanation}"


def ending_of(machine: Machine, code: Assembled) -> Ending | None:
    """How this code ended on the machine, or None if it has not ended."""
    exit_tracer = machine.exit_tracer
    if not (end := ExitKind(exit_tracer.end)) or not code.chunks:
        return None
    chunk = code.chunk_at(exit_tracer.last) or code.chunks[0]
    headline, why = _WORDS[end]
    explanation = translate(
        why,
        value=exit_tracer.pairs[BC],
        report=machine.report,
        address=f"${exit_tracer.went_to:04X}",
    )
    if end == ExitKind.RETURNED and exit_tracer.other_hl != OTHER_HL:
        explanation = translate("end_other_hl")
    crashed, in_basic = end >= ExitKind.HALTED, end <= ExitKind.REPORTED
    if end == ExitKind.RETURNED and not exit_tracer.interruptible:
        explanation, crashed, in_basic = translate("end_without_interrupts"), True, False
    return Ending(translate(headline, line=chunk.line), explanation, chunk.line, crashed, in_basic)


def ending_on(machine: Machine, program: Loadable) -> Ending | None:
    """How a tape's code ended, or None if it has not, or if the tape has no assembly source."""
    return ending_of(machine, program.code) if isinstance(program, AssembledTape) else None


@dataclass(frozen=True, kw_only=True)
class AssembledTape(CodeTape):
    """A tape that was made from assembly source, and so knows which row is at each address.

    Two sources can make the same blocks, so these tapes are equal only if their source is too.
    """

    code: Assembled
