"""Syntax highlighting, by the tokeniser that reads listings. It accepts any unfinished row."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from runhere.languages.basic.listing.dialects import AS_STORED, DIALECTS, detect
from runhere.languages.basic.syntax.errors import LineError
from runhere.languages.basic.syntax.escapes import BACKSLASHED, unescape
from runhere.languages.basic.syntax.lexemes import lexemes, typed
from runhere.languages.basic.syntax.line_numbers import line_number
from runhere.languages.basic.syntax.tokeniser import Names, tokenised
from runhere.machine.rom48.program import REMEMBERED_LINES
from runhere.rows import BLANK, plain

COLOURED = ("keyword", "string", "number", "comment")


class Context(NamedTuple):
    """What the whole listing says about how to read one row."""

    dialect: str
    names: Names


class HighlightedRow(NamedTuple):
    """A row cut into spans to colour, with the line that it would be stored as."""

    spans: tuple[tuple[str, str], ...]  # a kind, or "", and a text. The texts make up the row.
    number: int | None = None
    body: bytes = b""  # as typed


def context_of(rows: list[str]) -> Context:
    """Work out a listing's dialect and the names of its variables."""
    rows = [plain(row) for row in rows]
    dialect = detect(rows)[0]
    dialect = dialect if dialect in DIALECTS else "plain"
    return Context(dialect, Names(_statements(row, dialect)[1] for row in rows))


def read_row(written: str, context: Context) -> HighlightedRow:
    """Cut a row into keywords, strings, numbers, comments and the rest."""
    row = plain(written)
    if row.lstrip(BLANK).startswith("#"):
        return HighlightedRow((("comment", written),))
    as_stored, chars, indexes = _statements(row, context.dialect)
    tokens, number = tokenised(chars, None if as_stored else context.names), line_number(row)[0]
    body = bytes(tokens.body)
    starts = [(0, "label")]
    for lexeme in lexemes(body):
        kind = lexeme.kind if lexeme.kind in COLOURED else ""
        if kind != starts[-1][1]:
            starts.append((indexes[tokens.indexes[lexeme.offset]], kind))
    edges = pairwise([*starts, (len(row), "")])
    spans = tuple((kind, written[start:end]) for (start, kind), (end, _) in edges if end > start)
    return HighlightedRow(spans, number, typed(body))


@lru_cache(REMEMBERED_LINES)
def _statements(row: str, dialect: str) -> tuple[bool, str, tuple[int, ...]]:
    """Whether the line is written as stored, what follows its number, and where each byte is."""
    start = line_number(row)[1]
    as_stored = dialect in BACKSLASHED and row.startswith(AS_STORED, start)
    if as_stored:
        start += len(AS_STORED)
    try:
        chars, indexes = unescape(row, start, dialect)
    except LineError:
        chars = "".join(char if " " <= char <= "~" else "?" for char in row[start:])
        indexes = tuple(range(start, len(row)))
    return as_stored, chars.rstrip(" \t"), indexes
