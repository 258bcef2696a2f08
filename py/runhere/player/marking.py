"""The verdicts of a lesson's tries: the one place in a page where a program is judged.

Beside an editor, each changed program that runs is marked unasked. `check` marks the text as it
stands, whether it runs or not.
"""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from runhere.player.document.revision import Revision
from runhere.player.protocol import Check, Event, Open, RunChanges, Tick
from runhere.player.view import Panel, View
from runhere.player.workspace import Workspace

if TYPE_CHECKING:
    from runhere.player.verdicts import Judge, Verdict

REST = 50  # milliseconds between the markings of two tries, in which the program gets its frames


class Result(NamedTuple):
    revision: Revision
    verdicts: list[Verdict]

    @property
    def passed(self) -> int:
        return sum(not verdict.faults for verdict in self.verdicts)


class Marking(Panel):
    def __init__(self, workspace: Workspace, opening: Open) -> None:
        self.workspace, self.browser, self._opening = workspace, workspace.browser, opening
        self.revision: Revision | None = None  # that the verdicts are of
        self.verdicts: list[Verdict] = []  # so far
        self.asked = False  # a check is owed its answer, even if the text changes meanwhile
        self.result: Result | None = None  # the latest. Each answer is a new one.
        self._answered = True
        self._rerun = False  # the lesson's own program is marked only when that is asked for
        self._due = 0.0

    @cached_property
    def judge(self) -> Judge:
        from runhere.player.verdicts import Judge  # noqa: PLC0415

        return Judge(self._opening)

    @property
    def current(self) -> bool:
        return self.revision == self.workspace.document.revision

    @property
    def finished(self) -> Result | None:
        """The result, if it is of the text that is shown."""
        return self.result if self.current and self._answered else None

    @property
    def solved(self) -> bool:
        return bool(self.finished and self.finished.passed == len(self.verdicts))

    @property
    def _busy(self) -> bool:
        return not self._answered and (self.current or self.asked)

    def check(self) -> None:
        revision = self.workspace.document.revision
        if revision.origin.problem and revision.source is None:
            self.workspace.restart()  # which says why there is no program
        else:
            self._begin(revision)
            self.asked = True

    def _begin(self, revision: Revision | None) -> None:
        if revision != self.revision:
            self.revision, self.verdicts = revision, []
        self._answered, self._due = revision is None, self.browser.now + 4 * REST

    def handle(self, event: Event) -> None:
        match event:
            case Check():
                self.check()
            case RunChanges():
                self._rerun = True
            case Tick() if self.revision and self._busy and self.browser.now >= self._due:
                self._mark_next(self.revision)

    def _mark_next(self, revision: Revision) -> None:
        """One try at a time, so that keys and frames get their turns."""
        tries = self.judge.tries
        if len(self.verdicts) < len(tries):
            self.verdicts.append(self.judge.verdict(revision, tries[len(self.verdicts)]))
        if len(self.verdicts) == len(tries):
            self.result, self._answered, self.asked = Result(revision, self.verdicts), True, False
        self._due = self.browser.now + REST

    def observe(self) -> None:
        workspace, revision = self.workspace, self.workspace.document.revision
        rerun, self._rerun = self._rerun, False
        if self.asked or self.current or revision != workspace.emulator.revision:
            return
        if workspace.editable and self.judge.tries:
            is_lessons = revision == Revision(workspace.home, workspace.home.source)
            wanted = revision.origin.of_lesson and (rerun or not is_lessons)
            self._begin(revision if wanted else None)

    def draw(self, view: View) -> None:
        if self._busy:
            view.wake_at(self._due)
