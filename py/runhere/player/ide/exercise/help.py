"""An exercise's hints, one at a time, and after them its solution, as a difference."""

import re
from html import escape

from runhere.messages import translate
from runhere.player.difference import difference
from runhere.player.document.keys import HINTS
from runhere.player.document.revision import Revision
from runhere.player.marking import MarkingPanel
from runhere.player.page.view import Panel, View
from runhere.player.protocol import Event, Focus, NextHint, PageLesson, TakeSolution, ToggleSolution
from runhere.player.workspace import Workspace

MOST_ROWS = 200  # that are shown of a difference


def _text(revision: Revision) -> str:
    """A revision's text as its language would list it, so that spacing is no change."""
    build, editing = revision.build, revision.origin.language.editing
    return revision.text if build.errors else editing.text_of(build.program)


def _marked(row: str, other: str | None) -> str:
    """A row as HTML, marking the words in which it differs from the other row."""
    if other is None:
        return escape(row)
    words, others = (re.findall(r"\w+|\W", each) for each in (row, other))
    start, end, _ = difference(words, others)
    before, own, after = (
        escape("".join(part)) for part in (words[:start], words[start:end], words[end:])
    )
    return f"{before}<mark>{own}</mark>{after}" if own else before + after


def difference_html(mine: Revision, solution: Revision) -> str:
    """The rows that would go and those that would come, in order."""
    changed = [
        (tag, row, other)
        for gone, come in mine.origin.language.editing.differences(_text(mine), _text(solution))
        for tag, row, other in (("del", gone, come), ("ins", come, gone))
        if row is not None
    ]
    labels = {"del": translate("row_of_yours"), "ins": translate("row_of_solution")}
    html = "".join(
        f'<li><span class="unseen">{escape(labels[tag])} </span>'
        f"<{tag}>{_marked(row, other)}</{tag}></li>"
        for tag, row, other in changed[:MOST_ROWS]
    )
    if (more := len(changed) - MOST_ROWS) > 0:
        html += f"<li>{escape(translate('rows_left_out', count=f'{more:,}'))}</li>"
    return html


class HelpPanel(Panel):
    """Reveals an exercise's hints, and then offers its solution."""

    def __init__(self, workspace: Workspace, marking: MarkingPanel, lesson: PageLesson) -> None:
        self.workspace, self.marking = workspace, marking
        self._hints, self._solution = lesson.hints, lesson.solution
        self._storage, self._key = workspace.drafts.storage, HINTS + workspace.home.key.folder
        self.open = self._has_failed = False
        self._shown_to_viewer = 0  # hints beside someone else's work, which are not stored
        self._compared: tuple[Revision | None, str] = (None, "")  # and its difference, as HTML

    @property
    def hints_shown(self) -> int:
        """How many hints are revealed. The stored count may be from when there were more."""
        count = self._storage.items.get(self._key, "")
        own = min(int(count), len(self._hints)) if re.fullmatch("[0-9]{1,9}", count) else 0
        return max(own, self._shown_to_viewer) if self._is_viewing else own

    @property
    def _is_viewing(self) -> bool:
        return self.workspace.document.origin.is_borrowed

    @property
    def _offered(self) -> bool:
        earned = self.hints_shown == len(self._hints) if self._hints else self._has_failed
        return self._solution is not None and earned

    def handle(self, event: Event) -> None:
        workspace = self.workspace
        match event:
            case NextHint() if self.hints_shown < len(self._hints):
                if self._is_viewing:
                    self._shown_to_viewer = self.hints_shown + 1
                else:
                    self._storage.set(self._key, str(self.hints_shown + 1))
                if self.hints_shown == len(self._hints):  # and so the button goes
                    workspace.browser.ask(Focus(f"exercise-hint-{self.hints_shown - 1}"))
            case ToggleSolution() if self._offered:
                self.open = not self.open
            case TakeSolution() if self.open and self._solution is not None:
                workspace.document.replace(self._solution, "solution")
                workspace.catch_up()
                workspace.browser.ask(Focus("check"))
                self.open = False

    def observe(self) -> None:
        revision = self.workspace.document.revision
        self._has_failed |= bool(self.marking.finished) and not self.marking.solved
        self.open &= self._offered
        if self.open and revision != self._compared[0]:
            solution = Revision(revision.origin, self._solution)
            self._compared = revision, difference_html(revision, solution)

    def draw(self, view: View) -> None:
        for number in range(len(self._hints)):
            view.show(f"exercise-hint-{number}", number < self.hints_shown)
        if self._hints:
            view.show("next-hint", self.hints_shown < len(self._hints))
            view.text("next-hint", translate("next_hint" if self.hints_shown else "first_hint"))
        if self._solution is None:
            return
        differences = self._compared[1]
        view.show("solution-button", self._offered)
        view.aria("solution-button", "expanded", self.open)
        view.show("solution", self.open)
        view.html("difference", differences)
        view.show("solution-differs", differences)
        view.show("solution-same", not differences)
