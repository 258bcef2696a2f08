"""What each address is to the program that is being followed, as bits of one byte."""

from collections.abc import Iterable, Sequence

from runhere.hardware.opcodes import HALT
from runhere.hardware.rom48 import rom
from runhere.hardware.ula import ROM_END

DATA, CODE, START = 1, 2, 4  # START is the first byte of an instruction, and CODE any byte of one
PLAIN, PLAIN_ROM = 8, 16  # Coming here from the like is no news.
WRITTEN, DAMAGED = 32, 64  # DAMAGED is a START that has been written.
VITAL = 128  # BASIC cannot go on without it.


def code_map(memory: Sequence[int], spans: Iterable[range], instructions: Iterable[range]) -> bytes:
    """The map of a program that has just been loaded. This alone is not compiled."""
    found = bytearray([PLAIN_ROM]) * ROM_END + bytes(len(memory) - ROM_END)
    found[0] = found[rom.START_NEW] = found[rom.USR_RETURN] = 0
    vital = [
        range(rom.STRMS, rom.CHARS),
        range(rom.ERR_SP, rom.ERR_SP + 2),
        range(rom.VARS, rom.FLAGS2),
        range(rom.CHANNELS, memory[rom.STKEND] | memory[rom.STKEND + 1] << 8),
    ]
    for kind, ranges in (VITAL, vital), (DATA, spans):
        for each in ranges:
            found[each.start : each.stop] = bytes([kind]) * len(each)
    for each in instructions:
        first = CODE | START | (PLAIN if memory[each.start] != HALT else 0)
        found[each.start : each.stop] = [first, *[CODE] * (len(each) - 1)]
    return bytes(found)
