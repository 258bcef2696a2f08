"""In an exercise, what each failed try expected, beside what happened.

It stays while the learner works on the text, since that is when it is needed, but looks stale.
"""

from html import escape

from runhere.grading.cases import case_of, described, poked
from runhere.grading.model import Mismatch, Try
from runhere.messages import translate
from runhere.player.marking import MarkingPanel
from runhere.player.page.view import Panel, View
from runhere.player.protocol import Check, Event, Paint, ScrollTo
from runhere.player.verdicts import Verdict


def _row_html(mismatch: Mismatch) -> str:
    if not mismatch.expected:
        return f'<tr><td colspan="2">{escape(mismatch.message)}</td></tr>'
    return f"<tr><td>{escape(mismatch.expected)}</td><td>{escape(mismatch.happened)}</td></tr>"


def _inputs(attempt: Try, verdict: Verdict) -> str:
    """The values with which a try failed, and what it poked or gave."""
    found = [described(verdict.values), *poked(case_of(attempt, verdict.values))]
    return translate("tried_with", values="; ".join(filter(None, found))) if any(found) else ""


class FailuresPanel(Panel):
    """Shows each failed try's mismatches and screen, and says when all have passed."""

    def __init__(self, marking: MarkingPanel) -> None:
        self.marking = marking
        self._shown: dict[int, Verdict] = {}  # by the try's number

    def handle(self, event: Event) -> None:
        if isinstance(event, Check):
            self.marking.browser.ask(ScrollTo("outcome"))

    def observe(self) -> None:
        failed = {at: each for at, each in enumerate(self.marking.verdicts) if each.pixels}
        for number, verdict in failed.items():
            if self._shown.get(number) is not verdict:
                self.marking.browser.ask(Paint(f"try-{number}-screen", verdict.pixels))
                if verdict.solution_pixels:
                    self.marking.browser.ask(
                        Paint(f"try-{number}-solution", verdict.solution_pixels)
                    )
        self._shown = failed

    def draw(self, view: View) -> None:
        marking = self.marking
        for number in range(len(marking.judge.tries)):
            view.show(f"try-{number}-failure", number in self._shown)
        for number, verdict in self._shown.items():
            view.html(f"try-{number}-faults", "".join(map(_row_html, verdict.mismatches)))
            view.text(f"try-{number}-values", _inputs(marking.judge.tries[number], verdict))
            view.show(f"try-{number}-screens", verdict.pixels != verdict.solution_pixels)
            label = translate("your_screen_label", text=" ".join(verdict.screen.split()))
            view.set(f"try-{number}-screen", "@aria-label", label)
        view.flag("exercise", "stale", not marking.current)
        view.flag("exercise", "solved", marking.solved)
        view.text("exercise-news", self._message())

    def _message(self) -> str:
        marking = self.marking
        if marking.solved:
            return translate("exercise_solved")
        if marking.finished and (errors := marking.workspace.document.revision.build.errors):
            return translate("exercise_refused", row=errors[0].row, why=errors[0].message)
        return ""
