"""The layer behind the textarea, which has its colours, its marks and the reasons for them.

Its rows must wrap exactly as the textarea's do, so nothing that is added to one may take up room.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from html import escape

from runhere.diagnostics import Diagnostic
from runhere.grading.rules import Rule, is_locked
from runhere.languages.protocol import Coloured
from runhere.messages import translate
from runhere.player.document.revision import Revision
from runhere.rows import MAX_SOURCE

MOST_ROWS, LONGEST_ROW = 5000, 2000  # past these, a text or a row is not coloured
MOST_DIAGNOSTICS = 20
NEAR = 3  # rows. A reason never hides the caret's row: it goes under that, if that is blank.
CARET_ROW, REASON = "caret-row", "reason"  # ids


def _plain(row: str) -> Coloured:
    return Coloured(escape(row), "")


class Layer:
    """What was found in one revision. It serves while a little more is typed, as diagnostics
    go by the text of their rows, and by how many like it come before, and not by their place."""

    def __init__(
        self, revision: Revision, file: str, locked: Rule | None, fault: Diagnostic | None
    ) -> None:
        """`fault` is where this revision's run has failed."""
        self.fault = fault
        build, self.revision, self.file = revision.build, revision, file
        self._locked = locked if revision.origin.of_lesson and not file else None
        self._text, self.errors = revision.texts.get(file, ""), build.errors
        here = [each for each in build.elsewhere if each.file == file]
        found = here if file else [*build.errors, *build.warnings]
        found = [*reversed(found), *([fault] if fault and fault.file == file else ())]
        rows = self._text.split("\n")
        self._diagnostics = {
            (each.text, rows[: each.row - 1].count(each.text)): each
            for each in found
            if each.text.strip() and each.severity != "note"
        }
        self._rows: dict[tuple[str, Diagnostic | None], str] = {}
        includes = {each.included_at.row for each in build.elsewhere if each.included_at}
        own = (
            [each for each in build.errors if each.row not in includes]
            if build.errors
            else build.warnings
        )
        self.html = _diagnostics_html(revision, [*own, *build.elsewhere])

    @cached_property
    def _colour(self) -> Callable[[str], Coloured]:
        origin, text = self.revision.origin, self._text
        if len(text) > MAX_SOURCE or text.count("\n") >= MOST_ROWS:
            return _plain
        original = origin.language.program_on(None) if self.file else origin.original
        return origin.language.editing.colourer(text, original)

    def rows(self, text: str, caret_row: int) -> tuple[list[str], bool]:
        """Each row's HTML, and whether a diagnostic's message is shown by the caret."""
        rows = text.split("\n")
        if len(rows) > MOST_ROWS:
            return [f"<div>{escape(text)}\n</div>"], False
        known, flagged = self._rows, self._flagged_rows(rows)
        marked = ((row, flagged.get(at)) for at, row in enumerate(rows))
        html = [known.get(each) or known.setdefault(each, self._html(*each)) for each in marked]
        html[caret_row] = self._html(rows[caret_row], flagged.get(caret_row), f' id="{CARET_ROW}"')
        if not flagged:
            return html, False
        nearest = min(flagged, key=lambda at: abs(at - caret_row))
        just_above = 0 < caret_row - nearest <= NEAR
        if just_above and rows[caret_row].strip():
            return html, False
        under = caret_row if just_above else nearest
        message = flagged[nearest].message
        if just_above:
            number = self.revision.origin.language.editing.number_of(rows[nearest])
            message = translate(
                "mistake_in_line" if number else "mistake_above", line=number, cause=message
            )
        attributes = f' id="{CARET_ROW}"' if under == caret_row else ""
        reason = f'<p id="{REASON}">{escape(message)}</p>'
        html[under] = self._html(rows[under], flagged.get(under), attributes, reason)
        return html, under == caret_row

    def _flagged_rows(self, rows: list[str]) -> dict[int, Diagnostic]:
        seen, flagged = dict.fromkeys((text for text, _ in self._diagnostics), 0), {}
        for at, row in enumerate(rows):
            if row in seen:
                if diagnostic := self._diagnostics.get((row, seen[row])):
                    flagged[at] = diagnostic
                seen[row] += 1
        return flagged

    def _html(
        self, row: str, diagnostic: Diagnostic | None = None, attributes: str = "", reason: str = ""
    ) -> str:
        html, kind = self._colour(row) if len(row) <= LONGEST_ROW else _plain(row)
        if self._locked and is_locked(
            self._locked, row, self.revision.origin.language.editing.number_of
        ):
            kind = f"{kind} locked".strip()
        if diagnostic:
            kind = "refused" if self.errors or diagnostic is self.fault else "doubtful"
            reason = reason or f"<i>{escape(diagnostic.message)}</i>"
        return f'<div class="{kind}"{attributes}><code>{html}</code>{reason}</div>'


def _diagnostics_html(revision: Revision, diagnostics: Sequence[Diagnostic]) -> str:
    shown, more = diagnostics[:MOST_DIAGNOSTICS], len(diagnostics) - MOST_DIAGNOSTICS
    rest = f"<p>{escape(translate('more_mistakes', count=f'{more:,}'))}</p>" if more > 0 else ""
    return "".join(_diagnostic_html(it, revision.line_of(it)) for it in shown) + rest


def _diagnostic_html(diagnostic: Diagnostic, line: int | None) -> str:
    _, text, caret = str(diagnostic).rsplit("\n", 2)
    at, row, column = len(caret) - 1, diagnostic.row, diagnostic.column
    file = diagnostic.file if diagnostic.included_at else ""
    words = "mistake_place_in" if file else "mistake_place_line" if line else "mistake_place"
    place = escape(translate(words, file=file, line=line, row=row, column=column))
    sentence = (
        f'<p><button class="link" data-do="go_to" data-row="{row}" data-column="{column}"'
        f' data-file="{escape(file)}">'
        f'{place}</button>: <span lang="en">{escape(diagnostic.message)}</span></p>'
    )
    if diagnostic.severity == "note":  # such as what DISPLAY prints, which is no mistake
        return sentence
    marked = f"<mark>{escape(text[at : at + 1]) or ' '}</mark>"
    return f"{sentence}<pre>{escape(text[2:at])}{marked}{escape(text[at + 1 :])}</pre>"
