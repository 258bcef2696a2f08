"""The verdicts of a lesson's tries: the one place in a page where a program is judged.

Beside an editor, each changed program that runs is marked unasked. `check` marks the text as it
stands, whether it runs or not. Checks wait in a queue, and each gets a result of its own.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from runhere.player.document.revision import Revision
from runhere.player.page.view import Panel, View
from runhere.player.protocol import Check, Event, PageLesson, RunChanges, Tick
from runhere.player.verdicts import Judge, Verdict
from runhere.player.workspace import Workspace

REST = 50  # milliseconds between the markings of two tries, in which the program gets its frames


@dataclass(eq=False)
class Result:
    """The verdicts on one text. They are added one by one, until each try has its own."""

    revision: Revision | None  # None for a file that was refused
    listing: str
    verdicts: list[Verdict]
    asked: bool = True  # by a check, and not merely by running the program
    judging: Iterator[Verdict | None] | None = None  # the next verdict, as it is worked out

    @property
    def passed(self) -> int:
        return sum(not verdict.mismatches for verdict in self.verdicts)


class MarkingPanel(Panel):
    """Marks queued texts against the lesson's tries, one try at each tick."""

    def __init__(self, workspace: Workspace, lesson: PageLesson) -> None:
        self.workspace, self.browser, self._lesson = workspace, workspace.browser, lesson
        self._shown: Result | None = None  # the one whose verdicts the page shows
        self._queue: deque[Result] = deque()  # those that are not finished, in order
        self._results: list[Result] = []  # those that are finished, until they are taken
        self._rerun = False  # the lesson's own program is marked only when that is asked for
        self._due = 0.0

    @cached_property
    def judge(self) -> Judge:
        return Judge.of(self._lesson, self.workspace.home)

    @property
    def verdicts(self) -> list[Verdict]:
        """The verdicts that the page shows so far."""
        return self._shown.verdicts if self._shown else []

    @property
    def current(self) -> bool:
        """Whether the verdicts are of the text that is shown."""
        return bool(self._shown and self._shown.revision == self.workspace.document.revision)

    @property
    def asked(self) -> bool:
        """Whether the check that the page shows is still being marked."""
        return any(each is self._shown and each.asked for each in self._queue)

    @property
    def finished(self) -> Result | None:
        """The complete result for the text that is shown, if there is one."""
        return self._shown if self.current and self._shown not in self._queue else None

    @property
    def solved(self) -> bool:
        return bool(self.finished and self.finished.passed == len(self.verdicts))

    def check(self) -> None:
        """Mark the document's disclosed text. The page shows that only if it is the editor's."""
        document = self.workspace.document
        revision = document.disclosed
        if revision.origin.load_error and revision.source is None:
            self.workspace.restart(by_learner=False)  # which says why there is no program
        result = Result(revision, revision.text, [])
        if revision == document.revision:
            if self.current:
                result.verdicts += self.verdicts
            self._shown = result
        self._enqueue(result)

    def check_refused(self, listing: str, why: str) -> None:
        """Answer a check of a file that could not be opened: it fails every try."""
        self._enqueue(Result(None, listing, self.judge.all_failed(why)))

    def take_results(self) -> list[Result]:
        """Return the results that have been finished since the last call, in order."""
        results, self._results = self._results, []
        return results

    def _enqueue(self, result: Result) -> None:
        if not self._queue:
            self._due = self.browser.now + 4 * REST
        self._queue.append(result)

    def handle(self, event: Event) -> None:
        match event:
            case Check():
                self.workspace.document.disclose()
                self.check()
            case RunChanges():
                self._rerun = True
            case Tick() if self._queue and self.browser.now >= self._due:
                self._mark_next()

    def _mark_next(self) -> None:
        """Play only one case of one try, so that keys and frames get their turns."""
        checks, result = self.judge.checks, self._queue[0]
        revision, verdicts = result.revision, result.verdicts
        if revision and len(verdicts) < len(checks):
            result.judging = result.judging or self.judge.verdict(revision, checks[len(verdicts)])
            if not (verdict := next(result.judging)):
                self._due = self.browser.now  # the same try goes on
                return
            verdicts.append(verdict)
            result.judging = None
        if len(verdicts) == len(checks):
            self._results.append(self._queue.popleft())
        self._due = self.browser.now + REST

    def observe(self) -> None:
        self._drop_unwanted()
        workspace, revision = self.workspace, self.workspace.document.revision
        rerun, self._rerun = self._rerun, False
        if self.asked or self.current or revision != workspace.emulator.revision:
            return
        if workspace.editable and self.judge.checks:
            is_lessons = revision == Revision(workspace.home, workspace.home.source)
            self._shown = None
            if revision.origin.of_lesson and (rerun or not is_lessons):
                self._shown = Result(revision, revision.text, [], asked=False)
                self._enqueue(self._shown)

    def _drop_unwanted(self) -> None:
        """Give up a marking that nobody asked for, once the text changes or a check replaces it."""
        for result in [each for each in self._queue if not each.asked]:
            if result is not self._shown or not self.current:
                self._queue.remove(result)
                if result is self._shown:
                    self._shown = None

    def draw(self, view: View) -> None:
        if self._queue:
            view.wake_at(self._due)
