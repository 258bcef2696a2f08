"""The ROM's own use of the screen: its print position, its messages and its listing."""

from runhere.core.timing import ATTRIBUTES, BITMAP, SCREEN_END
from runhere.machine.engine.memory import Memory, set_word, write
from runhere.machine.rom48 import rom

TOP_LEFT = 0x1821  # as S_POSN counts: rows down from 24, and columns down from 33


def clear_screen(memory: Memory) -> None:
    """What CLS does to a Spectrum that has loaded one program, but in no time."""
    colours = bytes([memory[rom.ATTR_P]]) * (SCREEN_END - ATTRIBUTES)
    write(memory, BITMAP, bytes(ATTRIBUTES - BITMAP) + colours)
    set_word(memory, rom.S_POSN, TOP_LEFT)
    set_word(memory, rom.DF_CC, BITMAP)
    memory[rom.SCR_CT] = 1
