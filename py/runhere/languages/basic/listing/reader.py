"""Reads a listing, as people write them, into the program that typing it in would give.

source -> rows -> written lines (layout) -> tokens (tokeniser) -> stored lines (the ROM's check)
"""

from dataclasses import dataclass

from runhere.diagnostics import MAX_DIAGNOSTICS, Diagnostic, DiagnosticError
from runhere.errors import RunHereError
from runhere.languages.basic.lint.advice import advise, caution
from runhere.languages.basic.listing.diagnostics import ListingDiagnostics
from runhere.languages.basic.listing.layout import Layout
from runhere.languages.basic.listing.not_basic import not_basic
from runhere.languages.basic.listing.written_line import WrittenLine
from runhere.languages.basic.syntax.tokeniser import Names, Tokeniser, tokenised
from runhere.machine.rom48.program import MAX_PROGRAM, BasicProgram, Check, Line
from runhere.rows import read_rows

_TOO_BIG = "the program is too big"  # which is found before any line is checked


@dataclass(frozen=True)
class Listing:
    """A listing that has been read: its program, its warnings, and the row of each line."""

    program: BasicProgram
    warnings: tuple[Diagnostic, ...]
    rows: dict[int, int]  # for each line number, the row of the text that gave it, from 1
    repeats: tuple[Diagnostic, ...] = ()  # each row that gives an earlier row's line number again


def read_listing(
    source: bytes | str, name: str, check: Check, dialect: str | None = None
) -> Listing:
    """Read a listing, using `check` to put each line through the ROM's syntax check.

    Raises DiagnosticError with every bad line, or RunHereError if this is no listing at all.
    """
    rows = read_rows(source, name)
    try:
        return _read(Layout(rows, name, dialect, check), check)
    except DiagnosticError as error:
        count = len(rows) if _TOO_BIG in error.diagnostics[-1].message else len(error.diagnostics)
        if cause := not_basic(rows, count):
            raise RunHereError(f"{name} is not a BASIC listing: {cause}") from None
        raise


def _read(layout: Layout, check: Check) -> Listing:
    diagnostics = layout.diagnostics
    names = Names(line.chars for line in layout.lines if not line.as_stored)

    # The ROM is slow, so a program that cannot fit is refused before it sees any line.
    room = _Room(diagnostics)
    lines_as_tokens = []
    for line in layout.lines:
        tokens = tokenised(line.chars, None if line.as_stored else names)
        room.take(line, Line(line.number, bytes(tokens.body)).size + tokens.hidden_size)
        lines_as_tokens.append((line, tokens))

    room = _Room(diagnostics)
    stored_lines = []
    for line, tokens in lines_as_tokens:
        stored = _stored(line, tokens, names, check)
        if isinstance(stored, int):
            marker = tokens.indexes[stored] if stored < len(tokens.body) else len(line.chars)
            index, message = advise(line.chars, marker)
            diagnostics.error(line, message, line.indexes[index])
            continue
        stored_lines.append(Line(line.number, stored))
        room.take(line, stored_lines[-1].size)
        if warning := caution(line.chars):
            index, message = warning
            diagnostics.warn(line, message, line.indexes[index])
    for line, variable in layout.variables.values():
        room.take(line, len(variable))
    diagnostics.raise_errors()

    autostart = stored_lines[0].number if layout.autostart is None else layout.autostart
    variables = b"".join(variable for _, variable in layout.variables.values())
    return Listing(
        BasicProgram(tuple(stored_lines), variables, autostart),
        (*sorted(diagnostics.warnings[:MAX_DIAGNOSTICS]), *diagnostics.warnings[MAX_DIAGNOSTICS:]),
        {line.number: line.row + 1 for line in layout.lines},
        tuple(layout.repeats),
    )


class _Room:
    """The memory that is left for lines and variables."""

    def __init__(self, diagnostics: ListingDiagnostics) -> None:
        self.diagnostics = diagnostics
        self.left = MAX_PROGRAM

    def take(self, line: WrittenLine, size: int) -> None:
        self.left -= size
        if self.left < 0:
            message = f"{_TOO_BIG}: by this line it is over {MAX_PROGRAM:,} bytes"
            raise self.diagnostics.stop(self.diagnostics.at(line, message))


def _stored(line: WrittenLine, tokens: Tokeniser, names: Names, check: Check) -> bytes | int:
    """A line as the ROM stores it, or the offset at which the ROM refuses it.

    There is a second attempt where a lower-case word among capitals may be a name.
    """
    if line.as_stored:
        return bytes(tokens.body)
    stored = check(bytes(tokens.body))
    if isinstance(stored, int) and tokens.in_capitals:
        other = Tokeniser(line.chars, names, lower_case_names=True).body
        if other != tokens.body and isinstance(second := check(bytes(other)), bytes):
            return second
    return stored
