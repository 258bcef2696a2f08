"""Which instructions have written over the program, the stack and BASIC."""

from array import array
from enum import IntEnum

from runhere.hardware.rom48 import rom
from runhere.hardware.rom48.exits.code_map import DAMAGED, PLAIN, START, VITAL, WRITTEN
from runhere.hardware.rom48.exits.shadow_stack import ShadowStack
from runhere.hardware.ula import NOWHERE

WRITERS = 16  # of the program's own instructions, that are remembered


class Area(IntEnum):
    """The parts of memory that a program cannot safely write over."""

    SYSTEM_VARIABLES = 0
    BASIC = 1
    STACK = 2
    PROGRAM = 3


class Damage:
    """Notes each write that may turn out to have done harm."""

    def __init__(self, kinds: bytearray, stack: ShadowStack) -> None:
        self.kinds, self.stack = kinds, stack
        self.last_writers = array("i", [NOWHERE]) * len(Area)
        self.to_basic = 0  # the bytes written there, up to 255,
        self.basic_writer = NOWHERE  # and by which instruction last
        self.last_pusher = NOWHERE  # that did any of this harm by pushing
        # Instructions that wrote over others, with the lowest and highest that each reached
        self.writers = array("H", [0]) * WRITERS
        self.lowest = array("H", [0]) * WRITERS
        self.highest = array("H", [0]) * WRITERS
        self.newest = 0

    def note(self, address: int, writer: int, has_pushed: bool) -> None:
        """Note that an instruction has written a byte."""
        kind = self.kinds[address]
        self.kinds[address] = kind | WRITTEN
        if has_pushed and kind & (START | VITAL):
            self.last_pusher = writer
        if kind & START:
            self.kinds[address] = kind & ~PLAIN | WRITTEN | DAMAGED
            self.last_writers[Area.PROGRAM] = writer
            self._remember(address, writer)
        elif kind & VITAL:
            area = Area.SYSTEM_VARIABLES if address < rom.CHANNELS else Area.BASIC
            self.last_writers[area] = self.basic_writer = writer
            self.to_basic = min(self.to_basic + 1, 0xFF)
        elif not has_pushed and self.stack.covers(address):
            self.last_writers[Area.STACK] = writer

    def writer_of(self, address: int) -> int:
        """The instruction that wrote over the one at an address."""
        for age in range(WRITERS):
            place = (self.newest - age) % WRITERS
            if self.lowest[place] <= address <= self.highest[place]:
                return self.writers[place]
        return self.last_writers[Area.PROGRAM]

    def has_swept_over(self, address: int) -> bool:
        """Whether an instruction has been overwritten along with what is next to it."""
        beside = self.kinds[address - 1 & 0xFFFF] | self.kinds[address + 1 & 0xFFFF]
        return self.kinds[address] & DAMAGED != 0 and beside & WRITTEN != 0

    def is_patch(self, address: int) -> bool:
        """Whether an instruction was rewritten by a write that did not run into it from below."""
        below = self.kinds[address - 1 & 0xFFFF]
        return self.kinds[address] & DAMAGED != 0 and below & WRITTEN == 0

    def _remember(self, address: int, writer: int) -> None:
        for place in range(WRITERS):
            if self.writers[place] == writer:
                self.lowest[place] = min(self.lowest[place], address)
                self.highest[place] = max(self.highest[place], address)
                return
        self.newest = (self.newest + 1) % WRITERS
        self.writers[self.newest] = writer
        self.lowest[self.newest] = self.highest[self.newest] = address
