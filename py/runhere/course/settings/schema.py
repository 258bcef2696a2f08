"""What a lesson's settings and course.toml may say."""

import re
from typing import Any

from runhere.console import as_text
from runhere.course.settings import marking, values
from runhere.course.settings.document import Document, Key
from runhere.course.settings.toml_file import suggestion
from runhere.course.settings.tries import TRY, rule_of, try_from
from runhere.course.settings.values import Rule, Schema
from runhere.diagnostics import Diagnostic, DiagnosticError, Diagnostics
from runhere.disk import folded
from runhere.games.table import GAMES, page_game
from runhere.grading.model import Try
from runhere.languages.basic.listing.dialects import DIALECTS
from runhere.languages.file_names import ASSEMBLY_DIALECTS
from runhere.machine.engine.memory import SIZE
from runhere.rows import plain

VERSIONS = (1, 2)
MAX_ERRORS = 100  # reported for one file
TEXTS = ("title", "summary", "description")  # the keys that only describe a page
_URL = re.compile(r"https?://[^\s/?#@\\<>\"]+(/[^\s?#\\<>\"]*)?", re.IGNORECASE)
LONGEST_URL = 500


def _version(value: Any) -> str | None:
    return None if type(value) is int and value in VERSIONS else "must be 1 or 2, with no quotes"


def _language(value: Any) -> str | None:
    good = isinstance(value, str) and re.fullmatch(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*", value)
    return None if good else 'must be a language\'s code, such as "cs" or "pt-BR"'


def _url(value: Any) -> str | None:
    good = isinstance(value, str) and len(value) <= LONGEST_URL and value.isprintable()
    example = 'such as "https://example.com/basic/", with no ? or #'
    return None if good and _URL.fullmatch(value) else f"must be the site's address, {example}"


def _table(name: str) -> Rule:
    fault = f"must be written [{name}], on a row of its own"
    return lambda value: None if isinstance(value, dict) else fault


def _program_game(value: Any) -> str | None:
    is_page = isinstance(value, str) and page_game(value)
    return f"cannot be {value}, which has no program" if is_page else LESSON["rules"](value)


SECTION: Schema = {
    "version": _version,
    "title": values.words,
    "summary": values.text,
    "description": values.text,
    "lessons": values.texts,
    "exclude": values.texts,
    "include": values.texts,
    "chain": values.flag,
    "outside": values.patterns,
    "defaults": _table("defaults"),
}
COURSE: Schema = SECTION | {
    "stylesheet": values.words,
    "logo": values.words,
    "language": _language,
    "url": _url,
    "words": _table("words"),
}
LESSON: Schema = {
    "version": _version,
    "title": values.words,
    "summary": values.text,
    "description": values.text,
    "previous": values.words,
    "chain": values.flag,
    "buttons": values.buttons,
    "pad": values.pad,
    "rules": values.one_of(GAMES),
    "dialect": values.one_of((*DIALECTS, *ASSEMBLY_DIALECTS)),
    "queue": values.flag,
    "solution": values.words,
    "hints": values.texts,
    "broken": values.flag,
    "requires": marking.keywords,
    "forbids": marking.keywords,
    "locked": rule_of(marking.locked),
    "max_bytes": values.within(range(1, SIZE + 1)),
    "try": values.tables,
}
DEFAULTS: Schema = {key: LESSON[key] for key in ("buttons", "pad", "queue", "dialect")}
DEFAULTS["rules"] = _program_game


class Settings:
    """A page's `values` and its `tries` by their index, without those in `diagnostics`.

    They come from its TOML file, its front matter, or both.
    """

    def __init__(self, document: Document, schema: Schema) -> None:
        self.documents: list[Document] = []
        self.diagnostics = Diagnostics(MAX_ERRORS)
        self.values: dict[str, Any] = {}
        self.tries: dict[int, Try] = {}
        self.add(document, schema)

    def add(self, document: Document, schema: Schema) -> None:
        """Read another document's settings, none of which may have been given already."""
        version = document.values.get("version")
        if type(version) is int and version > VERSIONS[-1]:
            message = f"this file is for a later runhere; this one reads up to {VERSIONS[-1]}"
            raise DiagnosticError([document.at(("version",), message)])
        fresh = dict(document.values)
        for earlier in self.documents:
            for key in [key for key in fresh if key in earlier.values]:
                where = f"{earlier.name}:{earlier.at((key,), '').row}"
                self.diagnostics.add(document.at((key,), f"{key} is also in {where}: remove one"))
                del fresh[key]
        self.documents.append(document)
        valid = self._valid(fresh, schema, ())
        if "defaults" in valid:
            valid["defaults"] = self._valid(valid["defaults"], DEFAULTS, ("defaults",))
        self.values |= valid
        self._read_tries(valid.get("try", []))

    def at(self, key: Key, message: str) -> Diagnostic:
        """An error at a setting, in whichever document gives it."""
        giving = (each for each in self.documents if key and key[0] in each.values)
        return next(giving, self.documents[0]).at(key, message)

    def _read_tries(self, tables: list[dict[str, Any]]) -> None:
        names: set[str] = set()
        for index, table in enumerate(tables):
            if "name" not in table:
                self._error(("try", index), 'this try needs a name, such as name = "X wins"')
            if self._valid(table, TRY, ("try", index)) == table and "name" in table:
                self.tries[index] = try_from(table)
                if (name := try_key(table["name"])) in names:
                    self._error(("try", index, "name"), "another try has this name: rename one")
                names.add(name)

    def _error(self, key: Key, message: str) -> None:
        self.diagnostics.add(self.at(key, message))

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
    if schema is DEFAULTS and key in COURSE and key not in TEXTS:
        return f"{key} belongs above [defaults]"
    if schema is DEFAULTS and key in LESSON:
        return f"{key} is for one lesson alone; the defaults are {', '.join(DEFAULTS)}"
    if schema is TRY and key in LESSON:
        return f"{key} belongs above the first [[try]]"
    if schema is LESSON and key in TRY:
        return f"{key} belongs under a [[try]]" + (
            '; did you mean "title"?' if key == "name" else ""
        )
    hint = suggestion(key.replace("tries", "try"), schema) or f"; there are {', '.join(schema)}"
    return f'no setting is called "{key[:40]}"{hint}'
