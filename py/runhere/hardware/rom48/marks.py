"""The addresses in the ROM at which the core counts, or stops for us."""

from enum import IntEnum

from runhere.hardware.computer import STOP
from runhere.hardware.rom48 import rom


class Mark(IntEnum):
    """What it means for the Z80 to reach a marked address. Each is an index into
    `Computer.hits`."""

    # Counted in each frame
    KEY_LINE = 1
    BREAK_READ = 2
    KEY_WAIT = 3
    PAUSE = 4
    PAUSE_FOR_EVER = 5
    PRINT = 6
    KEY_CLICK = 7
    STATEMENT = 8  # which also stops, while a program is being traced
    # Stopped at, for `System`
    KEYBOARD = 9
    NEW_KEY = 10
    INKEY = 11
    IN = 12
    PEEK = 13
    PAUSE_END = 14
    REPORT = 15
    START = 16
    ADDED = 17
    # Stopped at, for `Machine`
    LOAD = 18
    NAMED = 19
    SAVE = 20


MARKED: dict[int, int] = {
    rom.KEY_LINE: Mark.KEY_LINE,
    **dict.fromkeys(rom.BREAK_READS, Mark.BREAK_READ),
    rom.WAIT_KEY1: Mark.KEY_WAIT,
    rom.PAUSE_2: Mark.PAUSE,
    rom.PAUSE_FOR_EVER: Mark.PAUSE_FOR_EVER,
    rom.PRINT_A_1: Mark.PRINT,
    **dict.fromkeys(rom.KEY_CLICK, Mark.KEY_CLICK),
    rom.STATEMENT: Mark.STATEMENT,
    rom.KEYBOARD: Mark.KEYBOARD | STOP,
    rom.K_END: Mark.NEW_KEY | STOP,
    rom.INKEY: Mark.INKEY | STOP,
    rom.IN: Mark.IN | STOP,
    rom.PAUSE_END: Mark.PAUSE_END | STOP,
    rom.PEEK: Mark.PEEK | STOP,
    rom.LD_START: Mark.LOAD | STOP,
    rom.LD_NAMED: Mark.NAMED | STOP,
    rom.SA_BYTES: Mark.SAVE | STOP,
    rom.MAIN_4: Mark.REPORT | STOP,
    rom.MAIN_ADDED: Mark.ADDED | STOP,
    rom.LINE_RUN: Mark.START | STOP,
    rom.START_NEW: Mark.START | STOP,
}
