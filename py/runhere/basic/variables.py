"""The VARS area, read into Python values."""

from math import prod
from typing import NamedTuple, TypeAlias

from runhere.basic.charset import text
from runhere.basic.numbers import SIZE, Number, number

Value: TypeAlias = "Number | str | list[Value]"

# The top three bits of a variable's first byte give its kind, and the rest its first letter.
STRING, NUMBER, NUMBER_ARRAY, LONG_NAME, STRING_ARRAY, LOOP = range(2, 8)
MAX_LISTS_PER_BYTE = 8  # DIM a$(30000,1,1,1,...) is small there, and millions of lists here


class Loop(NamedTuple):
    """What FOR keeps beside its variable. NEXT goes back to `line` and `statement`."""

    limit: Number
    step: Number
    line: int
    statement: int


class Variable(NamedTuple):
    name: str
    value: Value
    loop: Loop | None = None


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

    def number(self) -> Number:
        return number(self.take(SIZE))


def read_variables(data: bytes) -> list[Variable]:
    """The variables up to the end marker, or up to the first that is corrupt."""
    reader = _Reader(data)
    variables = []
    try:
        while (first := reader.byte()) != 0x80:
            if variable := _variable(first, reader):
                variables.append(variable)
    except _CorruptError:
        pass
    return variables


def _variable(first: int, reader: _Reader) -> Variable | None:
    kind, name = first >> 5, chr(first & 0x1F | 0x60)
    if kind < STRING or not name.isalpha():
        raise _CorruptError
    if kind == STRING:
        return Variable(name + "$", text(reader.take(reader.word())))
    if kind in (NUMBER_ARRAY, STRING_ARRAY):
        array = _array(reader.take(reader.word()), kind == STRING_ARRAY)
        suffix = "$()" if kind == STRING_ARRAY else "()"
        return None if array is None else Variable(name + suffix, array)
    if kind == LONG_NAME:
        rest = bytearray()
        while (code := reader.byte()) < 0x80:
            rest.append(code)
        name += text(bytes([*rest, code & 0x7F])).lower()
    value = reader.number()
    if kind != LOOP:
        return Variable(name, value)
    limit, step = reader.number(), reader.number()
    return Variable(name, value, Loop(limit, step, reader.word(), reader.byte()))


def _array(data: bytes, of_strings: bool) -> "Value | None":
    """Nested lists, or None if the dimensions do not describe the data."""
    reader = _Reader(data)
    sizes = [reader.word() for _ in range(reader.byte())]
    cells = data[reader.at :]
    if not sizes or not cells or prod(sizes) * (1 if of_strings else SIZE) != len(cells):
        return None
    width, read = (sizes.pop(), text) if of_strings else (SIZE, number)
    values: list[Value] = [read(cells[at : at + width]) for at in range(0, len(cells), width)]
    lists_left = MAX_LISTS_PER_BYTE * len(data)
    for size in reversed(sizes):
        lists_left -= len(values) // size
        if lists_left < 0:
            return None
        values = [values[at : at + size] for at in range(0, len(values), size)]
    return values[0]
