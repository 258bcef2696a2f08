"""The layer behind the textarea, which has its colours, its marks and the reasons for them.

Its rows must wrap exactly as the textarea's do, so nothing that is added to one may take up room.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from html import escape

from runhere.diagnostics import Diagnostic
from runhere.languages.basic.syntax.line_numbers import line_number
from runhere.languages.protocol import Coloured
from runhere.messages import translate
from runhere.player.document.revision import Revision
from runhere.rows import MAX_SOURCE

MOST_ROWS, LONGEST_ROW = 5000, 2000  # past these, a text or a row is not coloured
MOST_PROBLEMS = 20
NEAR = 3  # rows. A reason never hides the caret's row: it goes under that, if that is blank.
CARET_ROW, REASON = "caret-row", "reason"  # ids


def _plain(row: str) -> Coloured:
    return Coloured(escape(row), "")


class Layer:
    """What was found in one revision. It serves while a little more is typed, since its problems
    go by the text of their rows, and by how many like it come before, and not by their place."""

    def __init__(self, revision: Revision) -> None:
        self.revision = revision
        self.errors, self.warnings = revision.build.errors, revision.build.warnings
        found = reversed([*self.errors, *self.warnings])
        rows = revision.text.split("\n")
        self._problems = {
            (each.text, rows[: each.row - 1].count(each.text)): each
            for each in found
            if each.text.strip()
        }
        self._rows: dict[tuple[str, Diagnostic | None], str] = {}
        self.html = _problems_html(self.errors or self.warnings)

    @cached_property
    def _colour(self) -> Callable[[str], Coloured]:
        origin, text = self.revision.origin, self.revision.text
        if len(text) > MAX_SOURCE or text.count("\n") >= MOST_ROWS:
            return _plain
        return origin.language.editing.colourer(text, origin.original)

    def rows(self, text: str, caret_row: int) -> tuple[list[str], bool]:
        """Each row's HTML, and whether one of them has a reason that is by the caret."""
        rows = text.split("\n")
        if len(rows) > MOST_ROWS:
            return [f"<div>{escape(text)}\n</div>"], False
        known, faulty = self._rows, self._faulty(rows)
        marked = ((row, faulty.get(at)) for at, row in enumerate(rows))
        html = [known.get(each) or known.setdefault(each, self._html(*each)) for each in marked]
        html[caret_row] = self._html(rows[caret_row], faulty.get(caret_row), f' id="{CARET_ROW}"')
        if not faulty:
            return html, False
        nearest = min(faulty, key=lambda at: abs(at - caret_row))
        just_above = 0 < caret_row - nearest <= NEAR
        if just_above and rows[caret_row].strip():
            return html, False
        under = caret_row if just_above else nearest
        number, message = line_number(rows[nearest])[0], faulty[nearest].message
        if just_above:
            message = translate(
                "mistake_in_line" if number else "mistake_above", line=number, cause=message
            )
        attributes = f' id="{CARET_ROW}"' * (under == caret_row)
        reason = f'<p id="{REASON}">{escape(message)}</p>'
        html[under] = self._html(rows[under], faulty.get(under), attributes, reason)
        return html, under == caret_row

    def _faulty(self, rows: list[str]) -> dict[int, Diagnostic]:
        seen, faulty = dict.fromkeys((text for text, _ in self._problems), 0), {}
        for at, row in enumerate(rows):
            if row in seen:
                if problem := self._problems.get((row, seen[row])):
                    faulty[at] = problem
                seen[row] += 1
        return faulty

    def _html(
        self, row: str, problem: Diagnostic | None = None, attributes: str = "", reason: str = ""
    ) -> str:
        html, kind = self._colour(row) if len(row) <= LONGEST_ROW else _plain(row)
        if problem:
            kind = "refused" if self.errors else "doubtful"
            reason = reason or f"<i>{escape(problem.message)}</i>"
        return f'<div class="{kind}"{attributes}><code>{html}</code>{reason}</div>'


def _problems_html(problems: Sequence[Diagnostic]) -> str:
    more = len(problems) - MOST_PROBLEMS
    rest = escape(translate("more_mistakes", count=f"{more:,}"))
    return "".join(map(_problem_html, problems[:MOST_PROBLEMS])) + f"<p>{rest}</p>" * (more > 0)


def _problem_html(problem: Diagnostic) -> str:
    _, text, caret = str(problem).rsplit("\n", 2)
    at, row, column = len(caret) - 1, problem.row, problem.column
    place = escape(translate("mistake_place", row=row, column=column))
    return (
        f'<p><button class="link" data-do="go_to" data-row="{row}" data-column="{column}">'
        f'{place}</button>: <span lang="en">{escape(problem.message)}</span></p>'
        f"<pre>{escape(text[2:at])}<mark>{escape(text[at : at + 1]) or ' '}</mark>"
        f"{escape(text[at + 1 :])}</pre>"
    )
