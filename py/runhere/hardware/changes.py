"""Notes the last change to a few bits of memory, for a debugger that replays the past."""

from array import array

from runhere.hardware.ula import NOWHERE

MOST_BYTES = 9  # a character cell, with its attribute
# What can change memory between two instructions, in place of a writer's address
BY_INTERRUPT, FROM_OUTSIDE = -2, -3


class Changes:
    """Compares some bytes with what they held, so that a write of the same value is no change."""

    def __init__(self, memory: bytearray) -> None:
        self.memory = memory
        self.count = 0  # the bytes that are watched
        self.mask = 0xFF  # the bits of each that matter
        self.addresses = array("H", [0]) * MOST_BYTES
        self.values = bytearray(MOST_BYTES)
        self.began = self.begun_at = 0  # the T-state and the address of the latest instruction
        # The last change: its T-state, what made it, where, and the byte before and after
        self.when = NOWHERE
        self.writer = self.address = self.old = self.new = 0

    def look(self, writer: int) -> None:
        """Put any change since the last look down to this writer."""
        for place in range(self.count):
            old, new = self.values[place], self.memory[self.addresses[place]]
            if old != new:
                self.values[place] = new
                if (old ^ new) & self.mask:
                    self.when, self.writer = self.began, writer
                    self.address, self.old, self.new = self.addresses[place], old, new
