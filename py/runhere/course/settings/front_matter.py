"""The settings at the top of a Markdown file, between `---` or `+++` rows, or as a JSON object.

Other tools keep theirs there too, so only the keys that are ours are read.
"""

import json
import re
from difflib import get_close_matches
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from runhere.course.settings.document import Document, Key, Place
from runhere.course.settings.schema import LESSON, MAX_ERRORS, SECTION, TEXTS
from runhere.course.settings.toml_file import TomlFile
from runhere.course.settings.values import Schema
from runhere.course.settings.yaml_block import FLAGS, YamlBlock
from runhere.diagnostics import Diagnostic, DiagnosticError, Diagnostics

# Each key that can hide a page, with the value that does so. `published` is Jekyll's.
_HIDES = {"draft": True, "published": False}
_FLAGS = FLAGS | {"1": True, "0": False}
_CHOOSE_FILES = ("exclude", "include")  # so they are needed before any Markdown is read
# `version` means something else to other tools, and nothing to a lesson.
OF_A_LESSON = {key: rule for key, rule in LESSON.items() if key != "version"}
OF_A_SECTION = {key: it for key, it in SECTION.items() if key not in ("version", *_CHOOSE_FILES)}
# Keys that can hardly be another tool's, and where they belong
_MISPLACED = dict.fromkeys(("keys", "expect", "absent"), "within a try")
_MISPLACED |= dict.fromkeys((*_CHOOSE_FILES, "outside", "words"), "in course.toml")
_MISPLACED["try"] = "in a lesson's own files"
_OTHER_TOOLS = ("roles",)  # though they look like slips for ours
NEAR_MISS = 0.75  # as difflib measures likeness

_PREAMBLE = re.compile(
    r"(?:[^\S\n]*+(?:<!--(?>.*?-->)[^\S\n]*+)?\n)+", re.DOTALL
)  # nothing to show
_OPENING = re.compile(r"-{3,}|\+{3}")
_JSON_OPENING = re.compile(r'\{\s*"[^"\n]*"\s*:')
_SETTING = re.compile(r"[a-z_][\w-]*\s*(:(\s|$)|=)")
_HIDING_SETTING = re.compile(rf"""\s*["']?({"|".join(_HIDES)}|<<)["']?\s*[:=]""", re.IGNORECASE)
_NEEDED = "|".join((OF_A_LESSON | OF_A_SECTION).keys() - TEXTS)
_NEEDED_SETTING = re.compile(rf"""["']?({_NEEDED})["']?\s*[:=]|\[+({_NEEDED})]""")


class FrontMatter(NamedTuple):
    """What a page's front matter holds, and how many rows from the top it takes up."""

    length: int = 0
    is_draft: bool = False
    document: Document | None = None
    warning: Diagnostic | None = None  # in place of that, if it could not be read


class OwnSettings(Document):
    """The part of some front matter that a schema knows. Its keys may be written in any case."""

    def __init__(self, whole: Document, schema: Schema) -> None:
        super().__init__(whole.path, [])
        self._whole, self._written = whole, dict[str | int, str]()
        self.values, self.diagnostics = {}, Diagnostics(MAX_ERRORS)
        for written in whole.values:
            if (key := written.lower()) in self._written:
                self.diagnostics.add(whole.at((written,), f"{key} has been set already"))
            elif key in schema:
                self._written[key] = written
                with self.diagnostics.catching(self.path):
                    if (value := self._value(written, schema)) != "" or key == "buttons":
                        self.values[key] = value  # templates leave many a key empty
            elif advice := _advice(key, schema):
                message = f"{written[:40]} is ignored{advice}"
                self.diagnostics.add(whole.at((written,), "").saying(message, "warning"))

    def at(self, key: Key, message: str) -> Diagnostic:
        """An error about a value, or else about the front matter as a whole."""
        return self._whole.at(self._as_written(key), message)

    def place_of(self, key: Key) -> Place | None:
        return self._whole.place_of(self._as_written(key))

    def _as_written(self, key: Key) -> Key:
        return key and (self._written.get(key[0], key[0]), *key[1:])

    def _value(self, written: str, schema: Schema) -> Any:
        whole = self._whole
        return (
            whole.value(written, schema) if isinstance(whole, YamlBlock) else whole.values[written]
        )


