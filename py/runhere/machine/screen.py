"""The screen as text, read back from its pixels, and as a picture."""

import re
from functools import lru_cache

from runhere.basic.charset import FIRST_BLOCK, FIRST_KEYWORD, FIRST_UDG, screen_char
from runhere.core.monitor import HEIGHT, PALETTE, WIDTH
from runhere.core.timing import ATTRIBUTES, BITMAP, COLUMNS
from runhere.formats.media import png
from runhere.machine.engine.memory import word
from runhere.machine.machine import Machine
from runhere.machine.picture import pixels_of
from runhere.machine.rom48 import rom

DRAWING = "░"
_THIRD = 2048
_FONT_BYTES, _UDG_BYTES = 8 * (FIRST_BLOCK - 32), 8 * (FIRST_KEYWORD - FIRST_UDG)
_INVERT = bytes(range(255, -1, -1))
_SOLID = screen_char(FIRST_UDG - 1)


def _block(quarters: int) -> bytes:
    top, bottom = ((0x00, 0x0F, 0xF0, 0xFF)[half] for half in (quarters & 3, quarters >> 2))
    return bytes([top] * 4 + [bottom] * 4)


def _shapes(data: bytes, first: int) -> dict[bytes, str]:
    """The first character wins, where two look the same."""
    places = reversed(range(len(data) // 8))
    return {data[8 * place : 8 * place + 8]: screen_char(first + place) for place in places}


@lru_cache(maxsize=4)
def _alphabet(font: bytes, udgs: bytes) -> tuple[dict[bytes, str], dict[bytes, str]]:
    """The characters by their pixels: as they are drawn, and inverse."""
    blocks = _shapes(b"".join(map(_block, range(16))), FIRST_BLOCK)
    own = _shapes(rom.image()[rom.FONT :], 32)
    plain = _shapes(udgs, FIRST_UDG) | _shapes(font, 32) | blocks | own
    return plain, {shape.translate(_INVERT): char for shape, char in plain.items()}


@lru_cache(maxsize=2)
def _read(bitmap: bytes, font: bytes, udgs: bytes) -> str:
    plain, inverse = _alphabet(font, udgs)
    rows = []
    for row in range(24):
        third = row // 8 * _THIRD
        start = third + row % 8 * COLUMNS
        cells = [bitmap[at : third + _THIRD : 256] for at in range(start, start + COLUMNS)]
        chars = [plain.get(cell) or inverse.get(cell, DRAWING) for cell in cells]
        if _SOLID in chars:
            # A solid cell is a block graphic, but next to inverse text it is an inverse space.
            kinds = "".join(
                "#" if char == _SOLID else "." if cell in plain or char == DRAWING else "i"
                for cell, char in zip(cells, chars, strict=True)
            )
            for run in re.finditer(r"#+(?=i)|(?<=i)#+", kinds):
                chars[run.start() : run.end()] = " " * len(run[0])
        rows.append("".join(chars))
    return "\n".join(rows)


class Screen:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine

    @property
    def text(self) -> str:
        """24 lines of 32 characters."""
        memory = self._machine.memory
        font, udgs = word(memory, rom.CHARS) + 256 & 0xFFFF, word(memory, rom.UDG)
        return _read(
            memory[BITMAP:ATTRIBUTES],
            memory[font : font + _FONT_BYTES],
            memory[udgs : udgs + _UDG_BYTES],
        )

    def png(self) -> bytes:
        """The last frame with its border, 320 by 240."""
        beam = self._machine.ula.beam
        return png(WIDTH, HEIGHT, pixels_of(beam.cells[:], bool(beam.flash & 16)), PALETTE)
