"""What a lesson file and course.toml may say."""

from collections.abc import Callable, Collection
from typing import Any

from runhere.author.document import Document, Key, suggestion
from runhere.basic.dialects import DIALECTS
from runhere.basic.source import plain
from runhere.errors import RunHereError
from runhere.lesson.tries import Try
from runhere.machine.files.loading import SEEDS
from runhere.machine.input.typed import presses

VERSION = 1
RULES = ("three", "battle", "match")
MAX_FRAMES = 100_000  # over half an hour
MAX_FAULTS = 100  # reported for one file

Rule = Callable[[Any], str | None]  # gives what is wrong with a value, to follow its key's name
Schema = dict[str, Rule]


def _text(value: Any) -> str | None:
    return None if isinstance(value, str) else "must be text, in quotes"


def _words(value: Any) -> str | None:
    return _text(value) or (None if value.strip() else "must not be empty")


def _typable(value: Any) -> str | None:
    try:
        if isinstance(value, str):
            presses(value)
    except RunHereError as error:
        return f"has a fault: {error}"
    return _text(value)


def _texts(value: Any) -> str | None:
    if not isinstance(value, list) or any(map(_text, value)):
        return 'must be a list of texts, such as ["one", "two"]'
    return None if all(value) else "must not hold an empty text"


def _tables(value: Any) -> str | None:
    good = isinstance(value, list) and all(isinstance(item, dict) for item in value)
    return None if good else "must be written [[try]], on a row of its own above each try"


def _one_of(choices: Collection[str]) -> Rule:
    def rule(value: Any) -> str | None:
        if value in choices:
            return None
        return _text(value) or f"must be one of {', '.join(choices)}{suggestion(value, choices)}"

    return rule


def _within(numbers: range) -> Rule:
    fault = f"must be a whole number from {numbers[0]} to {numbers[-1]}, with no quotes"
    return lambda value: None if type(value) is int and value in numbers else fault


def _version(value: Any) -> str | None:
    return None if type(value) is int and value == VERSION else f"must be {VERSION}, with no quotes"


COURSE: Schema = {"version": _version, "title": _words, "lessons": _texts}
LESSON: Schema = {
    "version": _version,
    "title": _words,
    "summary": _text,
    "previous": _words,
    "buttons": _typable,
    "rules": _one_of(RULES),
    "dialect": _one_of(DIALECTS),
    "try": _tables,
}
TRY: Schema = {
    "name": _words,
    "keys": _typable,
    "expect": _texts,
    "seed": _within(SEEDS),
    "frames": _within(range(MAX_FRAMES + 1)),
    "report": _words,
}


class Settings:
    """A file's `values` and its `tries` by their index, without those that have `faults`."""

    def __init__(self, document: Document, schema: Schema) -> None:
        version = document.values.get("version")
        if type(version) is int and version > VERSION:
            message = f"this file is for a later runhere; this one reads version {VERSION}"
            raise RunHereError(document.at(("version",), message))
        self.document = document
        self.faults: list[str] = []
        self.values = self._valid(document.values, schema, ())
        self.tries: dict[int, Try] = {}
        for index, table in enumerate(self.values.get("try", ())):
            if "name" not in table:
                self.fault(("try", index), 'this try needs a name, such as name = "X wins"')
            if self._valid(table, TRY, ("try", index)) == table and "name" in table:
                # As in a listing, a web page's quotes and spaces stand for those that were typed.
                table["expect"] = tuple(map(plain, table.get("expect", ())))
                self.tries[index] = Try(**table)

    def fault(self, key: Key, message: str) -> None:
        self.faults.append(self.document.at(key, message))
        if len(self.faults) == MAX_FAULTS:
            last = f"{self.document.name}: stopped after {MAX_FAULTS} problems"
            raise RunHereError("\n".join([*self.faults, last]))

    def _valid(self, table: dict[str, Any], schema: Schema, place: Key) -> dict[str, Any]:
        valid = {}
        for key, value in table.items():
            if key not in schema:
                self.fault((*place, key), _unknown(key, schema))
            elif fault := schema[key](value):
                self.fault((*place, key), f"{key} {fault}")
            else:
                valid[key] = value
        return valid


def _unknown(key: str, schema: Schema) -> str:
    if schema is TRY and key in LESSON:
        return f"{key} belongs above the first [[try]]"
    if schema is LESSON and key in TRY:
        return f"{key} belongs under a [[try]]" + '; did you mean "title"?' * (key == "name")
    hint = suggestion(key.replace("tries", "try"), schema) or f"; there are {', '.join(schema)}"
    return f'no setting is called "{key[:40]}"{hint}'
