"""The VARS area, read into Python values."""

from collections.abc import Iterator
from contextlib import suppress
from math import prod
from typing import NamedTuple, TypeAlias

from runhere.hardware.charset import text
from runhere.machine.rom48.numbers import SIZE, Number, number

Value: TypeAlias = "Number | str | list[Value]"

# The top three bits of a variable's first byte give its kind, and the rest its first letter.
STRING, NUMBER, NUMBER_ARRAY, LONG_NAME, STRING_ARRAY, LOOP = range(2, 8)
END = 0x80  # follows the last variable, and is added to the last letter of a long name
# DIM a$(30000,1,1,1,...) is small there, and millions of lists here.
MAX_LISTS_PER_BYTE, FEW_LISTS = 8, 20_000


class Loop(NamedTuple):
    """What FOR keeps beside its variable. NEXT goes back to `line` and `statement`."""

    limit: Number
    step: Number
    line: int
    statement: int


class Variable(NamedTuple):
    """A BASIC variable. Only the control variable of a FOR has a `loop`."""

    name: str
    value: Value
    loop: Loop | None = None


class StoredVariable(NamedTuple):
    """A variable, taken apart but not yet read."""

    kind: int
    name: str
    sizes: list[int]  # the dimensions of an array
    data: bytes
    size: int  # the bytes that the whole variable takes

    @property
    def is_whole(self) -> bool:
        """Whether an array's dimensions describe its data."""
        if self.kind not in (NUMBER_ARRAY, STRING_ARRAY):
            return True
        cell = SIZE if self.kind == NUMBER_ARRAY else 1
        return bool(self.sizes and self.data) and prod(self.sizes) * cell == len(self.data)


class _CorruptError(Exception):
    """The bytes from here on are not a variable."""


class _Reader:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.at = 0

    def take(self, count: int) -> bytes:
        self.at += count
        if self.at > len(self.data):
            raise _CorruptError
        return self.data[self.at - count : self.at]

    def byte(self) -> int:
        return self.take(1)[0]

    def word(self) -> int:
        return int.from_bytes(self.take(2), "little")


def stored_variables(area: bytes) -> Iterator[StoredVariable]:
    """Split the VARS area into variables, up to its end marker or the first that is corrupt."""
    reader = _Reader(area)
    with suppress(_CorruptError):
        while (first := reader.byte()) != END:
            yield _stored(first, reader)


def _stored(first: int, reader: _Reader) -> StoredVariable:
    start, kind, name = reader.at - 1, first >> 5, chr(first & 0x1F | 0x60)
    if kind < STRING or not name.isalpha():
        raise _CorruptError
    if kind == LONG_NAME:
        rest = bytearray()
        while (code := reader.byte()) < END:
            rest.append(code)
        name += text(bytes([*rest, code - END])).lower()
    lengths = {NUMBER: SIZE, LONG_NAME: SIZE, LOOP: 3 * SIZE + 3}
    data, sizes = reader.take(lengths.get(kind) or reader.word()), []
    if kind in (NUMBER_ARRAY, STRING_ARRAY):
        array = _Reader(data)
        sizes = [array.word() for _ in range(array.byte())]
        data = data[array.at :]
    return StoredVariable(kind, name, sizes, data, reader.at - start)


def read_variables(area: bytes) -> list[Variable]:
    """Decode the VARS area. An array that is malformed or absurdly nested is left out."""
    return [_variable(each) for each in stored_variables(area) if each.is_whole and _fits(each)]


def _fits(stored: StoredVariable) -> bool:
    lists = sum(prod(stored.sizes[:depth]) for depth in range(len(stored.sizes)))
    return lists <= max(MAX_LISTS_PER_BYTE * stored.size, FEW_LISTS)


def _variable(stored: StoredVariable) -> Variable:
    kind, name, _, data, _ = stored
    if kind == STRING:
        return Variable(name + "$", text(data))
    if kind in (NUMBER_ARRAY, STRING_ARRAY):
        return Variable(name + ("$()" if kind == STRING_ARRAY else "()"), _array(stored))
    if kind != LOOP:
        return Variable(name, number(data))
    reader = _Reader(data)
    value, limit, step = (number(reader.take(SIZE)) for _ in range(3))
    return Variable(name, value, Loop(limit, step, reader.word(), reader.byte()))


def _array(stored: StoredVariable) -> Value:
    sizes, cells = list(stored.sizes), stored.data
    width, read = (sizes.pop(), text) if stored.kind == STRING_ARRAY else (SIZE, number)
    values: list[Value] = [read(cells[at : at + width]) for at in range(0, len(cells), width)]
    for size in reversed(sizes):
        values = [values[at : at + size] for at in range(0, len(values), size)]
    return values[0]
