"""User-defined graphics (UDGs): where a listing has them, and how they are drawn."""

import re
from collections.abc import Iterator
from html import escape

from runhere.hardware.charset import ESCAPED, FIRST_KEYWORD, FIRST_UDG, screen_char
from runhere.hardware.rom48 import rom
from runhere.hardware.spectrum48 import SPECTRUM_48K
from runhere.languages.basic.syntax.errors import LineError
from runhere.languages.basic.syntax.escapes import unescape
from runhere.machine.engine.memory import SIZE, word
from runhere.machine.machine import Machine
from runhere.machine.resources import rom_image
from runhere.rows import plain

LETTERS = "abcdefghijklmnopqrstu"
HEIGHT = 8  # bytes
_ROM_LETTER_A = 0x3E08  # in the character set, from which the ROM copies the first UDGs
CHARACTERS = "".join(map(screen_char, range(FIRST_UDG, FIRST_KEYWORD)))
CHARACTER = re.compile(f"[{CHARACTERS}]")


def by_letter(graphics: bytes = b"") -> dict[str, bytes]:
    """Each UDG's bytes. With none given, they are the capitals that a Spectrum starts with."""
    graphics = graphics or rom_image(SPECTRUM_48K)[_ROM_LETTER_A:]
    return {letter: graphics[at * HEIGHT :][:HEIGHT] for at, letter in enumerate(LETTERS)}


def graphics_in(machine: Machine, earlier: bytes = b"") -> bytes:
    """A machine's UDGs, but for those that were defined `earlier`, which are kept."""
    start = word(machine.memory, rom.UDG)
    now = by_letter(
        bytes(machine.memory[(start + at) % SIZE] for at in range(len(LETTERS) * HEIGHT))
    )
    kept = by_letter(earlier).items() - by_letter().items()
    return b"".join((now | dict(kept)).values())


def written_graphics(row: str, dialect: str) -> Iterator[tuple[int, int, str]]:
    """Where each UDG in a row of BASIC starts and ends, and the character that stands for it."""
    try:
        chars, indexes = unescape(plain(row), 0, dialect)
    except LineError:
        return
    for char, start, end in zip(chars, indexes, (*indexes[1:], len(row)), strict=False):
        if FIRST_UDG <= (code := ord(char) - ESCAPED) < FIRST_KEYWORD:
            yield start, end, screen_char(code)


def with_pictures(html: str, graphics: bytes, written: list[str] | None = None) -> str:
    """HTML with each UDG's character drawn. Each keeps its text, as `written`, for copying."""
    texts, udgs = iter(written or ()), by_letter(graphics)

    def drawn(found: re.Match[str]) -> str:
        picture = svg(udgs[LETTERS[CHARACTERS.index(found[0])]])
        return f'<span class="udg"><span>{escape(next(texts, found[0]))}</span>{picture}</span>'

    return CHARACTER.sub(drawn, html)


def svg(udg: bytes) -> str:
    """A UDG as a picture, with a square for each bit that is set."""
    runs = (
        f"M{run.start()} {y}h{len(run[0])}v1h-{len(run[0])}z"
        for y, byte in enumerate(udg)
        for run in re.finditer("1+", f"{byte:08b}")
    )
    return f'<svg viewBox="0 0 8 8" aria-hidden="true"><path d="{"".join(runs)}"/></svg>'
