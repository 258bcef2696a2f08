"""The addresses in the ROM at which the core counts, or stops for us."""

from enum import IntEnum

from runhere.core.computer import STOP
from runhere.machine.rom48 import rom


class Mark(IntEnum):
    # Counted in each frame
    KEY_LINE = 1
    KEYBOARD = 2
    NEW_KEY = 3
    BREAK_READ = 4
    KEY_WAIT = 5
    PAUSE = 6
    PAUSE_FOR_EVER = 7
    PRINT = 8
    KEY_CLICK = 9
    STATEMENT = 10  # which also stops, while a program is being traced
    # Stopped at
    PEEK = 11
    LOAD = 12
    NAMED = 13
    SAVE = 14
    REPORT = 15
    START = 16
    ADDED = 17


MARKED: dict[int, int] = {
    rom.KEY_LINE: Mark.KEY_LINE,
    rom.KEYBOARD: Mark.KEYBOARD,
    rom.K_END: Mark.NEW_KEY,
    **dict.fromkeys(rom.BREAK_READS, Mark.BREAK_READ),
    rom.WAIT_KEY1: Mark.KEY_WAIT,
    rom.PAUSE_2: Mark.PAUSE,
    rom.PAUSE_FOR_EVER: Mark.PAUSE_FOR_EVER,
    rom.PRINT_A_1: Mark.PRINT,
    **dict.fromkeys(rom.KEY_CLICK, Mark.KEY_CLICK),
    rom.STATEMENT: Mark.STATEMENT,
    rom.PEEK: Mark.PEEK | STOP,
    rom.LD_START: Mark.LOAD | STOP,
    rom.LD_NAMED: Mark.NAMED | STOP,
    rom.SA_BYTES: Mark.SAVE | STOP,
    rom.MAIN_4: Mark.REPORT | STOP,
    rom.MAIN_ADDED: Mark.ADDED | STOP,
    rom.LINE_RUN: Mark.START | STOP,
    rom.START_NEW: Mark.START | STOP,
}
