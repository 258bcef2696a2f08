"""A listing as HTML, for the site builder and for the page alike. All text is escaped here."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from html import escape

from runhere.languages.basic.editing.changes import Changes, changes
from runhere.languages.basic.lint.runtime_hints import suggestion
from runhere.languages.basic.listing.lister import Span, data_item, statements
from runhere.languages.protocol import line_html, line_id, report_html
from runhere.machine.rom48 import reports
from runhere.machine.rom48.program import LINE_HEADER, REMEMBERED_LINES, BasicProgram, Line
from runhere.messages import translate

DATA_END = "data-end"


def statement_id(line: int, statement: int) -> str:
    """The id of a statement's element in the listing."""
    return f"line-{line}-{statement}"


def item_id(line: int, start: int) -> str:
    """The id of a DATA item's element, from the item's offset in its line."""
    return f"data-{line}-{start}"


def marks_of(made: Changes) -> dict[int, str]:
    """The mark, "added" or "replaced", of each changed line, by its number."""
    return dict.fromkeys(made.replaced, "replaced") | dict.fromkeys(made.added, "added")


def listing_html(program: BasicProgram, marks: Mapping[int, str]) -> str:
    """A program as HTML. `marks` says which lines are "added" or "replaced"."""
    rows, after_data = [], 0
    for line in program.lines:
        number, (body, has_data) = line.number, _body(line)
        rows.append(line_html(number, str(number), body, marks.get(number, "")))
        after_data = len(rows) if has_data else after_data
    if after_data:
        rows.insert(after_data, f'<div id="{DATA_END}">{escape(translate("data_end"))}</div>')
    return "".join(rows)


def compared_html(program: BasicProgram, original: BasicProgram, marks: Mapping[int, str]) -> str:
    """A listing with its changes from the original marked or, if it has none, with `marks`."""
    own = changes(original, program)
    return listing_html(program, marks_of(own) if original.lines and any(own) else marks)


def explain(report: reports.Report, program: BasicProgram) -> tuple[str, frozenset[str]]:
    """Explain a report as HTML, and give the ids of the line and statement that caused it."""
    words = f"{reports.explain(report)} {suggestion(report, program)}".strip()
    html = report_html(report, words)
    line = next((each for each in program.lines if each.number == report.line), None)
    if not line or report.code in reports.HARMLESS_REPORTS:
        return html, frozenset()
    faulty = frozenset({line_id(report.line), statement_id(report.line, report.statement)})
    return html + _faulty_line_html(line, report.statement), faulty


@lru_cache(REMEMBERED_LINES)  # a course's steps share most of their lines, as an editor's do
def _body(line: Line) -> tuple[str, bool]:
    """Its statements as HTML, and whether any is DATA."""
    items = dict(_items(line))
    html = "".join(
        f'<span id="{statement_id(line.number, place)}">{_spans(spans, line.number, items)}</span>'
        for place, spans in enumerate(statements(line), 1)
    )
    return html, bool(items)


def _faulty_line_html(line: Line, statement: int) -> str:
    parts = (escape("".join(span.text for span in spans)) for spans in statements(line))
    marked = (
        f"<mark>{part}</mark>" if at == statement else part for at, part in enumerate(parts, 1)
    )
    return f"<pre>{line.number} {''.join(marked)}</pre>"


def _items(line: Line) -> Iterator[tuple[int, int]]:
    """Where each of a line's DATA items starts and ends."""
    offset = -1
    while item := data_item([line], offset):
        yield item[1:]
        offset = LINE_HEADER + max(item[2], item[1] + 1)


def _spans(spans: list[Span], line: int, items: Mapping[int, int]) -> str:
    html, item_end = [], None
    for span in spans:
        if item_end is not None and span.offset >= item_end:
            html.append("</span>")
            item_end = None
        if span.offset in items and items[span.offset] > span.offset:
            html.append(f'<span id="{item_id(line, span.offset)}">')
            item_end = items[span.offset]
        text = escape(span.text)
        html.append(text if span.kind == "plain" else f'<span class="{span.kind}">{text}</span>')
    return "".join(html) + ("" if item_end is None else "</span>")
