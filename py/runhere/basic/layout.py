"""Sorts a listing's rows into numbered lines, following comments, headers, labels and escapes."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field

from runhere.basic.dialects import AS_STORED, BACKSLASHED, DIALECTS, HEADER, detect, unescape
from runhere.basic.problems import LineError, ListingError, Problem
from runhere.basic.program import LAST_LINE, LAST_STORED_LINE, TYPED_NUMBERS
from runhere.basic.source import BLANK, continues, line_number, plain
from runhere.basic.tokeniser import code_part
from runhere.errors import RunHereError

MAX_PROBLEMS = 1000
UNSET_AUTO = 0x2020  # what BASin writes for a program that does not start itself
FIRST_UNNUMBERED, UNNUMBERED_STEP = 10, 2  # as zmakebas numbers a listing that uses labels

_LABEL = re.compile(r"@(\w+)", re.A)
_DEFINITION = re.compile(f"{_LABEL.pattern}:[{BLANK}]*", re.A)


@dataclass
class Entry:
    """A line as written: one row, or several joined by backslashes."""

    row: int  # from 0
    text: str
    row_starts: list[int]  # where in `text` each row begins
    number: int = 0
    start: int = 0  # of what follows the number and any label
    as_stored: bool = False
    chars: str = ""  # what follows, unescaped
    indexes: list[int] = field(default_factory=list)  # in `text`, of each of those and of the end


class Layout:
    """A listing's `entries` in order of number, and the problems that anyone finds in them."""

    def __init__(self, rows: list[str], name: str, dialect: str | None) -> None:
        self.errors: list[Problem] = []
        self.warnings: list[Problem] = []
        self.autostart: int | None = None
        self._name = name
        self._written = rows
        self._rows = [plain(row) for row in rows]
        self._labels: dict[str, int] = {}
        self._dialect = dialect or self._detect()
        if self._dialect not in DIALECTS:
            choices = ", ".join(DIALECTS)
            raise RunHereError(f"{name}: dialect {self._dialect[:40]!r} is not one of {choices}")
        entries = self._surviving(self._numbered(list(self._joined())))
        self.entries = [entry for entry in entries if self._unescape(entry)]
        if self.autostart == UNSET_AUTO and all(entry.number != UNSET_AUTO for entry in entries):
            self.autostart = None
        if not entries and not self.errors:
            self.errors.append(Problem(name, 1, 1, rows[0], "this listing has no lines"))

    def error(self, entry: Entry, message: str, index: int | None = None) -> None:
        if len(self.errors) == MAX_PROBLEMS:
            raise self.failure(self.problem(entry, f"stopped after {MAX_PROBLEMS} problems"))
        self.errors.append(self.problem(entry, message, index))

    def failure(self, *last: Problem) -> ListingError:
        return ListingError([*sorted(self.errors), *last])

    def problem(self, entry: Entry, message: str, index: int | None = None) -> Problem:
        """A problem at an index of the entry's text, or else where the text begins."""
        if index is None:
            index = len(entry.text) - len(entry.text.lstrip(BLANK))
        part = bisect_right(entry.row_starts, index) - 1
        row, column = entry.row + part, index - entry.row_starts[part]
        return Problem(self._name, row + 1, column + 1, self._written[row], message)

    def _detect(self) -> str:
        dialect, doubt = detect(self._rows)
        if doubt:
            row, index = doubt
            other = "zmakebas" if dialect == "plain" else "plain"
            message = (
                f"backslashes are read as in a {dialect} listing; "
                f'if that is wrong, add the row "# dialect: {other}"'
            )
            self.warnings.append(self.problem(Entry(row, self._rows[row], [0]), message, index))
        return dialect

    def _joined(self) -> Iterator[Entry]:
        """The rows that are part of the program, with each continued row joined to the next."""
        at = 0
        while at < len(self._rows):
            first = at
            content = self._rows[at].strip(BLANK)
            if not content or content[0] == "#":
                at += 1
                continue
            parts, starts = [], [0]
            while self._continues(at):
                parts.append(self._rows[at].rstrip(BLANK)[:-1])
                starts.append(starts[-1] + len(parts[-1]))
                at += 1
            entry = Entry(first, "".join([*parts, self._rows[at]]), starts)
            at += 1
            if header := HEADER.match(content):
                self._header(entry, header)
            else:
                yield entry

    def _continues(self, at: int) -> bool:
        if self._dialect not in BACKSLASHED or at + 1 == len(self._rows):
            return False
        return continues(self._rows[at]) and (
            self._dialect != "basin" or line_number(self._rows[at + 1])[0] is None
        )

    def _header(self, entry: Entry, header: re.Match[str]) -> None:
        if header["variable"]:
            message = "this saved variable is left out: the program starts without it"
            self.warnings.append(self.problem(entry, message))
        elif header["auto"]:
            self.autostart = int(header["auto"])
            if self.autostart > LAST_STORED_LINE:
                self.error(entry, f"Auto needs a line number up to {LAST_LINE}")

    def _numbered(self, entries: list[Entry]) -> Iterator[Entry]:
        """The entries with their numbers read or made up, and their labels noted."""
        backslashed = self._dialect in BACKSLASHED
        counts_itself = backslashed and all(line_number(entry.text)[0] is None for entry in entries)
        number = FIRST_UNNUMBERED - UNNUMBERED_STEP
        waiting: dict[str, Entry] = {}  # labels that name the next line
        for entry in entries:
            written, entry.start = line_number(entry.text)
            if backslashed and (label := _DEFINITION.match(entry.text, entry.start)):
                if label[1] in self._labels or label[1] in waiting:
                    self.error(entry, "this label is defined twice", entry.start)
                waiting[label[1]] = entry
                entry.start = label.end()
                if entry.start == len(entry.text):
                    continue
            if written is None and not counts_itself:
                self.error(entry, "this row has no line number")
                continue
            entry.number = number = number + UNNUMBERED_STEP if written is None else written
            self._labels |= dict.fromkeys(waiting, number)
            waiting.clear()
            entry.as_stored = backslashed and entry.text.startswith(AS_STORED, entry.start)
            entry.start += len(AS_STORED) * entry.as_stored
            if number in (range(LAST_STORED_LINE + 1) if entry.as_stored else TYPED_NUMBERS):
                yield entry
            else:
                self.error(entry, f"line numbers go from 1 to {LAST_LINE}")
        for entry in waiting.values():
            self.error(entry, "this label has no line after it")
        self._labels |= dict.fromkeys(waiting, LAST_LINE)  # spares each use a second error

    def _surviving(self, entries: Iterator[Entry]) -> list[Entry]:
        """As on the machine: lines sort by number, a repeat replaces, and a bare number deletes."""
        kept: dict[int, Entry] = {}
        for entry in entries:
            earlier = kept.pop(entry.number, None)
            if entry.as_stored or entry.start < len(entry.text):
                kept[entry.number] = entry
            if earlier:
                verb = "replaces" if entry.number in kept else "deletes"
                message = f"this {verb} line {entry.number} of row {earlier.row + 1}"
                self.warnings.append(self.problem(entry, message))
        return [kept[number] for number in sorted(kept)]

    def _unescape(self, entry: Entry) -> bool:
        try:
            chars, indexes = unescape(entry.text, entry.start, self._dialect)
            entry.chars = chars.rstrip(" \t")
            entry.indexes = [*indexes[: len(entry.chars)], len(entry.text.rstrip(BLANK))]
            if self._labels:
                self._replace_labels(entry)
        except LineError as error:
            self.error(entry, error.message, error.index)
            return False
        return True

    def _replace_labels(self, entry: Entry) -> None:
        """Inside strings too, for the sake of VAL "@label"."""
        code = code_part(entry.chars)
        chars: list[str] = []
        indexes: list[int] = []
        done = 0
        for label in _LABEL.finditer(entry.chars):
            start = label.start()
            if label[1] in self._labels:
                digits = str(self._labels[label[1]])
                chars += entry.chars[done:start], digits
                indexes += entry.indexes[done:start] + [entry.indexes[start]] * len(digits)
                done = label.end()
            elif code.startswith("@", start):
                raise LineError(entry.indexes[start], f"no line has the label {label[0][:40]}")
        entry.chars = "".join(chars) + entry.chars[done:]
        entry.indexes = indexes + entry.indexes[done:]
