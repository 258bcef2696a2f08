"""YAML front matter, in which the setting decides whether `007` or `No` is text.

The parser's events are read, and not its values, since YAML would make 7 and False of those two,
keep the last of two equal keys, and expand aliases without limit.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from runhere.course.settings.document import MAX_NESTING, Document, Key, Place
from runhere.course.settings.schema import LESSON
from runhere.course.settings.tries import TRY
from runhere.course.settings.values import Schema
from runhere.diagnostics import Diagnostic, DiagnosticError

FLAGS = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(("false", "no", "off"), False)

_NULLS = ("null", "~")
_INTEGER = re.compile(r"[-+]?[0-9]{1,100}")
_HEXADECIMAL = re.compile(r"0x[0-9a-f]{1,100}", re.I)
_FRACTION = re.compile(r"[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)(e[-+]?[0-9]+)?", re.I)
_NEEDS_QUOTES = re.compile(r""":\s+([{@`%*!]|[^"'\s].*:(\s|$))|\[.*[{}]""")
_QUOTE_IT = "text that begins with a symbol, or holds a colon, goes in quotes"
# How a message about TOML is put for YAML
_WORDING = {
    r"must be written \[\[try]].*": 'must be a list, with a row of "- name:" to begin each try',
    r"must be written \[defaults].*": "must have its settings on indented rows below it",
    r"above the first \[\[try]]": "outside the tries, with no indent",
    r"\[\[try]]": "try",
    r'(?<=[\w"]) = (?=[\w"[])': ": ",
}


class _Unquoted(str):
    """A scalar with no quotes, which may stand for a number or a flag."""

    __slots__ = ()


class YamlBlock(Document):
    """`values` has every scalar as text. Raises DiagnosticError if the rows are not YAML."""

    def __init__(self, path: Path, rows: list[str]) -> None:
        """`rows` are the file's own from its top, with those before the YAML made empty."""
        super().__init__(path, rows)
        self._places: dict[Key, Place] = {}
        self._faults: dict[Key, Diagnostic] = {}  # the first within each top-level key
        text = "\n".join(rows)
        # YAML would count these as the ends of rows, or refuse them without saying where.
        if odd := re.search("[\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]", text):
            before = text[: odd.start()].split("\n")
            place = len(before), len(before[-1]) + 1
            raise DiagnosticError([self._at_place(place, "this is a control code: remove it")])
        try:
            # The parser that is written in Python would be most of a large course's rebuild.
            events = iter(yaml.parse(text, yaml.CBaseLoader))
            first = next((each for each in events if isinstance(each, yaml.NodeEvent)), None)
            top = self._read(first, events, ()) if first else None
            for _ in events:  # what follows may yet be a mistake
                pass
        except yaml.MarkedYAMLError as error:
            raise DiagnosticError([self._syntax_error(error)]) from None
        self.values = top if isinstance(top, dict) else {}

    def place_of(self, key: Key) -> Place | None:
        return self._places.get(key)

    def at(self, key: Key, message: str) -> Diagnostic:
        """A message that shows how to write a setting shows it as YAML."""
        for toml, wording in _WORDING.items() if ".toml" not in message else ():
            message = re.sub(toml, wording, message)
        return super().at(key, message)

    def value(self, written: str, schema: Schema) -> Any:
        """A top-level key's value, as its setting wants it. Raises DiagnosticError."""
        if fault := self._faults.get((written,)):
            raise DiagnosticError([fault])
        if isinstance(self.values[written], _Unquoted) and self.values[written].lower() in _NULLS:
            return ""
        return self._for_setting(written.lower(), self.values[written], schema, (written,))

    def _for_setting(self, name: str, value: Any, schema: Schema, key: Key) -> Any:
        if name == "try" and isinstance(value, list):
            return [self._table(each, TRY, (*key, at)) for at, each in enumerate(value)]
        if name == "defaults":
            return self._table(value, LESSON, key)
        if not (rule := schema.get(name)) or not rule(value):
            return _converted(value, name, as_text=True)
        held = value if isinstance(value, list) else [value]
        if any(isinstance(each, dict) for each in held) and not (rule("a") and rule(["a"])):
            raise DiagnosticError([self.at(key, f"YAML takes this for a table: {_QUOTE_IT}")])
        return _converted(value, name, as_text=False)

    def _table(self, table: Any, schema: Schema, key: Key) -> Any:
        if not isinstance(table, dict):
            return table
        return {it: self._for_setting(it, table[it], schema, (*key, it)) for it in table}

    def _read(self, event: Any, events: Iterator[Any], key: Key) -> Any:
        if len(key) > MAX_NESTING:
            message = f"lists and tables may be {MAX_NESTING} deep at most"
            raise DiagnosticError([self._at_place(self._start(event), message)])
        if event.anchor or event.tag:  # an alias has an anchor, and no field for a tag
            self._fault(key, event, f"YAML's anchors, aliases and tags are not read: {_QUOTE_IT}")
        if isinstance(event, yaml.SequenceStartEvent):
            items: list[Any] = []
            while not isinstance(item := next(events), yaml.SequenceEndEvent):
                self._places[*key, len(items)] = self._start(item)
                items.append(self._read(item, events, (*key, len(items))))
            return items
        if isinstance(event, yaml.MappingStartEvent):
            table: dict[str, Any] = {}
            while not isinstance(item := next(events), yaml.MappingEndEvent):
                name = str(self._read(item, events, (*key, "")))
                if name in table:
                    self._fault((*key, name), item, f"{name[:40]} has been set already")
                self._places[*key, name] = self._start(item)
                table[name] = self._read(next(events), events, (*key, name))
            return table
        if isinstance(event, yaml.AliasEvent):
            return "*"
        return event.value if event.style else _Unquoted(event.value)

    def _fault(self, key: Key, event: Any, message: str) -> None:
        self._faults.setdefault(key[:1], self._at_place(self._start(event), message))

    def _start(self, event: Any) -> Place:
        return self._place(event.start_mark)

    def _place(self, mark: Any) -> Place:
        return min(mark.line + 1, len(self._rows)), mark.column + 1

    def _syntax_error(self, error: yaml.MarkedYAMLError) -> Diagnostic:
        is_at_the_end = not error.problem_mark or error.problem_mark.line >= len(self._rows)
        place = self._place((is_at_the_end and error.context_mark) or error.problem_mark)
        row, advice = self._rows[place[0] - 1][:200], ""
        if "\t" in row or "\xa0" in row:
            advice = "; indent with plain spaces"
        elif _NEEDS_QUOTES.search(row):
            advice = f"; {_QUOTE_IT}"
        return self._at_place(place, f"this is not valid YAML: {error.problem}{advice}")


def _converted(value: Any, name: str, *, as_text: bool) -> Any:
    """A string variable and a cell's character are text, even among numbers."""
    as_text = as_text or "$" in name or name == "character"
    if isinstance(value, list):
        return [_converted(each, name, as_text=as_text) for each in value]
    if isinstance(value, dict):
        return {key: _converted(each, key, as_text=as_text) for key, each in value.items()}
    if as_text or not isinstance(value, _Unquoted):
        return str(value)
    if _INTEGER.fullmatch(value):
        return int(value)
    if _HEXADECIMAL.fullmatch(value):
        return int(value, 16)
    return float(value) if _FRACTION.fullmatch(value) else FLAGS.get(value.lower(), str(value))
