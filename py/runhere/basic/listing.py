"""Reads a listing, as people write them, into the program that typing it in would give.

listing = read_listing(path.read_bytes(), path.name, check_line)
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field

from runhere.basic.dialects import (
    AS_STORED,
    BACKSLASHED,
    DIALECTS,
    HEADER,
    LABEL,
    detect,
    unescape,
)
from runhere.basic.problems import LineError, ListingError, Problem
from runhere.basic.program import LAST_LINE, LAST_STORED_LINE, TYPED_NUMBERS, Check, Line, Program
from runhere.basic.source import BLANK, continues, line_number, plain, read_rows
from runhere.basic.tokeniser import Names, Tokeniser, code_part
from runhere.errors import RunHereError

__all__ = ["DIALECTS", "Check", "Listing", "ListingError", "Problem", "read_listing"]

MAX_PROGRAM = 41_500  # bytes: what a 48K Spectrum has room to LOAD
MAX_PROBLEMS = 1000
UNSET_AUTO = 0x2020  # what BASin writes for a program that does not start itself
FIRST_UNNUMBERED, UNNUMBERED_STEP = 10, 2  # as zmakebas numbers a listing that uses labels

_DEFINITION = re.compile(f"{LABEL.pattern}:[{BLANK}]*", re.A)


@dataclass(frozen=True)
class Listing:
    program: Program
    warnings: tuple[Problem, ...]
    rows: dict[int, int]  # for each line number, the row of the text that gave it, from 1


@dataclass
class _Entry:
    """A line as written: one row, or several joined by backslashes."""

    row: int  # from 0
    text: str
    row_starts: list[int]  # where in `text` each row begins
    number: int = 0
    start: int = 0  # of what follows the number and any label
    as_stored: bool = False
    chars: str = ""  # what follows, unescaped
    indexes: list[int] = field(default_factory=list)  # of each of those in `text`

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip(BLANK))


def read_listing(
    source: bytes | str, name: str, check: Check, dialect: str | None = None
) -> Listing:
    """Raises ListingError with every bad line, or RunHereError if this is no listing at all."""
    return _Reader(read_rows(source, name), name, dialect).read(check)


class _Reader:
    def __init__(self, rows: list[str], name: str, dialect: str | None) -> None:
        self.name = name
        self.written = rows
        self.rows = [plain(row) for row in rows]
        self.errors: list[Problem] = []
        self.warnings: list[Problem] = []
        self.labels: dict[str, int] = {}
        self.autostart: int | None = None
        self.dialect, doubt = (dialect, None) if dialect else detect(self.rows)
        if self.dialect not in DIALECTS:
            choices = ", ".join(DIALECTS)
            raise RunHereError(f"{name}: the dialect {self.dialect[:40]!r} is not one of {choices}")
        if doubt:
            row, index = doubt
            other = "zmakebas" if self.dialect == "plain" else "plain"
            message = (
                f"backslashes are read as in a {self.dialect} listing; "
                f'if that is wrong, add the row "# dialect: {other}"'
            )
            self.warnings.append(Problem(name, row + 1, index + 1, rows[row], message))

    def read(self, check: Check) -> Listing:
        entries = self.surviving(self.numbered(list(self.entries())))
        entries = [entry for entry in entries if self.unescape(entry)]
        names = Names(entry.chars for entry in entries if not entry.as_stored)
        lines = []
        size = 0
        for entry in entries:
            try:
                lines.append(Line(entry.number, self.store(entry, names, check)))
            except LineError as error:
                self.error(entry, error.index, error.message)
                continue
            size += lines[-1].size
            if size > MAX_PROGRAM:
                raise self.too_big(entry)
        if self.errors:
            raise self.failure()
        if not lines:
            raise ListingError([Problem(self.name, 1, 1, self.written[0], "there are no lines")])
        autostart = lines[0].number if self.autostart is None else self.autostart
        return Listing(
            Program(tuple(lines), autostart=autostart),
            tuple(sorted(self.warnings, key=_place)),
            {entry.number: entry.row + 1 for entry in entries},
        )

    def entries(self) -> Iterator[_Entry]:
        """The rows that are part of the program, with each continued row joined to the next."""
        at = 0
        while at < len(self.rows):
            first = at
            content = self.rows[at].strip(BLANK)
            if not content or content[0] == "#":
                at += 1
                continue
            parts, starts = [], [0]
            while self.continues(at):
                parts.append(self.rows[at].rstrip(BLANK)[:-1])
                starts.append(starts[-1] + len(parts[-1]))
                at += 1
            entry = _Entry(first, "".join([*parts, self.rows[at]]), starts)
            at += 1
            if not (header := HEADER.match(content)):
                yield entry
            elif header[2]:
                self.warn(entry, "this saved variable is left out: the program starts without it")
            elif header[1] and int(header[1]) != UNSET_AUTO:
                self.autostart = int(header[1])
                if self.autostart > LAST_STORED_LINE:
                    self.error(entry, 0, f"Auto needs a line number up to {LAST_LINE}")

    def continues(self, at: int) -> bool:
        if self.dialect not in BACKSLASHED or at + 1 == len(self.rows):
            return False
        next_is_a_line = line_number(self.rows[at + 1])[0] is not None
        return continues(self.rows[at]) and not (self.dialect == "basin" and next_is_a_line)

    def numbered(self, entries: list[_Entry]) -> Iterator[_Entry]:
        """The entries with their numbers read or made up, and their labels noted."""
        backslashed = self.dialect in BACKSLASHED
        counts_itself = backslashed and all(line_number(entry.text)[0] is None for entry in entries)
        number = FIRST_UNNUMBERED - UNNUMBERED_STEP
        waiting: list[str] = []  # labels on rows of their own, which name the next line
        for entry in entries:
            written, entry.start = line_number(entry.text)
            label = _DEFINITION.match(entry.text, entry.start) if backslashed else None
            if label:
                if label[1] in self.labels:
                    self.error(entry, entry.start, f"the label @{label[1]} is defined twice")
                self.labels[label[1]] = LAST_LINE
                waiting.append(label[1])
                entry.start = label.end()
                if entry.start == len(entry.text):
                    continue
            if written is not None:
                number = written
            elif counts_itself:
                number += UNNUMBERED_STEP
            else:
                self.error(entry, entry.start, "this row has no line number")
                continue
            entry.number = number
            entry.as_stored = backslashed and entry.text.startswith(AS_STORED, entry.start)
            entry.start += len(AS_STORED) * entry.as_stored
            self.labels.update(dict.fromkeys(waiting, number))
            waiting.clear()
            if number in (range(LAST_STORED_LINE + 1) if entry.as_stored else TYPED_NUMBERS):
                yield entry
            else:
                self.error(entry, entry.indent, f"line numbers go from 1 to {LAST_LINE}")

    def surviving(self, entries: Iterator[_Entry]) -> list[_Entry]:
        """As on the machine: lines sort by number, a repeat replaces, and a bare number deletes."""
        kept: dict[int, _Entry] = {}
        for entry in entries:
            earlier = kept.pop(entry.number, None)
            if entry.as_stored or entry.start < len(entry.text):
                kept[entry.number] = entry
            if earlier:
                verb = "replaces" if entry.number in kept else "deletes"
                self.warn(entry, f"this {verb} line {entry.number} of row {earlier.row + 1}")
        return [kept[number] for number in sorted(kept)]

    def unescape(self, entry: _Entry) -> bool:
        try:
            chars, indexes = unescape(entry.text, entry.start, self.dialect)
            chars = chars.rstrip(" \t")
            entry.chars, entry.indexes = chars, indexes[: len(chars)]
            if self.labels:
                self.replace_labels(entry)
        except LineError as error:
            self.error(entry, error.index, error.message)
            return False
        entry.indexes.append(len(entry.text.rstrip(BLANK)))
        return True

    def replace_labels(self, entry: _Entry) -> None:
        """Inside strings too, for the sake of VAL "@label"."""
        code = code_part(entry.chars)
        chars, indexes = list(entry.chars), [[index] for index in entry.indexes]
        for label in LABEL.finditer(entry.chars):
            start, end = label.span()
            if label[1] in self.labels:
                digits = str(self.labels[label[1]])
                chars[start:end] = [digits] + [""] * (end - start - 1)
                indexes[start:end] = [indexes[start] * len(digits)] + [[]] * (end - start - 1)
            elif code[start : start + 1] == "@":
                raise LineError(entry.indexes[start], f"no line has the label {label[0][:40]}")
        entry.chars, entry.indexes = "".join(chars), [index for run in indexes for index in run]

    def store(self, entry: _Entry, names: Names, check: Check) -> bytes:
        """The line's body. It costs one call of `check`, or two if a word may be a name."""
        typed = Tokeniser(entry.chars, None if entry.as_stored else names)
        body = bytes(typed.body)
        if len(body) > MAX_PROGRAM:
            raise self.too_big(entry)
        stored = body if entry.as_stored else check(body)
        if isinstance(stored, int) and entry.chars[:2].isupper():
            retyped = Tokeniser(entry.chars, names, lower_case_names=True)
            if retyped.body != body:
                second = check(bytes(retyped.body))
                if isinstance(second, bytes):
                    return second
        if isinstance(stored, bytes):
            return stored
        from runhere.basic.advice import advise

        marker = typed.indexes[stored] if stored < len(body) else len(entry.chars)
        index, message = advise(entry.chars, marker)
        raise LineError(entry.indexes[index], message)

    def problem(self, entry: _Entry, index: int, message: str) -> Problem:
        part = bisect_right(entry.row_starts, index) - 1
        row = entry.row + part
        column = index - entry.row_starts[part] + 1
        return Problem(self.name, row + 1, column, self.written[row], message)

    def warn(self, entry: _Entry, message: str) -> None:
        self.warnings.append(self.problem(entry, entry.indent, message))

    def error(self, entry: _Entry, index: int, message: str) -> None:
        if len(self.errors) == MAX_PROBLEMS:
            raise self.failure(self.problem(entry, 0, f"stopped after {MAX_PROBLEMS} problems"))
        self.errors.append(self.problem(entry, index, message))

    def too_big(self, entry: _Entry) -> ListingError:
        message = f"the program is too big: by this line it is over {MAX_PROGRAM:,} bytes"
        return self.failure(self.problem(entry, 0, message))

    def failure(self, *last: Problem) -> ListingError:
        return ListingError([*sorted(self.errors, key=_place), *last])


def _place(problem: Problem) -> tuple[int, int]:
    return problem.row, problem.column
