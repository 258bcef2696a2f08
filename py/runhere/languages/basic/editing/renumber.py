"""Gives a listing's lines new numbers, changing nothing in its text but line numbers."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from runhere.diagnostics import DiagnosticError
from runhere.errors import RunHereError
from runhere.languages.basic.listing.dialects import HEADER
from runhere.languages.basic.listing.layout import AUTOSTART, UNSET_AUTO, Layout
from runhere.languages.basic.listing.written_line import WrittenLine
from runhere.languages.basic.syntax.line_numbers import line_number
from runhere.languages.basic.syntax.parsed_line import ParsedLine
from runhere.languages.basic.syntax.statements import Statement, symbol
from runhere.languages.basic.syntax.tokeniser import Names
from runhere.machine.rom48.program import LAST_LINE, TYPED_NUMBERS, Check
from runhere.rows import BLANK, plain, read_rows

SMALLER_STEPS = (5, 2, 1)

_NAME = "This text"
_JUMPS = ("GO TO", "GO SUB", "RESTORE", "RUN", "LIST", "LLIST")
_DIGITS = re.compile("[0-9]+")
_LITERAL = re.compile(rb'("?) *((?:[0-9]++\.?[0-9]*+|\.[0-9]+)(?:[eE][-+]?[0-9]+)?) *\1')


class Renumbered(NamedTuple):
    """A renumbered listing, with the jumps that could not be updated."""

    text: str
    numbers: dict[int, int]  # of the program's lines, old to new
    unfollowed: tuple[tuple[int, str], ...]  # each computed target's new line, and its statement


def renumber(text: str, check: Check, start: int = 10, step: int = 10) -> Renumbered:
    """Renumber a listing and its jumps. Raises RunHereError if that cannot be done safely.

    Rows stay in their order, and one that replaces or deletes another still does.
    """
    rows = read_rows(text, _NAME)
    layout = _layout(rows, check)
    plain_rows, lines = layout.rows, layout.lines
    in_lines = {row for line in lines for row in line.rows}
    others = {at: row for at, row in enumerate(plain_rows) if at not in in_lines}
    # Replaced and deleted lines, and the bare numbers that delete them, need numbers too.
    dropped = [line for line in layout.numbered if line.row in others]
    written = {line.row: line.number for line in layout.numbered}
    new = {0: 0} | _spread(sorted(set(written.values()) - {0}), start, step)
    numbers = {line.number: new[line.number] for line in lines}
    edits = _Edits(rows, numbers, step)

    for at, old in written.items():
        digits = _DIGITS.search(plain_rows[at])
        if not digits or line_number(plain_rows[at])[0] != old:
            raise _refusal(at, "it does not begin with its whole line number")
        edits.replace(at, *digits.span(), new[old])
    for at, row in others.items():
        header = HEADER.match(row.strip(BLANK)) or AUTOSTART.match(row.strip(BLANK))
        if header and header["auto"]:
            column = row.index(header["auto"])
            span = column, column + len(header["auto"])
            if int(header["auto"]) != UNSET_AUTO or UNSET_AUTO in numbers:
                edits.redirect(at, *span)
            elif UNSET_AUTO in numbers.values():  # it meant the first line, and would name another
                edits.replace(at, *span, min(numbers.values()))

    names = Names(line.chars for line in lines if not line.as_stored)
    unfollowed = [
        (numbers[line.number], statement)
        for line in lines
        for statement in edits.follow(line, line.row, names)
    ]
    for at, *more in (line.rows for line in dropped):
        if more:
            raise _refusal(at, "it runs on to the next row, and is not part of the program")
        # A number is often repeated by mistake, and the row brought back later.
        for line in Layout([plain_rows[at]], _NAME, layout.dialect, check).lines:
            edits.follow(line, at, names)
    return Renumbered(edits.text(), numbers, tuple(unfollowed))


def _refusal(row: int, reason: str) -> RunHereError:
    return RunHereError(f"Row {row + 1} cannot be renumbered: {reason}.")


def _layout(rows: list[str], check: Check) -> Layout:
    try:
        layout = Layout(rows, _NAME, None, check)
        layout.diagnostics.raise_errors()
    except DiagnosticError as error:
        raise _refusal(error.diagnostics[0].row - 1, error.diagnostics[0].message) from None
    return layout


def _spread(old: list[int], start: int, step: int) -> dict[int, int]:
    if start not in TYPED_NUMBERS or step < 1:
        raise RunHereError(f"Renumbering needs a start from 1 to {LAST_LINE} and a step above 0.")
    for size in (step, *(smaller for smaller in SMALLER_STEPS if smaller < step)):
        available = range(start, LAST_LINE + 1, size)
        if len(available) >= len(old):
            return dict(zip(old, available, strict=False))
    raise RunHereError(f"{len(old):,} lines do not fit between {start} and {LAST_LINE}.")


def _targets(parsed: ParsedLine) -> Iterator[tuple[Statement, Statement]]:
    """Each statement that names a line, with the expression that does so."""
    for statement in parsed.statements:
        symbols = [symbol(lexeme) for lexeme in statement]
        if symbols[:1] == ["SAVE"]:
            leads = [at for at, each in enumerate(symbols) if each == "LINE"]
        elif symbols[:2] in (["LIST", "#"], ["LLIST", "#"]):
            leads = [at for at, each in enumerate(symbols) if each in (",", ";")]
        else:  # an IF that lacks its THEN will be corrected, and should then jump to the same place
            reach = len(symbols) if symbols[:1] == ["IF"] and symbols[-1] != "THEN" else 1
            leads = [at for at, each in enumerate(symbols[:reach]) if each in _JUMPS]
        if leads and (target := statement[leads[0] + 1 :]):
            yield statement, target


def _literal(target: Statement) -> range | None:
    """Where the number lies in the line's body, if the target is `100` or `VAL "100"`."""
    core = [lexeme for lexeme in target if symbol(lexeme) not in ("(", ")")]
    if [symbol(lexeme) for lexeme in core] not in (["number"], ["VAL", "string"]):
        return None
    match = _LITERAL.fullmatch(core[-1].data)
    at = core[-1].offset
    return range(at + match.start(2), at + match.end(2)) if match else None


