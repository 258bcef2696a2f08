"""The layout of the screen, which every Spectrum shares."""

LINES = 192
COLUMNS = 32
T_PER_COLUMN = 4

BITMAP, ATTRIBUTES, SCREEN_END = 0x4000, 0x5800, 0x5B00


def bitmap_row(line: int) -> int:
    """The address of a line of pixels: its third, then its row in the character, then the row."""
    return BITMAP | line << 5 & 0x1800 | line << 8 & 0x0700 | line << 2 & 0x00E0


def attribute_row(line: int) -> int:
    """The address of the attributes that colour a line of pixels."""
    return ATTRIBUTES | line << 2 & 0x03E0
