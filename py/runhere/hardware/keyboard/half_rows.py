"""Which half-rows machine code reads, and how often. In the compiled subset.

A set of half-rows has a bit for each.
"""

from array import array

from runhere.hardware.keyboard.key_state import LIVE_PATIENCE
from runhere.hardware.keyboard.matrix import HALF_ROWS

NEVER = -1


class HalfRows:
    """When each half-row of the keyboard was last read, and when we expect its next read."""

    def __init__(self) -> None:
        self.read_at = array("i", [NEVER]) * HALF_ROWS
        # When we expect the next read: within twice the gap between the last two.
        self.due_by = array("i", [NEVER]) * HALF_ROWS
        self.read = self.due = 0  # The half-rows read in this frame, and those expected soon.

    def note(self, read: int, clock: int) -> None:
        """Record the set of half-rows that was read in the frame numbered `clock`."""
        self.read, self.due = read, 0
        for row in range(HALF_ROWS):
            if read >> row & 1:
                since = 0 if self.read_at[row] == NEVER else clock - self.read_at[row]
                self.read_at[row], self.due_by[row] = clock, clock + min(2 * since, LIVE_PATIENCE)
            self.due |= (clock < self.due_by[row]) << row

    def passed_over(self, rows: int) -> bool:
        """Whether this frame read only other half-rows, while one of `rows` is due to be read."""
        return self.read != 0 and not rows & self.read and rows & self.due != 0