class _Edits:
    """The numbers that are to be replaced in some rows."""

    def __init__(self, rows: list[str], numbers: dict[int, int], step: int) -> None:
        self._rows = rows
        self._old, self._new = list(numbers), list(numbers.values())
        self._step = step
        self._changes: dict[int, list[tuple[int, int, str]]] = {}

    def replace(self, row: int, start: int, end: int, number: int) -> None:
        padded = self._rows[row].startswith("0", start) and self._rows[row][start:end].isdigit()
        digits = str(number).zfill(end - start if padded else 0)
        self._changes.setdefault(row, []).append((start, end, digits))

    def redirect(self, row: int, start: int, end: int) -> None:
        """Update a jump's target. The ROM rounds it, and goes to the first line not before it."""
        target = float(plain(self._rows[row][start:end])) + 0.5
        if target < self._old[-1] + 1:
            self.replace(row, start, end, self._new[bisect_left(self._old, int(target))])
        elif target < self._new[-1] + 1:
            beyond = min(self._new[-1] + self._step, LAST_LINE)
            self.replace(row, start, end, max(beyond, self._new[-1] + 1))

    def follow(self, line: WrittenLine, first_row: int, names: Names) -> list[str]:
        """Redirects a line's targets, and gives back the statements where that cannot be done."""
        parsed = ParsedLine(line.chars, None if line.as_stored else names)
        unfollowed = []
        for statement, target in _targets(parsed):
            if offsets := _literal(target):
                first, last = (line.indexes[parsed.indexes[offsets[at]]] for at in (0, -1))
                if line.text[first] == "@":  # a label moves with its line
                    continue
                part = bisect_left(line.row_starts, first + 1) - 1
                if part != bisect_left(line.row_starts, last + 1) - 1:
                    raise _refusal(first_row + part, "a line number runs on to the next row")
                digits = parsed.body[offsets.start : offsets.stop].decode()
                # In a line that is stored as written, the ROM reads hidden bytes and not digits.
                is_hidden = line.as_stored and symbol(target[0]) != "VAL"
                if line.text[first : last + 1] == digits and not is_hidden:
                    column = first - line.row_starts[part]
                    self.redirect(first_row + part, column, column + len(digits))
                    continue
            unfollowed.append(parsed.spelling(statement))
        return unfollowed

    def text(self) -> str:
        return "\n".join(map(self._edited, range(len(self._rows))))

    def _edited(self, at: int) -> str:
        parts: list[str] = []
        row, done = self._rows[at], 0
        for start, end, digits in sorted(self._changes.get(at, ())):
            parts += row[done:start], digits
            done = end
        return "".join(parts) + row[done:]
