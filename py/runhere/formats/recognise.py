"""What a file is, going by its content or by its name. A format is named by its extension."""

import re

from runhere.formats import sna, z80
from runhere.formats.tape import checksum
from runhere.text import text_of

PROGRAMS = "tap", "tzx", "sna", "z80", "szx"

_SIGNATURES = {b"ZXTape!": "tzx", b"ZXST": "szx", b"PK\x03\x04": "zip", b"PK\x05\x06": "zip"}
_TAP_START = b"\x13\x00\x00"  # the length and flag of a header
_FOREIGN = {
    (b"MV - CPC", b"EXTENDED CPC DSK"): "a +3 disk image",
    (b"PLUS3DOS",): "a +3 disk file",
    (b"PZXT",): "a PZX tape",
    (b"RZX!",): "an RZX recording",
    (b"Compressed Square Wave",): "a CSW recording",
    (b"\x89PNG", b"GIF8", b"\xff\xd8\xff"): "a picture",
    (b"%PDF-",): "a PDF",
    (b"C64-TAPE",): "a Commodore 64 tape",
}
_CONTROL = re.compile(r"[\x01-\x08\x0b\x0e-\x19\x1b-\x1f]")
_MOST_TEXT = 2**19  # bytes
_MOST_CONTROLS = 0.05  # of a text; random bytes have twice as many


def by_name(name: str) -> str | None:
    """Return the format that a file's extension claims, if it is one that we read."""
    _, dot, extension = name.lower().rpartition(".")
    return extension if dot and extension in (*PROGRAMS, "zip") else None


def by_signature(data: bytes) -> str | None:
    """Return the format whose signature the data begins with, if any."""
    return next((kind for start, kind in _SIGNATURES.items() if data.startswith(start)), None)


def by_shape(data: bytes) -> str | None:
    """A good guess at the formats that have no signature."""
    length = int.from_bytes(data[:2], "little")
    headerless = data[2:3] == b"\xff" and 0 < length <= len(data) - 2
    if data.startswith(_TAP_START) or (headerless and not checksum(data[2 : 2 + length])):
        return "tap"
    if z80.resembles(data):
        return "z80"
    return "sna" if len(data) in (sna.SIZE, *sna.SIZES_128K) else None


def foreign(data: bytes) -> str | None:
    """The description of a file that is known, and is not read here."""
    return next((what for starts, what in _FOREIGN.items() if data.startswith(starts)), None)


def has_numbered_line(text: str) -> bool:
    """Whether any line of the text begins as a line of BASIC does."""
    return bool(re.search(r"(?:^|[\r\n])[ \t]*[0-9]+[ \t]*[A-Za-z]", text))


def is_plainly_binary(data: bytes) -> bool:
    """Whether a file can be seen to be no text, without decoding it."""
    return b"\0\0\0" in data or data.startswith((_TAP_START, *_SIGNATURES))


def text_start(data: bytes) -> str:
    """As much of a text as any reader would take, or nothing if it is no text."""
    if is_plainly_binary(data):
        return ""  # without decoding it, which would slow a page's start
    text = text_of(data[:_MOST_TEXT])
    controls = len(_CONTROL.findall(text))
    return "" if "\0" in text or controls > _MOST_CONTROLS * len(text) else text
