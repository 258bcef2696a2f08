"""A BASIC program as the Spectrum stores it."""

from collections.abc import Callable
from typing import NamedTuple

from runhere.hardware.charset import ENTER

LINE_HEADER = 4  # the number, high byte first, then the length, low byte first
LAST_LINE = 9999
TYPED_NUMBERS = range(1, LAST_LINE + 1)
LAST_STORED_LINE = 0x3FFF  # the ROM takes anything higher for the start of the variables
MAX_PROGRAM = 41_470  # bytes: what a 48K Spectrum has room to LOAD
REMEMBERED_LINES = 8192  # by each cache that spares an editor the lines that did not change

# Given a tokenised line, the body that the ROM would store, or the offset of its "?" marker.
Check = Callable[[bytes], bytes | int]


class Line(NamedTuple):
    """One line of a stored program."""

    number: int
    body: bytes  # as stored, without the final ENTER

    @property
    def size(self) -> int:
        """The bytes that the line takes in memory, with its header and ENTER."""
        return LINE_HEADER + len(self.body) + 1

    def to_bytes(self) -> bytes:
        """Return the line as the ROM stores it."""
        stored = self.body + bytes([ENTER])
        return self.number.to_bytes(2, "big") + len(stored).to_bytes(2, "little") + stored


class BasicProgram(NamedTuple):
    """A program as SAVE would write it: its lines, its variables and its start line."""

    lines: tuple[Line, ...]
    variables: bytes = b""
    autostart: int | None = None
    tail: bytes = b""  # whatever lies between the last line and the variables

    def to_bytes(self) -> bytes:
        """The PROG area: the lines, without the variables."""
        return b"".join(line.to_bytes() for line in self.lines)


def lines_of(data: bytes) -> tuple[Line, ...]:
    """The lines of a PROG area, as far as they go. A line that is cut short gives what is there."""
    lines = []
    at = 0
    while at + LINE_HEADER <= len(data):
        number = int.from_bytes(data[at : at + 2], "big")
        if number > LAST_STORED_LINE:
            break
        start = at + LINE_HEADER
        at = start + int.from_bytes(data[at + 2 : start], "little")
        stored = bytes(data[start:at])
        whole = at <= len(data)
        lines.append(Line(number, stored[:-1] if whole else stored))
    return tuple(lines)


def whole_lines(area: bytes) -> BasicProgram:
    """The lines that are just as the ROM stores them, and the rest as their tail."""
    lines, at = [], 0
    for line in lines_of(area):
        if not area.startswith(line.to_bytes(), at):
            break
        lines.append(line)
        at += line.size
    return BasicProgram(tuple(lines), tail=area[at:])
