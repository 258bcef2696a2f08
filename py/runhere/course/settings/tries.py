"""What a `[[try]]` may say.

A value with parts has a *reader*, which gives it as a `Try` holds it or raises what is wrong.
"""

import re
from collections.abc import Callable
from reprlib import repr as brief
from typing import Any

from runhere.course.settings import marking, values
from runhere.course.settings.pictures import EXTENSIONS
from runhere.course.settings.toml_file import suggestion
from runhere.course.settings.values import Rule, Schema
from runhere.errors import RunHereError
from runhere.grading.cases import names_in
from runhere.grading.model import Cell, LabelledSpans, Try
from runhere.hardware.charset import code_of, screen_char
from runhere.hardware.rom48.screen_text import DRAWING
from runhere.hardware.screen_layout import COLUMNS
from runhere.hardware.ula import ROM_END
from runhere.machine.engine.memory import SIZE
from runhere.machine.key_text import MAX_FRAMES
from runhere.machine.loading import SEEDS
from runhere.machine.registers import FLAGS, MAIN
from runhere.machine.rom48.display import ROWS
from runhere.rows import plain

LARGEST_NUMBER = 2**127
MAX_DIMENSIONS = 16
MOST_TSTATES = 200_000_000  # which is nearly the minute for which a try waits

_VARIABLE = re.compile(r"[a-z]\$?(\(\))?|[a-z][a-z0-9]+")
_ADDRESS = re.compile(r"0*([0-9]{1,9})|0x([0-9a-f]{1,9})", re.I)
_LABEL = re.compile(r"[a-z_?@.][\w?@.]{0,99}", re.I | re.A)
_colour, _byte = values.within(range(8)), values.within(range(0x100))


def _texts(texts: list[str]) -> tuple[str, ...]:
    """As in a listing, a web page's quotes and spaces stand for those that were typed."""
    return tuple(map(plain, texts))


def _spectrum_text(text: str) -> str | None:
    """As it reads back from the machine, or None if it could never be there."""
    codes = [code_of(char) for char in plain(text)]
    return None if None in codes else "".join(screen_char(code or 0) for code in codes)


def _variables(table: Any) -> tuple[tuple[str, Any], ...]:
    if not isinstance(table, dict):
        raise RunHereError('must be a table, such as { score = 3, "a$" = "X" }')
    found: dict[str, Any] = {}
    for written, value in table.items():
        name = written.lower().replace(" ", "")
        if not _VARIABLE.fullmatch(name):
            examples = 'score, "a$", or "b()" for a whole array'
            raise RunHereError(f"has {brief(written)}, which is not a name such as {examples}")
        if isinstance(value, list) and not name.endswith("()"):
            name += "()"
            if not _VARIABLE.fullmatch(name):
                raise RunHereError(f"gives {written} a list, but an array's name is one letter")
        elif name.endswith("()") and "$" not in name and not isinstance(value, list):
            raise RunHereError(f"must give {written} a list, such as [1, 2, 3]")
        if name in found:
            raise RunHereError(f"has {name} twice")
        found[name] = _value(value, name, MAX_DIMENSIONS)
    return tuple(found.items())


def _value(value: Any, name: str, dimensions_left: int) -> Any:
    if isinstance(value, list):
        if not (value and dimensions_left):
            raise RunHereError(f"gives {name} a list that is empty, or over {MAX_DIMENSIONS} deep")
        return [_value(each, name, dimensions_left - 1) for each in value]
    if "$" not in name:
        if type(value) in (int, float) and abs(value) < LARGEST_NUMBER:
            return value
        raise RunHereError(f"must give {name} a number that a Spectrum can hold, with no quotes")
    if not isinstance(value, str):
        raise RunHereError(f"must give {name} text, in quotes")
    if (text := _spectrum_text(value)) is None:
        lacking = next(char for char in value if _spectrum_text(char) is None)
        raise RunHereError(f"gives {name} a character that the Spectrum lacks: {lacking!r}")
    return text


def _memory(table: Any) -> LabelledSpans:
    if not isinstance(table, dict):
        raise RunHereError("must be a table, such as { 40000 = 7, 0x9c41 = [1, 2] }")
    found, taken = list[tuple[int | str, tuple[int, ...]]](), set[int]()
    for written, value in table.items():
        match = _ADDRESS.fullmatch(written)
        start = (int(match[1]) if match[1] else int(match[2], 16)) if match else SIZE
        is_label = _LABEL.fullmatch(written)
        if start >= SIZE and not is_label:
            span = f"0 to {SIZE - 1}, or 0x0 to {SIZE - 1:#x}"
            raise RunHereError(f"has {brief(written)}, which is not an address from {span}")
        data = value if isinstance(value, list) else [value]
        if not data or any(_byte(each) and not _is_placeholder(each) for each in data):
            raise RunHereError(f"must give {written} a byte from 0 to 255, or a list of them")
        if is_label:
            found.append((written, tuple(data)))
            continue
        addresses = range(start, start + len(data))
        if addresses.stop > SIZE:
            raise RunHereError(f"gives {written} {len(data)} bytes, which run past {SIZE - 1}")
        if twice := taken.intersection(addresses):
            raise RunHereError(f"has address {min(twice)} twice")
        taken.update(addresses)
        found.append((start, tuple(data)))
    return tuple(found)


