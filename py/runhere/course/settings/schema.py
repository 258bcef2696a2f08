"""What a lesson file and course.toml may say."""

import re
from typing import Any

from runhere.console import as_text
from runhere.course.settings import values
from runhere.course.settings.toml_file import Key, TomlFile, suggestion
from runhere.course.settings.tries import TRY, try_from
from runhere.course.settings.values import Schema
from runhere.diagnostics import DiagnosticError, Diagnostics
from runhere.disk import folded
from runhere.games.table import GAMES
from runhere.grading.model import Try
from runhere.languages.basic.listing.dialects import DIALECTS
from runhere.rows import plain

VERSIONS = (1, 2)
MAX_ERRORS = 100  # reported for one file


def _version(value: Any) -> str | None:
    return None if type(value) is int and value in VERSIONS else "must be 1 or 2, with no quotes"


def _language(value: Any) -> str | None:
    good = isinstance(value, str) and re.fullmatch(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*", value)
    return None if good else 'must be a language\'s code, such as "cs" or "pt-BR"'


def _words_table(value: Any) -> str | None:
    return None if isinstance(value, dict) else "must be written [words], on a row of its own"


SECTION: Schema = {
    "version": _version,
    "title": values.words,
    "summary": values.text,
    "lessons": values.texts,
    "exclude": values.texts,
    "include": values.texts,
}
COURSE: Schema = SECTION | {
    "stylesheet": values.words,
    "logo": values.words,
    "language": _language,
    "words": _words_table,
}
LESSON: Schema = {
    "version": _version,
    "title": values.words,
    "summary": values.text,
    "previous": values.words,
    "buttons": values.typable,
    "pad": values.pad,
    "rules": values.one_of(GAMES),
    "dialect": values.one_of(DIALECTS),
    "queue": values.flag,
    "solution": values.words,
    "hints": values.texts,
    "broken": values.flag,
    "try": values.tables,
}


class Settings:
    """A file's `values` and its `tries` by their index, without those in `diagnostics`."""

    def __init__(self, document: TomlFile, schema: Schema) -> None:
        version = document.values.get("version")
        if type(version) is int and version > VERSIONS[-1]:
            message = f"this file is for a later runhere; this one reads up to {VERSIONS[-1]}"
            raise DiagnosticError([document.at(("version",), message)])
        self.document = document
        self.diagnostics = Diagnostics(MAX_ERRORS)
        self.values = self._valid(document.values, schema, ())
        self.tries: dict[int, Try] = {}
        names: set[str] = set()
        for index, table in enumerate(self.values.get("try", ())):
            if "name" not in table:
                self._error(("try", index), 'this try needs a name, such as name = "X wins"')
            if self._valid(table, TRY, ("try", index)) == table and "name" in table:
                self.tries[index] = try_from(table)
                if (name := try_key(table["name"])) in names:
                    self._error(("try", index, "name"), "another try has this name: rename one")
                names.add(name)

    def _error(self, key: Key, message: str) -> None:
        self.diagnostics.add(self.document.at(key, message))

    def _valid(self, table: dict[str, Any], schema: Schema, place: Key) -> dict[str, Any]:
        valid = {}
        for key, value in table.items():
            if key not in schema:
                self._error((*place, key), _unknown(key, schema))
            elif fault := schema[key](value):
                self._error((*place, key), f"{key} {fault}")
            else:
                valid[key] = value
        return valid


def try_key(name: str) -> str:
    """Tries' names are the same if they differ only in case, spacing or the style of quotes."""
    return folded(" ".join(as_text(plain(name)).split()).strip("\"'"))


def _unknown(key: str, schema: Schema) -> str:
    if schema is SECTION and key in COURSE:
        return f"{key} belongs in the top folder's course.toml"
    if schema is TRY and key in LESSON:
        return f"{key} belongs above the first [[try]]"
    if schema is LESSON and key in TRY:
        return f"{key} belongs under a [[try]]" + (
            '; did you mean "title"?' if key == "name" else ""
        )
    hint = suggestion(key.replace("tries", "try"), schema) or f"; there are {', '.join(schema)}"
    return f'no setting is called "{key[:40]}"{hint}'
