"""What the television's beam saw, eight pixels at a time.

A *cell* is a byte of pixels with its attribute above it; a border cell is all paper. The beam is
lazy: it catches up with the clock only just before a change that would alter what it has passed.
"""

from array import array

from runhere.hardware.model import Model
from runhere.hardware.screen_layout import (
    ATTRIBUTES,
    COLUMNS,
    LINES,
    SCREEN_END,
    T_PER_COLUMN,
    attribute_row,
    bitmap_row,
)

LEFT, TOP = 4, 24  # the border that is shown, in cells and in lines
ACROSS, DOWN = COLUMNS + 2 * LEFT, LINES + 2 * TOP
CELLS = ACROSS * DOWN


class Beam:
    """Records the picture as the beam draws it, so that changes in mid-frame show where they
    should."""

    def __init__(self, memory: bytearray, model: Model) -> None:
        self.memory, self.model = memory, model
        self.cells = array("H", [0]) * CELLS
        self.border = 0
        self.line = self.column = 0  # the next cell to record
        self.stale = 0  # Frames still to record. A change behind the beam shows only in the next.
        self.flash = 0  # counts frames; ink and paper swap every sixteen
        self.changed = True  # The cells have changed since the monitor last drew.

    @property
    def first_cell(self) -> int:
        """The T-state at which the beam reaches the top left corner of the visible border."""
        return self.model.first_pixel - TOP * self.model.t_per_line - LEFT * T_PER_COLUMN

    def invalidate(self) -> None:
        """Note that the picture has changed, so that this frame and the next are recorded."""
        self.stale = 2

    def write(self, address: int, value: int, t: int) -> None:
        """Store a byte in screen memory at T-state `t`, first recording what the beam has
        passed."""
        if self.memory[address] == value:
            return
        if address >= ATTRIBUTES:
            first = TOP + (address >> 2 & 0xF8)
            last = first + 7
        else:
            first = last = TOP + (address >> 5 & 0xC0 | address >> 2 & 0x38 | address >> 8 & 7)
        if self.line <= last and t >= self.first_cell + first * self.model.t_per_line:
            self.catch_up(t)
        self.memory[address] = value
        self.invalidate()

    def set_border(self, colour: int, t: int) -> None:
        """Change the border's colour from T-state `t` onwards."""
        if colour != self.border:
            self.catch_up(t)
            self.border = colour
            self.invalidate()

    def catch_up(self, t: int) -> None:
        """Record the cells that the beam has passed by T-state `t`."""
        since = max(t - self.first_cell, 0)
        line, column = (
            since // self.model.t_per_line,
            min(since % self.model.t_per_line // T_PER_COLUMN, ACROSS),
        )
        if self.stale:
            for whole in range(self.line, min(line, DOWN)):
                self.record(whole, self.column, ACROSS)
                self.column = 0
            if line < DOWN:
                self.record(line, self.column, column)
        self.line, self.column = line, column

    def record(self, line: int, start: int, stop: int) -> None:
        """Fill the columns from `start` to `stop` of one line, from memory and the border."""
        row, border = line * ACROSS, self.border << 11
        if TOP <= line < TOP + LINES:
            pixels, colours = bitmap_row(line - TOP) - LEFT, attribute_row(line - TOP) - LEFT
            for x in range(start, min(stop, LEFT)):
                self.cells[row + x] = border
            for x in range(max(start, LEFT), min(stop, LEFT + COLUMNS)):
                self.cells[row + x] = self.memory[colours + x] << 8 | self.memory[pixels + x]
            start = max(start, LEFT + COLUMNS)
        for x in range(start, stop):
            self.cells[row + x] = border
        self.changed = True

    def end_frame(self) -> None:
        """Record the rest of the frame, and advance FLASH."""
        self.catch_up(self.model.t_per_frame)
        self.line = self.column = 0
        self.stale = max(self.stale - 1, 0)
        self.flash = self.flash + 1 & 31
        if self.flash & 15 == 0:
            self.changed = True

    def is_still(self) -> bool:
        """Whether the frame that has just ended wrote nothing new, and made nothing flash."""
        if self.flash & 15 == 0:
            for address in range(ATTRIBUTES, SCREEN_END):
                if self.memory[address] & 0x80:
                    return False
        return not self.stale

    def repaint(self) -> None:
        """Show memory as it is now, for a machine that was changed from outside or is paused."""
        for line in range(DOWN):
            self.record(line, 0, ACROSS)
        self.invalidate()
