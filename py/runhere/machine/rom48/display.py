"""The ROM's own use of the screen: its print position, its messages and its listing."""

from runhere.hardware.rom48 import rom
from runhere.hardware.screen_layout import ATTRIBUTES, BITMAP, COLUMNS, SCREEN_END, bitmap_row
from runhere.machine.engine.memory import Memory, set_word, word, write

ROWS = 24
TOP_LEFT = ROWS << 8 | COLUMNS + 1  # S_POSN counts down from here


def clear_screen(memory: Memory) -> None:
    """What CLS does to a Spectrum that has loaded one program, but in no time."""
    colours = bytes([memory[rom.ATTR_P]]) * (SCREEN_END - ATTRIBUTES)
    write(memory, BITMAP, bytes(ATTRIBUTES - BITMAP) + colours)
    set_word(memory, rom.S_POSN, TOP_LEFT)
    set_word(memory, rom.DF_CC, BITMAP)
    memory[rom.SCR_CT] = 1


def wipe_file_name(memory: Memory) -> None:
    """Erase the "Bytes: name" or the like that LOAD has just printed from the start of a row."""
    row, column = divmod(TOP_LEFT - word(memory, rom.S_POSN), 0x100)
    silenced = word(memory, word(memory, rom.CURCHL)) != rom.PRINT_OUT  # as POKE 23739,111 does
    if 0 <= row < ROWS and column <= COLUMNS and not silenced:
        for line in range(8 * row, 8 * row + 8):
            write(memory, bitmap_row(line), bytes(column))


def rows_used_by_program(memory: Memory, stopped: bool) -> int:
    """How many rows, from the top, the ROM has not taken for a message or for its editor."""
    if stopped and memory[rom.FLAGS2] & rom.LISTING_SHOWN:
        return 0
    if stopped or memory[rom.TV_FLAG] & rom.MESSAGE_SHOWN:
        return max(ROWS - memory[rom.DF_SZ], 0)
    return ROWS
