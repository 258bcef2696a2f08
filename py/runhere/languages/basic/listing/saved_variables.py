"""The variables that are saved with a program, as the `Var` rows that BASin writes."""

import re
from collections.abc import Callable, Iterator
from math import prod

from runhere.errors import counted
from runhere.languages.basic.syntax.errors import LineError
from runhere.languages.basic.syntax.escapes import unescape
from runhere.machine.rom48 import numbers
from runhere.machine.rom48.variables import (
    END,
    LONG_NAME,
    LOOP,
    NUMBER,
    NUMBER_ARRAY,
    STRING,
    STRING_ARRAY,
    StoredVariable,
    stored_variables,
)

KINDS = {
    NUMBER: "Num",
    LONG_NAME: "Num",
    LOOP: "NumFOR",
    STRING: "Str",
    NUMBER_ARRAY: "NumArray",
    STRING_ARRAY: "StrArray",
}

_ROW = re.compile(
    r"""\s*var\s+(?P<name>[a-z][a-z0-9\ ]*+)(?P<dollar>\$)?\s*:\s*(?P<kind>[a-z]+)\s*
        (?:\((?P<sizes>[0-9,\ ]+)\)\s*)?=\s*(?P<value>.*)""",
    re.I | re.X | re.A,
)


def read_variable(row: str) -> tuple[str, bytes]:
    """The variable's name and how it is stored. Raises ValueError if the row is not one."""
    found = _ROW.fullmatch(row)
    named = found["kind"].lower() if found else ""
    kinds = [kind for kind, word in KINDS.items() if word.lower() == named]
    if not found or not kinds or bool(found["sizes"]) != (kinds[0] in (NUMBER_ARRAY, STRING_ARRAY)):
        raise ValueError('it is not written as in Var a: Num = 1, or Var a$: StrArray(2) = "ab"')
    name, kind, value = found["name"].replace(" ", "").lower(), kinds[0], found["value"].strip()
    if found["dollar"] and kind not in (STRING, STRING_ARRAY):
        raise ValueError("only a string's name ends in $")
    ending = {STRING: "$", STRING_ARRAY: "$", NUMBER_ARRAY: "()"}.get(kind, "")
    return name + ending, _stored(kind, name, found["sizes"], value)


def _stored(kind: int, name: str, sizes: str, value: str) -> bytes:
    if kind == NUMBER and len(name) > 1:
        rest = name[1:-1].encode() + bytes([ord(name[-1]) | END])
        return _first(LONG_NAME, name) + rest + _numbers(value.split(","), 1)
    if len(name) > 1:
        raise ValueError("its name must be one letter")
    if kind == NUMBER:
        return _first(kind, name) + _numbers(value.split(","), 1)
    if kind == LOOP:
        return _first(kind, name) + _loop(value.split(","))
    body = _string(value) if kind == STRING else _array(kind, sizes, value)
    return _first(kind, name) + _whole(len(body), 2) + body


def _first(kind: int, name: str) -> bytes:
    return bytes([kind << 5 | ord(name[0]) & 0x1F])


def _whole(value: int | str, size: int) -> bytes:
    if not re.fullmatch("[0-9]{1,5}", digits := str(value).strip()) or int(digits) >> 8 * size:
        raise ValueError(f"{digits[:20]} is not a whole number up to {256**size - 1}")
    return int(digits).to_bytes(size, "little")


def _numbers(items: list[str], count: int) -> bytes:
    if len(items) != count:
        raise ValueError(f"it needs {count} of its values, and has {len(items)}")
    return b"".join(map(numbers.parse, items))


def _loop(items: list[str]) -> bytes:
    if len(items) != 5:
        raise ValueError("it needs a value, a limit, a step, a line and a statement")
    return _numbers(items[:3], 3) + _whole(items[3], 2) + _whole(items[4], 1)


def _string(value: str) -> bytes:
    """The bytes of a quoted value, in which quotes are not doubled."""
    if not re.fullmatch('".*"', value):
        raise ValueError("its value is not in quotes")
    try:
        return bytes(ord(char) & 0xFF for char in unescape(value[1:-1], 0, "basin")[0])
    except LineError as error:
        raise ValueError(error.message) from None


def _array(kind: int, dimensions: str, value: str) -> bytes:
    sizes = dimensions.split(",")
    head = _whole(len(sizes), 1) + b"".join(_whole(size, 2) for size in sizes)
    count = prod(map(int, sizes))
    if kind == NUMBER_ARRAY:
        return head + _numbers(value.split(","), count)
    if len(cells := _string(value)) != count or not count:
        raise ValueError(f"it needs {count} of its characters, and has {len(cells)}")
    return head + cells


def variable_rows(area: bytes, quote: Callable[[bytes], str]) -> Iterator[str]:
    """Rows that read back as the same variables, and a comment on any bytes that are none."""
    left = len(area.removesuffix(bytes([END])))
    for variable in stored_variables(area):
        if row := _row(variable, quote):
            left -= variable.size
            yield row
    if left > 0:
        yield f"# Saved with the variables, and not listed: {counted(left, 'byte')}."


def _row(variable: StoredVariable, quote: Callable[[bytes], str]) -> str | None:
    kind, name, data = variable.kind, variable.name, variable.data
    sizes = ", ".join(map(str, variable.sizes))
    if not (name.isascii() and name.isalnum() and variable.is_whole):
        return None
    if kind in (STRING, STRING_ARRAY):
        name, value = name + "$", f'"{quote(data)}"'
    else:
        end = len(data) - len(data) % numbers.SIZE
        items = [numbers.spell(data[at : at + numbers.SIZE]) for at in range(0, end, numbers.SIZE)]
        if kind == LOOP:
            items += str(int.from_bytes(data[end:-1], "little")), str(data[-1])
        value = ", ".join(items)
    return f"Var {name}: {KINDS[kind]}{sizes and f'({sizes})'} = {value}"
