"""How a program that was made from assembly source ended, and which line led there."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from runhere.hardware.opcodes import CALL, EXX, JP, JP_HL
from runhere.hardware.rom48.exits.damage import Area
from runhere.hardware.rom48.exits.findings import ExitKind
from runhere.hardware.rom48.exits.shadow_stack import CALLED
from runhere.hardware.ula import NOWHERE, ROM_END
from runhere.machine.machine import Machine
from runhere.machine.rom48.reports import report, without_place
from runhere.machine.tapes import CodeTape, Loadable
from runhere.messages import translate

if TYPE_CHECKING:
    from runhere.languages.assembly.assembler.assembled import Assembled

OTHER_HL = 0x2758  # the calculator's place in its own program, while USR runs
OVER_AND_OVER = 16  # words on the stack from one instruction

_WORDS = {
    ExitKind.RETURNED: ("end_returned", "end_returned_why"),
    ExitKind.REPORTED: ("end_reported", "end_reported_why"),
    ExitKind.HALTED: ("end_halted", "end_halted_why"),
    ExitKind.FORGOTTEN_POP: ("end_forgotten_pop", "end_forgotten_pop_why"),
    ExitKind.EXTRA_POP: ("end_extra_pop", "end_extra_pop_why"),
    ExitKind.UNBALANCED: ("end_unbalanced", "end_unbalanced_why"),
    ExitKind.RAN_OFF: ("end_ran_off", "end_ran_off_why"),
    ExitKind.JUMPED_OFF: ("end_jumped_off", "end_jumped_off_why"),
    ExitKind.RESET: ("end_reset", "end_reset_why"),
    ExitKind.LOST_INTERRUPT: ("end_lost_interrupt", "end_lost_interrupt_why"),
}
_AREAS = {
    Area.SYSTEM_VARIABLES: "area_variables",
    Area.BASIC: "area_basic",
    Area.STACK: "area_stack",
    Area.PROGRAM: "area_program",
}


class Ending(NamedTuple):
    """How machine code ended, in words for the learner, and the line to blame."""

    headline: str
    explanation: str
    line: int | str
    crashed: bool
    in_basic: bool  # which will make a report of its own
    is_plain: bool = False  # It returned, and there is nothing to add.

    def __str__(self) -> str:
        return f"{self.headline} {self.explanation}"


def ending_of(machine: Machine, code: Assembled) -> Ending | None:
    """How this code ended on the machine, or None if it has not ended."""
    tracer, found = machine.exit_tracer, machine.exit_tracer.ending
    if not (kind := ExitKind(found.kind)) or not code.chunks:
        return None
    if kind in (ExitKind.OVERWROTE, ExitKind.OVERFLOWED):
        return _damage(machine, code, found.culprit)
    if tracer.basic_failed and tracer.damage.to_basic and tracer.final.hl_ == OTHER_HL:
        return _damage(machine, code, tracer.damage.basic_writer)
    line, (headline, why) = code.line_at(found.shown_at), _WORDS[kind]
    if _went_to_data(code, kind, found.shown_at):
        headline, why = "end_into_data", "end_into_data_why"
    values = {
        "line": line,
        "culprit": code.line_at(found.culprit),
        "value": tracer.final.bc,
        "report": without_place(report(tracer.err_nr, 0, 0)),
        "address": f"${found.went_to:04X}",
        "entry": f"${tracer.final.i:02X}FF",
        "mover": code.line_at(tracer.stack.mover),
    }
    crashed = kind >= ExitKind.HALTED
    if kind == ExitKind.UNBALANCED and tracer.stack.mover != NOWHERE:
        why = "end_moved_stack"
    elif kind == ExitKind.RETURNED and not tracer.final.iff1:
        why, crashed = "end_without_interrupts", True
    elif kind == ExitKind.RETURNED and tracer.final.hl_ != OTHER_HL:
        opcodes = (code.bytes_of(it)[0] for it in code.chunks if it.kind == "instruction")
        why = "end_other_hl" if EXX in opcodes else "end_other_hl_by_rom"
    sentences = translate(headline, **values), translate(why, **values)
    blamed = code.line_at(found.culprit) if kind == ExitKind.EXTRA_POP else line
    return Ending(*sentences, blamed, crashed, not crashed, why == "end_returned_why")


def _went_to_data(code: Assembled, kind: ExitKind, address: int) -> bool:
    """Whether the Z80 got lost because the instruction at an address had sent it into data."""
    chunk = code.chunk_at(address)
    opcode, *operand = code.bytes_of(chunk) if chunk else [0]
    if opcode in (JP, CALL) and kind in (ExitKind.RAN_OFF, ExitKind.JUMPED_OFF):
        target = code.chunk_at(int.from_bytes(operand, "little"))
        return bool(target and target.kind != "instruction")
    return opcode == JP_HL and kind == ExitKind.RAN_OFF


def _damage(machine: Machine, code: Assembled, writer: int) -> Ending:
    """The ending of a program that wrote where it must not, which may have been by pushing."""
    tracer, line = machine.exit_tracer, code.line_at(writer)
    stack, writers = tracer.stack, tracer.damage.last_writers
    live = [
        (maker, kind) for maker, kind in zip(stack.makers[:], stack.kinds[:], strict=True) if kind
    ]
    names = [translate(name) for area, name in _AREAS.items() if writers[area] == writer]
    is_in_rom = tracer.end == ExitKind.OVERFLOWED and tracer.final.sp < ROM_END
    *most, last = names or [translate("area_rom" if is_in_rom else "area_program")]
    areas = translate("areas", most=", ".join(most), last=last) if most else last
    if tracer.end != ExitKind.OVERFLOWED and writer != tracer.damage.last_pusher:
        headline = translate("end_overwrote", line=line, areas=areas)
        return Ending(headline, translate("end_overwrote_why"), line, True, False)
    [((maker, kind), count)] = Counter(live or [(writer, CALLED)]).most_common(1)
    if count < OVER_AND_OVER:
        why = translate("end_small_stack", line=line, areas=areas)
    else:
        line = code.line_at(maker)
        why = translate("end_calls_itself" if kind == CALLED else "end_pushes", line=line)
    return Ending(translate("end_overflowed"), why, line, True, False)


def ending_on(machine: Machine, program: Loadable) -> Ending | None:
    """How a tape's code ended, or None if it has not, or if the tape has no assembly source."""
    return ending_of(machine, program.code) if isinstance(program, AssembledTape) else None


@dataclass(frozen=True, kw_only=True)
class AssembledTape(CodeTape):
    """A tape that was made from assembly source, and so knows which row is at each address.

    Two sources can make the same blocks, so these tapes are equal only if their source is too.
    """

    code: Assembled
