"""How a screen looks: a byte for each pixel, row by row, which is its place in the PALETTE."""

from collections.abc import Iterable
from functools import lru_cache

from runhere.hardware.monitor import PALETTE
from runhere.hardware.screen_layout import BITMAP, COLUMNS, LINES, attribute_row, bitmap_row

# Black has two places, since BRIGHT does nothing to it. What looks the same gets the same byte.
PALETTE_INDEX = {colour: place for place, colour in enumerate(PALETTE)}


def cells_of(scr: bytes) -> list[int]:
    """Screen memory as the beam's cells, with no border."""
    return [
        scr[attribute_row(line) - BITMAP + x] << 8 | scr[bitmap_row(line) - BITMAP + x]
        for line in range(LINES)
        for x in range(COLUMNS)
    ]


def pixels_of(cells: Iterable[int], swapped: bool) -> bytes:
    """Return a palette index for each pixel. With `swapped`, FLASH exchanges ink and paper."""
    if swapped:
        cells = (cell ^ 0xFF if cell & 0x8000 else cell for cell in cells)
    return b"".join(map(_eight_pixels, cells))


@lru_cache(4096)
def _eight_pixels(cell: int) -> bytes:
    ink, paper = PALETTE[cell >> 8 & 7 | cell >> 11 & 8], PALETTE[cell >> 11 & 15]
    return bytes(PALETTE_INDEX[ink if cell << x & 0x80 else paper] for x in range(8))
