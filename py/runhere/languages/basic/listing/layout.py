"""Sorts a listing's rows into numbered lines, following comments, headers, labels and escapes."""

import re
from collections.abc import Iterator

from runhere.diagnostics import Diagnostic
from runhere.errors import RunHereError
from runhere.languages.basic.listing.counted_rows import without_counts
from runhere.languages.basic.listing.diagnostics import ListingDiagnostics
from runhere.languages.basic.listing.dialects import AS_STORED, DIALECTS, HEADER, detect
from runhere.languages.basic.listing.saved_variables import read_variable
from runhere.languages.basic.listing.wrapped_rows import unwrapped
from runhere.languages.basic.listing.written_line import WrittenLine
from runhere.languages.basic.syntax.accents import with_plain_comment
from runhere.languages.basic.syntax.errors import LineError
from runhere.languages.basic.syntax.escapes import BACKSLASHED, unescape
from runhere.languages.basic.syntax.line_numbers import continues, line_number
from runhere.languages.basic.syntax.tokeniser import code_part
from runhere.machine.rom48.program import LAST_LINE, LAST_STORED_LINE, Check
from runhere.rows import BLANK, plain

UNSET_AUTO = 0x2020  # what BASin writes for a program that does not start itself
FIRST_UNNUMBERED, UNNUMBERED_STEP = 10, 2  # as zmakebas numbers a listing that uses labels
AUTOSTART = re.compile(r"#(?:autostart\b|\s*autostart(?=\s+[0-9]+$))[\s=:]*(?P<auto>.*)", re.I)

_OR_JOIN = ": give it one or, if it goes on from the row above, join them"
_ALONE = "this number alone is left out; if it goes on from the row above, join them"
_TWO_NUMBERS = "this row has two numbers: remove the one that is not the line's"
_LABEL = re.compile(r"@(\w+)", re.A)
_DEFINITION = re.compile(f"{_LABEL.pattern}:[{BLANK}]*", re.A)