def read_front_matter(rows: list[str], path: Path) -> FrontMatter:
    """Prose between two rules is not front matter. Settings that cannot be read are an error
    if they may hide the page or change how it is checked, and otherwise a warning."""
    text = "\n".join(rows)
    preamble = _PREAMBLE.match(text)
    start = preamble[0].count("\n") if preamble else 0
    if _JSON_OPENING.match(text, preamble.end() if preamble else 0):
        return _read_json(rows, start, path)
    opening = rows[start].rstrip()
    if not _OPENING.fullmatch(opening):
        return FrontMatter()

    def problem(message: str) -> DiagnosticError:
        return DiagnosticError([Diagnostic(str(path), start + 1, 1, rows[start], message)])

    closings = ("+++",) if opening == "+++" else (opening, "---", "...")
    end = next((at for at in range(start + 1, len(rows)) if rows[at].rstrip() in closings), None)
    body = rows[start + 1 : end]
    if end is None:
        if any(map(_matters, takewhile(str.strip, body))):
            raise problem(f"end this front matter with a row of {opening}")
        return FrontMatter()
    if not (first := next((row for row in body if row.strip()), None)):
        return FrontMatter(end + 1)

    matters = any(map(_matters, body))
    is_settings = matters or _SETTING.match(first)
    try:
        document = (TomlFile if opening == "+++" else YamlBlock)(path, [""] * (start + 1) + body)
        if is_settings and not document.values:
            form = 'name = "value"' if opening == "+++" else 'name: "value"'
            raise problem(f"this front matter cannot be read: write each as {form}")
    except DiagnosticError as error:
        if matters:
            raise
        cause = error.diagnostics[0]
        warning = cause.saying(f"the front matter is left out, as {cause.message}", "warning")
        return FrontMatter(end + 1, warning=warning) if is_settings else FrontMatter()
    # "Note: ..." after a rule and an empty row is valid YAML, but it is meant as a paragraph.
    if not (document.values and (is_settings or body[0].strip())):
        return FrontMatter()
    return FrontMatter(end + 1, _is_draft(document), document)


def _read_json(rows: list[str], start: int, path: Path) -> FrontMatter:
    """Hugo's third form. JSON is also YAML, whose reader knows the place of each key."""
    text = "\n" * start + "\n".join(rows[start:])
    try:
        _, end = json.JSONDecoder(parse_int=str).raw_decode(text, start)
    except json.JSONDecodeError as error:
        message = f"this front matter is not valid JSON: {error.msg}"
        place = str(path), error.lineno, error.colno, rows[error.lineno - 1]
        raise DiagnosticError([Diagnostic(*place, message)]) from None
    except RecursionError:
        end = len(text)  # The YAML reader refuses such nesting, and names its place.
    length = text.count("\n", 0, end) + 1
    document = YamlBlock(path, text.split("\n")[:length])
    return FrontMatter(length, _is_draft(document), document)


def _matters(row: str) -> bool:
    return bool(_HIDING_SETTING.match(row) or _NEEDED_SETTING.match(row))


def _is_draft(document: Document) -> bool:
    is_draft = False
    for written, value in document.values.items():
        if written == "<<":  # which might bring in `draft`
            raise DiagnosticError(
                [document.at((written,), "YAML's << is not read: write each key")]
            )
        if (key := written.lower()) in _HIDES:
            if isinstance(document, YamlBlock):
                document.value(written, {})  # which refuses a key that is there twice
            if value == "":  # as Obsidian writes a checkbox that has never been ticked
                continue
            flag = _FLAGS.get(str(value).lower())
            if flag is None and key == "draft":  # `published` may be a date
                raise DiagnosticError([document.at((written,), "draft must be true or false")])
            is_draft |= flag == _HIDES[key]
    return is_draft


def _advice(key: str, schema: Schema) -> str:
    """The end of a warning about a key that is not read, or nothing if it is another tool's."""
    if key in _MISPLACED:
        return f": it belongs {_MISPLACED[key]}"
    if key in _HIDES or key in _OTHER_TOOLS:
        return ""
    # A longer name, such as subtitle or og_description, is seldom a slip.
    alike = [each for each in (*schema, "draft") if abs(len(each) - len(key)) <= 1]
    is_tries = key in ("tries", "tyr") and "try" in schema
    close = ["try"] if is_tries else get_close_matches(key, alike, 1, NEAR_MISS)
    return f'; did you mean "{close[0]}"?' if close else ""
