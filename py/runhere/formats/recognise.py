"""What a file is, going by its content or by its name. A format is named by its extension."""

import re

from runhere.formats import sna, z80
from runhere.formats.tape import checksum

PROGRAMS = "tap", "tzx", "sna", "z80", "szx"

_SIGNATURES = {b"ZXTape!": "tzx", b"ZXST": "szx", b"PK\x03\x04": "zip", b"PK\x05\x06": "zip"}
_TAP_START = b"\x13\x00\x00"  # the length and flag of a header
_FOREIGN = {
    (b"MV - CPC", b"EXTENDED CPC DSK"): "a +3 disk image",
    (b"PLUS3DOS",): "a +3 disk file",
    (b"PZXT",): "a PZX tape",
    (b"RZX!",): "an RZX recording",
    (b"Compressed Square Wave",): "a CSW recording",
    (b"C64-TAPE",): "a Commodore 64 tape",
}
_CONTROLS = bytes(code for code in range(32) if code not in b"\t\n\f\r\x1a")
_MOST_CONTROLS = 0.05  # of a text; random bytes have twice as many


def by_name(name: str) -> str | None:
    _, dot, extension = name.lower().rpartition(".")
    return extension if dot and extension in (*PROGRAMS, "zip") else None


def by_signature(data: bytes) -> str | None:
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
    """The description of a file from the same world that is not read here."""
    return next((what for starts, what in _FOREIGN.items() if data.startswith(starts)), None)


def is_text(data: bytes) -> bool:
    text = _narrowed(data)
    controls = len(text) - len(text.translate(None, _CONTROLS))
    return b"\0" not in text and controls <= _MOST_CONTROLS * len(text)


def has_numbered_line(data: bytes) -> bool:
    return bool(
        re.search(rb"(?:^(?:\xef\xbb\xbf)?|[\r\n])[ \t]*\d+[ \t]*[A-Za-z]", _narrowed(data))
    )


def _narrowed(data: bytes) -> bytes:
    """UTF-16, with or without its byte order mark, as UTF-8. Anything else as it is."""
    for mark, high_bytes in (b"\xff\xfe", data[1::2]), (b"\xfe\xff", data[::2]):
        if data.startswith(mark) or high_bytes.count(0) > len(high_bytes) / 2:
            return (mark + data.removeprefix(mark)).decode("utf-16", "replace").encode()
    return data
