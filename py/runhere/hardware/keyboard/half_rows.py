"""Which half-rows machine code reads, and how often. In the compiled subset.

A set of half-rows has a bit for each.
"""

from array import array

from runhere.hardware.keyboard.key_state import LIVE_PATIENCE
from runhere.hardware.keyboard.matrix import HALF_ROWS

NEVER = -1


class HalfRows:
    def __init__(self) -> None:
        self.read_at = array("i", [NEVER]) * HALF_ROWS
        self.due_by = array("i", [NEVER]) * HALF_ROWS  # twice as long after as it was since
        self.read = self.due = 0  # in this frame, and soon

    def note(self, read: int, clock: int) -> None:
        self.read, self.due = read, 0
        for row in range(HALF_ROWS):
            if read >> row & 1:
                since = 0 if self.read_at[row] == NEVER else clock - self.read_at[row]
                self.read_at[row], self.due_by[row] = clock, clock + min(2 * since, LIVE_PATIENCE)
            self.due |= (clock < self.due_by[row]) << row

    def passed_over(self, rows: int) -> bool:
        """This frame read only other half-rows, and one of these is yet to have its turn."""
        return self.read != 0 and not rows & self.read and rows & self.due != 0
