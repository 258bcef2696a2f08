"""The beam's cells as RGBA pixels, ready for a canvas. Only cells that changed are drawn."""

from array import array

from runhere.hardware.beam import ACROSS, CELLS, DOWN, Beam

WIDTH, HEIGHT = ACROSS * 8, DOWN

# A colour's bits are green, red, blue; the second eight are BRIGHT.
PALETTE = tuple(
    (level * (colour >> 1 & 1), level * (colour >> 2), level * (colour & 1))
    for level in (0xD7, 0xFF)
    for colour in range(8)
)
RGBA = tuple(int.from_bytes(bytes((*rgb, 0xFF)), "little", signed=True) for rgb in PALETTE)


class Monitor:
    """The RGBA picture, with the cells that it was last drawn from."""

    def __init__(self, beam: Beam) -> None:
        self.beam = beam
        self.shown = array("i", [-1]) * CELLS
        self.pixels = array("i", [0]) * (WIDTH * HEIGHT)
        self.top = self.bottom = 0  # the lines that the last drawing changed lie between these

    def draw(self) -> bool:
        """Bring `pixels` up to date, and say whether any changed."""
        if not self.beam.changed:
            return False
        self.beam.changed = False
        first, last = CELLS, -1
        flashing = 0x8000 if self.beam.flash & 16 else 0
        for place in range(CELLS):
            cell = self.beam.cells[place]
            if cell & flashing:
                cell ^= 0xFF
            if cell != self.shown[place]:
                self.shown[place] = cell
                self.draw_cell(place << 3, cell)
                first, last = min(first, place), place
        self.top, self.bottom = first // ACROSS, last // ACROSS + 1
        return last >= 0

    def draw_cell(self, start: int, cell: int) -> None:
        """Draw a cell's eight pixels, from the index `start` in `pixels`."""
        ink, paper = RGBA[cell >> 8 & 7 | cell >> 11 & 8], RGBA[cell >> 11 & 15]
        for x in range(8):
            self.pixels[start + x] = ink if cell & 0x80 >> x else paper
