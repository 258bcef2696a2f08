"""The 48K's clock, in T-states from the start of the frame's interrupt, and its screen's layout."""

T_PER_SECOND = 3_500_000
T_PER_LINE = 224
T_PER_FRAME = 312 * T_PER_LINE
FRAMES_PER_SECOND = T_PER_SECOND / T_PER_FRAME

INTERRUPT_LENGTH = 32
FIRST_PIXEL = 64 * T_PER_LINE
LINES = 192
COLUMNS = 32
T_PER_COLUMN = 4

BITMAP, ATTRIBUTES, SCREEN_END = 0x4000, 0x5800, 0x5B00


def bitmap_row(line: int) -> int:
    """The address of a line of pixels: its third, then its row in the character, then the row."""
    return BITMAP | line << 5 & 0x1800 | line << 8 & 0x0700 | line << 2 & 0x00E0


def attribute_row(line: int) -> int:
    return ATTRIBUTES | line << 2 & 0x03E0
