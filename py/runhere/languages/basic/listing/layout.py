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
    """A listing's `lines` in order of number, and what its other rows say.

    `numbered` has the lines in the order of writing, with those that were replaced or deleted.
    """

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
        lines = self._surviving()
        self.lines = [line for line in lines if self._unescape(line)]
        if self.autostart == UNSET_AUTO and all(line.number != UNSET_AUTO for line in lines):
            self.autostart = None
        if lines and (self.autostart or 0) > lines[-1].number:
            self.diagnostics.warn(self._auto_row, "this is past the last line, so nothing will run")
        if not lines and not self.diagnostics.errors:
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
        dialect, ambiguity = detect(self.rows)
        if ambiguity:
            report = self.diagnostics.error if ambiguity.is_error else self.diagnostics.warn
            report(self._row(ambiguity.row), ambiguity.message, ambiguity.column)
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
            line = WrittenLine(first, "".join([*parts, self.rows[at]]), starts)
            at += 1
            if line.content:
                yield line

    def _continues(self, at: int, first: int) -> bool:
        if self.dialect not in BACKSLASHED or at + 1 == len(self.rows):
            return False
        if not continues(self.rows[at]) or (begins := self.rows[first].lstrip(BLANK))[0] == "#":
            return False
        may_end_line = self.dialect == "basin" and not HEADER.match(begins)
        return not (may_end_line and line_number(self.rows[at + 1])[0] is not None)

    def _lines_among(self, lines: Iterator[WrittenLine]) -> Iterator[WrittenLine]:
        """Act on the headers, drop the comments, and yield the program's own lines."""
        above = ""
        for line in lines:
            header = HEADER.match(line.content) or AUTOSTART.match(line.content)
            if not header:
                if line.content[0] != "#":
                    yield line
            elif header.lastgroup == "variable":
                self._variable(line)
            elif header["auto"]:
                self._auto(line, header["auto"])
                if header.re is HEADER and line_number(above)[0] is not None:
                    self.diagnostics.warn(
                        line, "this row sets the line at which the program starts"
                    )
            elif header.re is AUTOSTART:
                self._starts_after = line
            above = line.content

    def _start_after(self, row: WrittenLine) -> None:
        self.autostart = next((each.number for each in self.numbered if each.row > row.row), None)
        if self.autostart is None:
            self.diagnostics.error(row, "this needs a line number, or a line after it")

    def _auto(self, line: WrittenLine, words: str) -> None:
        digits = re.split("[;#]", words)[0].strip()
        if re.fullmatch("[0-9]{1,5}", digits) and int(digits) <= LAST_STORED_LINE:
            self.autostart, self._auto_row = int(digits), line
        else:
            self.diagnostics.error(line, f"this needs a line number up to {LAST_LINE}")

    def _variable(self, line: WrittenLine) -> None:
        try:
            name, stored = read_variable(line.content)
        except ValueError as error:
            self.diagnostics.warn(line, f"this saved variable is left out: {error}")
            return
        if earlier := self.variables.get(name):
            self.diagnostics.warn(line, f"this replaces the variable of row {earlier[0].row + 1}")
        self.variables[name] = line, stored

    def _numbered(self, lines: list[WrittenLine]) -> Iterator[WrittenLine]:
        """The lines with their numbers read or made up, and their labels noted."""
        backslashed = self.dialect in BACKSLASHED
        counts_itself = backslashed and all(line_number(line.text)[0] is None for line in lines)
        number = FIRST_UNNUMBERED - UNNUMBERED_STEP
        written = None
        waiting: dict[str, WrittenLine] = {}  # labels that name the next line
        for line in lines:
            follows_line = written is not None
            written, line.start = line_number(line.text)
            if backslashed and (label := _DEFINITION.match(line.text, line.start)):
                if label[1] in self._labels or label[1] in waiting:
                    self.diagnostics.error(line, "this label is defined twice", line.start)
                waiting[label[1]] = line
                line.start = label.end()
                if line.start == len(line.text):
                    continue
            if written is None and not counts_itself:
                advice = _OR_JOIN if follows_line else ""
                self.diagnostics.error(line, f"this row has no line number{advice}")
                continue
            line.number = number = number + UNNUMBERED_STEP if written is None else written
            self._labels |= dict.fromkeys(waiting, number)
            waiting.clear()
            line.as_stored = backslashed and line.text.startswith(AS_STORED, line.start)
            if line.as_stored:
                line.start += len(AS_STORED)
            if number > (LAST_STORED_LINE if line.as_stored else LAST_LINE):
                self.diagnostics.error(line, f"line numbers go from 0 to {LAST_LINE}")
            elif not line.as_stored and re.match("[0-9]", line.text[line.start :]):
                self.diagnostics.error(line, _TWO_NUMBERS, line.start)
            else:
                yield line
        for line in waiting.values():
            self.diagnostics.error(line, "this label has no line after it")
        self._labels |= dict.fromkeys(waiting, LAST_LINE)  # spares each use a second error

    def _surviving(self) -> list[WrittenLine]:
        """As on the machine: lines sort by number, a repeat replaces, and a bare number deletes.

        Line 0 is made by a POKE, so there may be several.
        """
        zeros: list[WrittenLine] = []
        kept: dict[int, WrittenLine] = {}
        for line in self.numbered:
            earlier = kept.pop(line.number, None)
            is_bare = not line.as_stored and line.start == len(line.text)
            if line.number and not is_bare:
                kept[line.number] = line
            elif not is_bare:
                zeros.append(line)
            if earlier:
                verb = "replaces" if line.number in kept else "deletes"
                message = f"this {verb} line {line.number} of row {earlier.row + 1}"
                self.diagnostics.warn(line, message)
                again = f"rows {earlier.row + 1} and {line.row + 1} are both line {line.number}"
                self.repeats.append(self.diagnostics.at(line, f"{again}: renumber or delete one"))
            elif is_bare:
                self.diagnostics.warn(line, _ALONE)
        return zeros + [kept[number] for number in sorted(kept)]

    def _unescape(self, line: WrittenLine) -> bool:
        text = with_plain_comment(line.text, line.start)
        if text != line.text and not self._has_accents:
            self._has_accents = True
            index = next(at for at, char in enumerate(text) if char != line.text[at])
            message = "the Spectrum has no accents, so each REM is stored with plain letters"
            self.diagnostics.warn(line, message, index)
        try:
            chars, indexes = unescape(text, line.start, self.dialect)
            line.chars = chars.rstrip(" \t")
            line.indexes = [*indexes[: len(line.chars)], len(line.text.rstrip(BLANK))]
            if self._labels:
                self._replace_labels(line)
        except LineError as error:
            self.diagnostics.error(line, error.message, error.index)
            return False
        return True

    def _replace_labels(self, line: WrittenLine) -> None:
        """Replace each @label with its line number, in strings too for the sake of VAL."""
        code = code_part(line.chars)
        chars: list[str] = []
        indexes: list[int] = []
        done = 0
        for label in _LABEL.finditer(line.chars):
            start = label.start()
            if label[1] in self._labels:
                digits = str(self._labels[label[1]])
                chars += line.chars[done:start], digits
                indexes += line.indexes[done:start] + [line.indexes[start]] * len(digits)
                done = label.end()
            elif code.startswith("@", start):
                raise LineError(line.indexes[start], f"no line has the label {label[0][:40]}")
        line.chars = "".join(chars) + line.chars[done:]
        line.indexes = indexes + line.indexes[done:]
