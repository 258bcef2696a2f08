"""Source as HTML, for the site builder and for the page alike. All text is escaped here."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from html import escape
from operator import attrgetter

from runhere.languages.assembly.assembler.assembled import Assembled
from runhere.languages.assembly.editing.changes import marks_of
from runhere.languages.assembly.syntax import pasmo, sjasmplus
from runhere.languages.assembly.syntax.rows import Line, line_of
from runhere.languages.assembly.syntax.signs import tokens_in
from runhere.languages.assembly.syntax.tokens import REMEMBERED_ROWS, Token, Tokens
from runhere.languages.protocol import line_html, report_html
from runhere.machine.rom48 import reports
from runhere.messages import translate

_KEYWORDS = pasmo.OPERATIONS | sjasmplus.OPERATIONS - {"="}


@lru_cache(REMEMBERED_ROWS)
def coloured(row: str) -> str:
    """A row that is taken alone as HTML, with syntax highlighting."""
    return _html(row, tokens_in(row))


def coloured_rows(rows: Sequence[str]) -> list[str]:
    """Each row of a file as HTML. A comment in /* */ may go on over several."""
    return [*map(coloured_around, rows, sjasmplus.without_block_comments(rows))]


def coloured_around(row: str, code: str) -> str:
    """A row as HTML, given `code`, which is the row with spaces in place of its /* */ comments."""
    if code == row:
        return coloured(row)
    # Each character of a comment is a star, and each of the code a dot.
    both = zip(row, code, strict=True)
    mask = "".join("*" if it != kept else " " if it == " " else "." for it, kept in both)
    comments = [Token("comment", "", *each.span()) for each in re.finditer(r"\*(?: *\*)*", mask)]
    return _html(row, sorted([*comments, *sjasmplus.tokens_of(code)], key=attrgetter("start")))


def _html(row: str, tokens: Tokens) -> str:
    html, done = list[str](), 0
    for token in tokens:
        if (kind := _kind(token)) and token.start >= done:
            text = escape(row[token.start : token.end])
            html += escape(row[done : token.start]), f'<span class="{kind}">{text}</span>'
            done = token.end
    return "".join(html) + escape(row[done:])


def _kind(token: Token) -> str:
    if token.kind == "word":
        return "keyword" if token.text in _KEYWORDS else ""
    kinds = {"number": "number", "string": "string", "text": "string", "comment": "comment"}
    return kinds.get(token.kind, "")


def listing_html(texts: Mapping[str, Sequence[str]], marks: Mapping[int, str]) -> str:
    """The main file as HTML, followed by the files that it includes."""
    html = []
    for file, rows in texts.items():
        if file:
            html.append(f"<h3>{escape(translate('source_included', file=file))}</h3>")
        for number, row in enumerate(coloured_rows(rows if rows[-1] else rows[:-1]), 1):
            line: Line = line_of(file, number)
            change = "" if file else marks.get(number, "")
            html.append(line_html(line, str(number), row, change))
    return "".join(html)


def compared_html(program: Assembled, original: Assembled, marks: Mapping[int, str]) -> str:
    """A listing with its changes from the original marked or, if it has none, with `marks`."""
    is_changed = original.rows and program.rows != original.rows
    return listing_html(
        program.texts, marks_of(original.rows, program.rows) if is_changed else marks
    )


def explain(report: reports.Report, _program: Assembled, /) -> tuple[str, frozenset[str]]:
    """Explain a report as HTML. No row is marked, since a typed command caused the report."""
    return report_html(report, reports.explain(report)), frozenset()
