"""The instructions around PC, for code that has no source."""

from collections.abc import Mapping

from runhere.languages.assembly.assembler.disassembler import LONGEST, Instruction, instructions
from runhere.languages.assembly.editing.markup import coloured
from runhere.languages.protocol import in_hex, line_html
from runhere.machine.engine.memory import Memory

BEFORE, AFTER = 3, 6


def disassembly_html(memory: Memory, pc: int, last_step: int, names: Mapping[int, str]) -> str:
    """The instructions before and after PC, as lines of a listing."""
    onwards = [*instructions(memory[pc : pc + LONGEST * (AFTER + 1)], pc)][: AFTER + 1]
    return "".join(
        line_html(in_hex(each.address), in_hex(each.address), coloured(each.text(names)))
        for each in _before(memory, pc, last_step) + onwards
    )


def _before(memory: Memory, pc: int, last_step: int) -> list[Instruction]:
    """Guess the instructions that lead up to PC, preferring a reading with the last step in it.

    Code cannot be read backwards, but decoding from almost any byte soon falls into step.
    """
    readings = []
    for start in range(max(pc - 2 * LONGEST * BEFORE, 0), pc):
        found = [*instructions(memory[start : pc + LONGEST], start)]
        if pc in (addresses := [each.address for each in found]):
            readings.append((last_step in addresses, found[: addresses.index(pc)][-BEFORE:]))
    return max(readings, key=lambda reading: reading[0])[1] if readings else []