class Layout:
    """A listing's `entries` in order of number, and what its other rows say."""

    def __init__(self, written: list[str], name: str, dialect: str | None, check: Check) -> None:
        self.diagnostics = ListingDiagnostics(name, written)
        self.autostart: int | None = None
        self.variables: dict[str, tuple[WrittenLine, bytes]] = {}
        self.repeats: list[Diagnostic] = []  # rows that give an earlier row's line number
        self.rows = self._uncounted([plain(row) for row in written])
        self.dialect = dialect or self._detect()
        if self.dialect not in DIALECTS:
            choices = ", ".join(DIALECTS)
            raise RunHereError(f"{name}: dialect {self.dialect[:40]!r} is not one of {choices}")
        self._labels: dict[str, int] = {}
        self._has_accents = False
        self._auto_row = self._row(0)
        self._starts_after: WrittenLine | None = None  # a bare #autostart
        whole = unwrapped(list(self._joined()), self.dialect, check, self.diagnostics)
        self.numbered = list(self._numbered(list(self._lines_among(whole))))
        if self._starts_after:
            self._start_after(self._starts_after)
        entries = self._surviving()
        self.entries = [entry for entry in entries if self._unescape(entry)]
        if self.autostart == UNSET_AUTO and all(entry.number != UNSET_AUTO for entry in entries):
            self.autostart = None
        if entries and (self.autostart or 0) > entries[-1].number:
            self.diagnostics.warn(self._auto_row, "this is past the last line, so nothing will run")
        if not entries and not self.diagnostics.errors:
            self.diagnostics.error(self._row(0), "this listing has no lines", 0)

    def _row(self, at: int) -> WrittenLine:
        return WrittenLine(at, self.rows[at], [0])

    def _uncounted(self, rows: list[str]) -> list[str]:
        if not (bare := without_counts(rows)):
            return rows
        first = next(WrittenLine(at, row, [0]) for at, row in enumerate(rows) if row.strip(BLANK))
        self.diagnostics.warn(
            first, "each row's first number only counts the rows, and is left out"
        )
        return bare

    def _detect(self) -> str:
        dialect, doubt = detect(self.rows)
        if doubt:
            report = self.diagnostics.error if doubt.is_error else self.diagnostics.warn
            report(self._row(doubt.row), doubt.message, doubt.column)
        return dialect

    def _joined(self) -> Iterator[WrittenLine]:
        """The rows that are not empty, with each that ends in a backslash joined to the next."""
        at = 0
        while at < len(self.rows):
            first, parts, starts = at, [], [0]
            while self._continues(at, first):
                parts.append(self.rows[at].rstrip(BLANK)[:-1])
                starts.append(starts[-1] + len(parts[-1]))
                at += 1
            entry = WrittenLine(first, "".join([*parts, self.rows[at]]), starts)
            at += 1
            if entry.content:
                yield entry

    def _continues(self, at: int, first: int) -> bool:
        if self.dialect not in BACKSLASHED or at + 1 == len(self.rows):
            return False
        if not continues(self.rows[at]) or (begins := self.rows[first].lstrip(BLANK))[0] == "#":
            return False
        may_end_line = self.dialect == "basin" and not HEADER.match(begins)
        return not (may_end_line and line_number(self.rows[at + 1])[0] is not None)

    def _lines_among(self, entries: Iterator[WrittenLine]) -> Iterator[WrittenLine]:
        """Takes in the comments and headers, and gives the rest."""
        above = ""
        for entry in entries:
            header = HEADER.match(entry.content) or AUTOSTART.match(entry.content)
            if not header:
                if entry.content[0] != "#":
                    yield entry
            elif header.lastgroup == "variable":
                self._variable(entry)
            elif header["auto"]:
                self._auto(entry, header["auto"])
                if header.re is HEADER and line_number(above)[0] is not None:
                    self.diagnostics.warn(
                        entry, "this row sets the line at which the program starts"
                    )
            elif header.re is AUTOSTART:
                self._starts_after = entry
            above = entry.content

    def _start_after(self, row: WrittenLine) -> None:
        self.autostart = next((each.number for each in self.numbered if each.row > row.row), None)
        if self.autostart is None:
            self.diagnostics.error(row, "this needs a line number, or a line after it")

    def _auto(self, entry: WrittenLine, words: str) -> None:
        digits = re.split("[;#]", words)[0].strip()
        if re.fullmatch("[0-9]{1,5}", digits) and int(digits) <= LAST_STORED_LINE:
            self.autostart, self._auto_row = int(digits), entry
        else:
            self.diagnostics.error(entry, f"this needs a line number up to {LAST_LINE}")

    def _variable(self, entry: WrittenLine) -> None:
        try:
            name, stored = read_variable(entry.content)
        except ValueError as error:
            self.diagnostics.warn(entry, f"this saved variable is left out: {error}")
            return
        if earlier := self.variables.get(name):
            self.diagnostics.warn(entry, f"this replaces the variable of row {earlier[0].row + 1}")
        self.variables[name] = entry, stored

    def _numbered(self, entries: list[WrittenLine]) -> Iterator[WrittenLine]:
        """The entries with their numbers read or made up, and their labels noted."""
        backslashed = self.dialect in BACKSLASHED
        counts_itself = backslashed and all(line_number(entry.text)[0] is None for entry in entries)
        number = FIRST_UNNUMBERED - UNNUMBERED_STEP
        written = None
        waiting: dict[str, WrittenLine] = {}  # labels that name the next line
        for entry in entries:
            follows_line = written is not None
            written, entry.start = line_number(entry.text)
            if backslashed and (label := _DEFINITION.match(entry.text, entry.start)):
                if label[1] in self._labels or label[1] in waiting:
                    self.diagnostics.error(entry, "this label is defined twice", entry.start)
                waiting[label[1]] = entry
                entry.start = label.end()
                if entry.start == len(entry.text):
                    continue
            if written is None and not counts_itself:
                self.diagnostics.error(
                    entry, "this row has no line number" + _OR_JOIN * follows_line
                )
                continue
            entry.number = number = number + UNNUMBERED_STEP if written is None else written
            self._labels |= dict.fromkeys(waiting, number)
            waiting.clear()
            entry.as_stored = backslashed and entry.text.startswith(AS_STORED, entry.start)
            entry.start += len(AS_STORED) * entry.as_stored
            if number > (LAST_STORED_LINE if entry.as_stored else LAST_LINE):
                self.diagnostics.error(entry, f"line numbers go from 0 to {LAST_LINE}")
            elif not entry.as_stored and re.match("[0-9]", entry.text[entry.start :]):
                self.diagnostics.error(entry, _TWO_NUMBERS, entry.start)
            else:
                yield entry
        for entry in waiting.values():
            self.diagnostics.error(entry, "this label has no line after it")
        self._labels |= dict.fromkeys(waiting, LAST_LINE)  # spares each use a second error

    def _surviving(self) -> list[WrittenLine]:
        """As on the machine: lines sort by number, a repeat replaces, and a bare number deletes.

        Line 0 is made by a POKE, so there may be several.
        """
        zeros: list[WrittenLine] = []
        kept: dict[int, WrittenLine] = {}
        for entry in self.numbered:
            earlier = kept.pop(entry.number, None)
            is_bare = not entry.as_stored and entry.start == len(entry.text)
            if entry.number and not is_bare:
                kept[entry.number] = entry
            elif not is_bare:
                zeros.append(entry)
            if earlier:
                verb = "replaces" if entry.number in kept else "deletes"
                message = f"this {verb} line {entry.number} of row {earlier.row + 1}"
                self.diagnostics.warn(entry, message)
                again = f"rows {earlier.row + 1} and {entry.row + 1} are both line {entry.number}"
                self.repeats.append(self.diagnostics.at(entry, f"{again}: renumber or delete one"))
            elif is_bare:
                self.diagnostics.warn(entry, _ALONE)
        return zeros + [kept[number] for number in sorted(kept)]

    def _unescape(self, entry: WrittenLine) -> bool:
        text = with_plain_comment(entry.text, entry.start)
        if text != entry.text and not self._has_accents:
            self._has_accents = True
            index = next(at for at, char in enumerate(text) if char != entry.text[at])
            message = "the Spectrum has no accents, so each REM is stored with plain letters"
            self.diagnostics.warn(entry, message, index)
        try:
            chars, indexes = unescape(text, entry.start, self.dialect)
            entry.chars = chars.rstrip(" \t")
            entry.indexes = [*indexes[: len(entry.chars)], len(entry.text.rstrip(BLANK))]
            if self._labels:
                self._replace_labels(entry)
        except LineError as error:
            self.diagnostics.error(entry, error.message, error.index)
            return False
        return True

    def _replace_labels(self, entry: WrittenLine) -> None:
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
