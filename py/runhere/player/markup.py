"""A listing as HTML, for the site builder and for the page alike. All text is escaped here."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape

from runhere.basic.changes import Changes
from runhere.basic.lister import Span, data_item, statements
from runhere.basic.problems import Problem
from runhere.basic.program import LINE_HEADER, Line, Program

DATA_END = "data-end"
MOST_PROBLEMS = 20


def line_id(line: int) -> str:
    return f"line-{line}"


def statement_id(line: int, statement: int) -> str:
    return f"line-{line}-{statement}"


def item_id(line: int, start: int) -> str:
    return f"data-{line}-{start}"


def marks_of(changes: Changes) -> dict[int, str]:
    return dict.fromkeys(changes.replaced, "replaced") | dict.fromkeys(changes.added, "added")


def listing_html(program: Program, changes: Mapping[int, str]) -> str:
    """`changes` says which lines are "added" or "replaced"."""
    rows, after_data = [], 0
    for line in program.lines:
        number, change, items = line.number, changes.get(line.number), dict(_items(line))
        body = "".join(
            f'<span id="{statement_id(number, place)}">{_spans(spans, number, items)}</span>'
            for place, spans in enumerate(statements(line), 1)
        )
        kind = f' class="{change}" title="{change.capitalize()} line"' if change else ""
        rows.append(
            f'<div id="{line_id(number)}"{kind}>'
            f'<span class="n" data-do="breakpoint" data-value="{number}">{number} </span>'
            f"<code>{body}</code></div>"
        )
        after_data = len(rows) if items else after_data
    if after_data:
        rows.insert(after_data, f'<div id="{DATA_END}">No DATA is left to READ</div>')
    return "".join(rows)


def faulty_line_html(line: Line, statement: int) -> str:
    parts = (escape("".join(span.text for span in spans)) for spans in statements(line))
    marked = (
        f"<mark>{part}</mark>" if at == statement else part for at, part in enumerate(parts, 1)
    )
    return f"<pre>{line.number} {''.join(marked)}</pre>"


def cursor_at(text: str, problem: Problem) -> int:
    """Where the editor's cursor should go to mend a problem. A browser counts UTF-16 units."""
    rows = text.split("\n")[: problem.row]
    before = "\n".join([*rows[:-1], rows[-1][: problem.column - 1]])
    return len(before.encode("utf-16-le", "replace")) // 2


def problems_html(problems: Sequence[Problem], text: str) -> str:
    shown = [_problem(each, cursor_at(text, each)) for each in problems[:MOST_PROBLEMS]]
    more = len(problems) - MOST_PROBLEMS
    return "".join(shown) + (f"<p>And {more:,} more.</p>" if more > 0 else "")


def _problem(problem: Problem, place: int) -> str:
    _, text, caret = str(problem).rsplit("\n", 2)
    at = len(caret) - 1
    where = f"Row {problem.row}, column {problem.column}"
    return (
        f'<p><button class="link" data-do="go_to" data-value="{place}">{where}</button>: '
        f"{escape(problem.message)}</p><pre>{escape(text[2:at])}"
        f"<mark>{escape(text[at : at + 1]) or ' '}</mark>{escape(text[at + 1 :])}</pre>"
    )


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
    return "".join(html) + "</span>" * (item_end is not None)