def _is_placeholder(value: Any) -> bool:
    return isinstance(value, str) and bool(names_in(value))


def _poke(table: Any) -> LabelledSpans:
    found = _memory(table)
    for start, _ in found:
        if isinstance(start, int) and start < ROM_END:
            raise RunHereError(
                f"cannot change {start}, which is in the ROM: RAM begins at {ROM_END}"
            )
    return found


def _registers(table: Any) -> tuple[tuple[str, int], ...]:
    if not isinstance(table, dict):
        raise RunHereError("must be a table, such as { a = 7, hl = 0x8000, carry = true }")
    found: dict[str, int] = {}
    for written, value in table.items():
        if (name := written.lower()) not in MAIN:
            raise RunHereError(f"has {brief(written)}, which is not one of {', '.join(MAIN)}")
        rule = values.flag if name in FLAGS else values.within(range(MAIN[name].most + 1))
        if fault := "is there twice" if name in found else rule(value):
            raise RunHereError(f"has a fault: {written} {fault}")
        found[name] = int(value)
    return tuple(found.items())


def _character(value: Any) -> str | None:
    if isinstance(value, str) and (value == DRAWING or len(_spectrum_text(value) or "") == 1):
        return None
    return "must be one of the Spectrum's characters, in quotes"


CELL: Schema = {
    "row": values.within(range(ROWS)),
    "column": values.within(range(COLUMNS)),
    "character": _character,
    "ink": _colour,
    "paper": _colour,
    "bright": values.flag,
    "flash": values.flag,
}


def _cells(tables: Any) -> tuple[Cell, ...]:
    if not isinstance(tables, list) or not all(isinstance(each, dict) for each in tables):
        raise RunHereError("must be a list of tables, such as [{ row = 0, column = 5, ink = 2 }]")
    return tuple(_cell(table, f"number {number}") for number, table in enumerate(tables, 1))


def _cell(table: dict[str, Any], which: str) -> Cell:
    for key, value in table.items():
        if key not in CELL:
            hint = suggestion(key, CELL) or f"; there are {', '.join(CELL)}"
            raise RunHereError(f'{which}: a cell has no "{key[:40]}"{hint}')
        if fault := CELL[key](value):
            raise RunHereError(f"{which}: {key} {fault}")
    if not table.keys() > {"row", "column"}:
        others = ", ".join(list(CELL)[2:])
        raise RunHereError(f"{which} needs a row, a column, and at least one of {others}")
    cell = Cell(**table)
    return cell._replace(character=_spectrum_text(cell.character or "") or cell.character)


def _picture(value: Any) -> str | None:
    if isinstance(value, str) and value.lower().endswith(EXTENSIONS):
        return None
    return f"must be the name of a {' or '.join(EXTENSIONS)} file, in quotes"


def rule_of(reader: Callable[[Any], object]) -> Rule:
    """The rule that a value must be one that the reader takes."""

    def rule(value: Any) -> str | None:
        try:
            reader(value)
        except RunHereError as error:
            return str(error)
        return None

    return rule


TRY: Schema = {
    "name": values.words,
    "keys": values.try_keys,
    "expect": values.texts,
    "seed": values.within(SEEDS),
    "frames": values.within(range(MAX_FRAMES + 1)),
    "report": values.words,
    "absent": values.texts,
    "variables": rule_of(_variables),
    "memory": rule_of(_memory),
    "border": _colour,
    "cells": rule_of(_cells),
    "picture": _picture,
    "sound": values.flag,
    "poke": rule_of(_poke),
    "queue": values.flag,
    "registers": rule_of(_registers),
    "vary": rule_of(marking.vary),
    "compare": rule_of(marking.compare),
    "call": rule_of(marking.call),
    "given": rule_of(marking.given),
    "max_tstates": values.within(range(1, MOST_TSTATES + 1)),
    "preserves": rule_of(marking.preserves),
    "notes": rule_of(marking.notes),
    "tolerance": rule_of(marking.tolerance),
    "private": values.flag,
}
_READERS: dict[str, Callable[[Any], Any]] = {
    "expect": _texts,
    "absent": _texts,
    "variables": _variables,
    "memory": _memory,
    "cells": _cells,
    "poke": _poke,
    "registers": _registers,
    "vary": marking.vary,
    "compare": marking.compare,
    "call": marking.call,
    "given": marking.given,
    "preserves": marking.preserves,
    "notes": marking.notes,
    "tolerance": marking.tolerance,
}


def try_from(table: dict[str, Any]) -> Try:
    """The `Try` for a table that has passed `TRY`. Its `picture` is read later, from the file."""
    read = table | {key: reader(table[key]) for key, reader in _READERS.items() if key in table}
    read.pop("picture", None)
    return Try(**read)
