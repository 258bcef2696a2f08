"""The addresses in the ROM at which the core counts, or stops for us."""

from enum import IntEnum

from runhere.core.computer import STOP
from runhere.machine import rom


class Mark(IntEnum):
    # Counted in each frame
    KEY_LINE = 1
    KEYBOARD = 2
    BREAK_READ = 3
    KEY_WAIT = 4
    PAUSE = 5
    PRINT = 6
    STATEMENT = 7  # which also stops, while a program is being traced
    # Stopped at
    LOAD = 8
    SAVE = 9
    REPORT = 10
    START = 11
    SCANNED = 12  # only by the syntax checker


MARKED: dict[int, int] = {
    rom.KEY_LINE: Mark.KEY_LINE,
    rom.KEYBOARD: Mark.KEYBOARD,
    **dict.fromkeys(rom.BREAK_READS, Mark.BREAK_READ),
    rom.WAIT_KEY1: Mark.KEY_WAIT,
    rom.PAUSE_2: Mark.PAUSE,
    rom.PRINT_A_1: Mark.PRINT,
    rom.STATEMENT: Mark.STATEMENT,
    rom.LD_START: Mark.LOAD | STOP,
    rom.SA_BYTES: Mark.SAVE | STOP,
    rom.MAIN_4: Mark.REPORT | STOP,
    rom.LINE_RUN: Mark.START | STOP,
    rom.START_NEW: Mark.START | STOP,
}
