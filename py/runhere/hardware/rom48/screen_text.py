"""Reading the screen's text back from its pixels, in the compiled subset."""

from array import array

from runhere.hardware.charset import FIRST_BLOCK, FIRST_KEYWORD, FIRST_UDG, screen_char
from runhere.hardware.rom48 import rom
from runhere.hardware.screen_layout import COLUMNS, LINES, bitmap_row
from runhere.hardware.ula import Ula

DRAWING = "░"  # a cell that is no character
ROWS = LINES // 8
SPACE = 32
SLOTS = 512  # over twice the shapes that there can be, so a search soon ends

LETTERS = tuple(ord(screen_char(code)) for code in range(SPACE, FIRST_KEYWORD))
BLANK, SOLID, UNKNOWN = map(ord, (" ", screen_char(FIRST_UDG - 1), DRAWING))
HALVES = (0x00, 0x0F, 0xF0, 0xFF)  # a line of a block graphic, for two of its quarters


class TextRecogniser:
    """Matches each cell of the screen against the fonts, block graphics and UDGs."""

    def __init__(self, ula: Ula) -> None:
        self.ula = ula
        self.text = array("H", ([BLANK] * COLUMNS + [ord("\n")]) * ROWS)[:-1]  # as UTF-16
        self.glyphs = GlyphTable()
        self.inverse = bytearray(COLUMNS)  # for each cell of the row that is being read

    def read_text(self) -> None:
        """Put the screen's text in `text`. Where two characters look the same, the first wins."""
        self.glyphs.forget()
        self._add_glyphs(rom.FONT, SPACE, FIRST_BLOCK)
        self._add_blocks()
        self._add_glyphs(self._word(rom.CHARS) + 8 * SPACE, SPACE, FIRST_BLOCK)
        self._add_glyphs(self._word(rom.UDG), FIRST_UDG, FIRST_KEYWORD)
        for row in range(ROWS):
            start = row * (COLUMNS + 1)
            for column in range(COLUMNS):
                self.text[start + column] = self._letter(row, column)
            for column in range(1, COLUMNS):
                self._spread_inverse(start, column, column - 1)
            for column in range(COLUMNS - 2, -1, -1):
                self._spread_inverse(start, column, column + 1)

    def _word(self, address: int) -> int:
        return self.ula.memory[address] | self.ula.memory[address + 1] << 8

    def _add_glyphs(self, address: int, first: int, stop: int) -> None:
        for code in range(first, stop):
            self._load_shape(address + 8 * (code - first), 1, 0)
            self.glyphs.add(LETTERS[code - SPACE])

    def _add_blocks(self) -> None:
        for quarters in range(FIRST_UDG - FIRST_BLOCK):
            for line in range(8):
                self.glyphs.shape[line] = HALVES[quarters & 3 if line < 4 else quarters >> 2]
            self.glyphs.add(LETTERS[FIRST_BLOCK + quarters - SPACE])

    def _letter(self, row: int, column: int) -> int:
        cell = bitmap_row(8 * row) + column
        self._load_shape(cell, 256, 0)
        plain = self.glyphs.letter()
        if not plain:
            self._load_shape(cell, 256, 0xFF)
        letter = plain or self.glyphs.letter()
        self.inverse[column] = letter != plain
        return letter or UNKNOWN

    def _load_shape(self, address: int, step: int, inverted: int) -> None:
        for line in range(8):
            self.glyphs.shape[line] = self.ula.memory[address + step * line & 0xFFFF] ^ inverted

    def _spread_inverse(self, start: int, column: int, beside: int) -> None:
        """A solid cell is a block graphic, but next to inverse text it is an inverse space."""
        if self.inverse[beside] and self.text[start + column] == SOLID:
            self.text[start + column], self.inverse[column] = BLANK, True


class GlyphTable:
    """A hash table, from eight lines of pixels to a letter. Its key is whatever `shape` holds."""

    def __init__(self) -> None:
        self.shape = bytearray(8)
        self.shapes, self.letters = bytearray(8 * SLOTS), array("H", [0]) * SLOTS

    def forget(self) -> None:
        """Empty the table."""
        for slot in range(SLOTS):
            self.letters[slot] = 0

    def letter(self) -> int:
        """Return the letter that looks like `shape`, or 0 if there is none."""
        return self.letters[self._slot()]

    def add(self, letter: int) -> None:
        """Record that `shape` is this letter, unless it is already another."""
        slot = self._slot()
        if not self.letters[slot]:
            self.letters[slot] = letter
            for line in range(8):
                self.shapes[8 * slot + line] = self.shape[line]

    def _slot(self) -> int:
        slot = 0
        for line in range(8):
            slot = (slot * 31 + self.shape[line]) % SLOTS
        while self.letters[slot] and not self._is_at(slot):
            slot = (slot + 1) % SLOTS
        return slot

    def _is_at(self, slot: int) -> bool:
        line = 0
        while line < 8 and self.shapes[8 * slot + line] == self.shape[line]:
            line += 1
        return line == 8
