"""What a try may say about varying, comparing, calling and notes, and a lesson about its program.

As in `tries.py`, a reader gives a value as a `Try` holds it, or raises what is wrong.
"""

import re
from reprlib import repr as brief
from typing import Any

from runhere.course.settings import values
from runhere.errors import RunHereError
from runhere.grading.model import OUTPUTS, Note, Try, Varied
from runhere.machine.registers import MAIN

MOST_VARIED, MOST_CHOICES, LARGEST_VARIED = 6, 20, 10**9
MOST_COMPARED = MOST_GIVEN = MOST_WORDS = 40
MOST_NOTES = MOST_ELEMENTS = 1000
PITCHES, LENGTHS = (-30, 60), (0.03, 60)  # that can be told from the speaker's samples
ROUTINE_REGISTERS = tuple(name for name in MAIN if name != "sp")  # to give, or to preserve

_NAME = re.compile(r"[a-z_]\w{0,39}", re.I | re.A)
_COMPARED = re.compile(r"[a-z_?@.][\w?@.]{0,99}\$?(\(\))?", re.I | re.A)
_LINES = re.compile(r"\s*([0-9]{1,5})\s*(?:[-–]\s*([0-9]{1,5})\s*)?")


def vary(table: Any) -> tuple[Varied, ...]:
    """Read `vary`."""
    if not (isinstance(table, dict) and 0 < len(table) <= MOST_VARIED):
        raise RunHereError(
            f"must be a table of 1 to {MOST_VARIED} names, such as {{ n = [11, 90] }}"
        )
    if len({name.lower() for name in table}) < len(table):
        raise RunHereError("has one name twice")
    return tuple(_varied(name, given) for name, given in table.items())


def _varied(name: str, given: Any) -> Varied:
    if not _NAME.fullmatch(name):
        raise RunHereError(f"has {brief(name)}, which is not a name such as n")
    match given:
        case [int(low), int(high)] if {type(low), type(high)} == {int}:
            if not -LARGEST_VARIED <= low <= high <= LARGEST_VARIED:
                raise RunHereError(
                    f"must give {name} its lower end first, within ±{LARGEST_VARIED:,}"
                )
            return Varied(name.lower(), low, high)
        case {"choose": list(choices)} if len(given) == 1 and 0 < len(choices) <= MOST_CHOICES:
            if all(type(each) in (str, int, float) for each in choices):
                return Varied(name.lower(), choices=tuple(map(str, choices)))
    lists = f"{{ choose = [...] }} with up to {MOST_CHOICES} texts or numbers"
    raise RunHereError(f"must give {name} two whole numbers, such as [11, 90], or {lists}")


def compare(names: Any) -> tuple[str, ...]:
    """Read `compare`. Only a label keeps its case."""
    if values.texts(names) or not 0 < len(names) <= MOST_COMPARED:
        raise RunHereError('must be a list such as ["text", "total"]')
    for name in names:
        if not _COMPARED.fullmatch(name):
            kinds = "text, picture, sound, a variable, a register or a label"
            raise RunHereError(f"has {brief(name)}, which is not {kinds}")
    return tuple(name.lower() if name.lower() in (*OUTPUTS, *MAIN) else name for name in names)


def call(target: Any) -> int | str:
    """Read `call`."""
    if type(target) in (int, str) and re.fullmatch("[0-9]{1,5}", str(target)):
        return int(target)
    if isinstance(target, str) and _COMPARED.fullmatch(target):
        return target
    raise RunHereError('must be a label, such as "triple", or the number of a BASIC line')


def given(table: Any) -> tuple[tuple[str, Any], ...]:
    """Read `given`. Whether its names and values suit the language is checked later."""
    if not (isinstance(table, dict) and len(table) <= MOST_GIVEN):
        raise RunHereError('must be a table, such as { a = 7, hl = "{=n}" }')
    if len({name.lower() for name in table}) < len(table):
        raise RunHereError("has one name twice")
    return tuple((name.lower(), _given_value(name, value)) for name, value in table.items())


def _given_value(name: str, value: Any) -> object:
    if isinstance(value, list) and 0 < len(value) <= MOST_ELEMENTS:
        if all(type(each) in (str, int, float) for each in value):
            return tuple(map(str, value))
    elif type(value) in (str, int, float, bool):
        return str(int(value) if isinstance(value, bool) else value)
    raise RunHereError(f"must give {name[:40]} a number, a text, or a list of numbers")


def preserves(names: Any) -> tuple[str, ...]:
    """Read `preserves`."""
    if values.texts(names) or not {name.lower() for name in names} <= set(ROUTINE_REGISTERS):
        raise RunHereError(f"must be a list of some of {', '.join(ROUTINE_REGISTERS)}")
    return tuple(name.lower() for name in names)


def notes(items: Any) -> tuple[Note, ...]:
    """Read `notes`. Each is a table, or a pair in the order that BEEP takes."""
    if not (isinstance(items, list) and len(items) <= MOST_NOTES):
        raise RunHereError(
            f"must be a list of up to {MOST_NOTES:,}, such as [{{ length = 0.5, pitch = 0 }}]"
        )
    return tuple(_note(number, item) for number, item in enumerate(items, 1))


def _note(number: int, item: Any) -> Note:
    if isinstance(item, dict) and item.keys() == {*Note._fields}:
        item = [item["length"], item["pitch"]]
    match item:
        case [int() | float() as length, int() | float() as pitch]:
            if LENGTHS[0] <= length <= LENGTHS[1] and PITCHES[0] <= pitch <= PITCHES[1]:
                return Note(length, pitch)
    wanted = "a length of {} to {} seconds and a pitch from {} to {}".format(*LENGTHS, *PITCHES)
    raise RunHereError(f"number {number} needs {wanted}, such as {{ length = 0.5, pitch = 0 }}")


def tolerance(table: Any) -> Note:
    """Read `tolerance`."""
    is_table = isinstance(table, dict) and table.keys() <= {*Note._fields}
    if not (is_table and all(type(it) in (int, float) and 0 <= it <= 100 for it in table.values())):
        raise RunHereError("must be a table such as { length = 0.1, pitch = 0.3 }")
    return Try.tolerance._replace(**table)


def locked(items: Any) -> list[range]:
    """Read a lesson's `locked`."""
    texts = [str(each) for each in items] if isinstance(items, list) else str(items).split(",")
    found = [_LINES.fullmatch(text) for text in texts]
    spans = [range(int(each[1]), int(each[2] or each[1]) + 1) for each in found if each]
    if not (spans and all(found) and all(spans) and len(spans) <= MOST_ELEMENTS):
        raise RunHereError('must be a list of lines or ranges, such as [10, "100-150"]')
    return spans


def keywords(value: Any) -> str | None:
    """The rule for `requires` and `forbids`. Whether the language has them is checked later."""
    return values.texts(value) or (
        f"may list {MOST_WORDS} at most" if len(value) > MOST_WORDS else None
    )
