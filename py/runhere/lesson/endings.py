"""How a program that was made from assembly source ended, and which line led there."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from runhere.core.registers import BC
from runhere.machine.files.programs import CodeTape, Loadable
from runhere.machine.machine import Machine
from runhere.machine.rom48.follower import End
from runhere.words import say

if TYPE_CHECKING:
    from runhere.assembly.assembled import Assembled

OTHER_HL = 0x2758  # the calculator's place in its own program, while USR runs

_WORDS = {
    End.RETURNED: ("end_returned", "end_returned_why"),
    End.REPORTED: ("end_reported", "end_reported_why"),
    End.HALTED: ("end_halted", "end_halted_why"),
    End.RAN_OFF: ("end_ran_off", "end_ran_off_why"),
    End.UNBALANCED: ("end_unbalanced", "end_unbalanced_why"),
    End.RESET: ("end_reset", "end_reset_why"),
}


class Ending(NamedTuple):
    headline: str
    explanation: str
    line: int | str
    crashed: bool
    in_basic: bool  # which will make a report of its own

    def __str__(self) -> str:
        return f"{self.headline} {self.explanation}"


def ending_of(machine: Machine, code: Assembled) -> Ending | None:
    follower = machine.follower
    if not (end := End(follower.end)) or not code.pieces:
        return None
    piece = code.piece_at(follower.last) or code.pieces[0]
    headline, why = _WORDS[end]
    explanation = say(
        why, value=follower.pairs[BC], report=machine.report, address=f"${follower.went_to:04X}"
    )
    if end == End.RETURNED and follower.other_hl != OTHER_HL:
        explanation = say("end_other_hl")
    crashed, in_basic = end >= End.HALTED, end <= End.REPORTED
    if end == End.RETURNED and not follower.interruptible:
        explanation, crashed, in_basic = say("end_without_interrupts"), True, False
    return Ending(say(headline, line=piece.line), explanation, piece.line, crashed, in_basic)


def ending_on(machine: Machine, program: Loadable) -> Ending | None:
    return ending_of(machine, program.code) if isinstance(program, CodeTape) else None
