"""A lesson's tries on its page: played to be watched, and marked against a changed program."""

from typing import Any

from runhere.errors import RunHereError
from runhere.lesson.tries import Try, faults
from runhere.machine.power import spare_machine
from runhere.player.document.revision import Revision
from runhere.player.protocol import Event, Focus, PlayTry, RunChanges, Tick
from runhere.player.view import Panel, View
from runhere.player.workspace import Workspace

REST = 50  # milliseconds between the markings of two tries, in which the program gets its frames
OUT_OF_DATE = "The marks are out of date. Run your changes to mark them again."


class Tries(Panel):
    def __init__(self, workspace: Workspace, tries: list[dict[str, Any]]) -> None:
        self.workspace, self.browser = workspace, workspace.browser
        self.tries = [Try(**attempt) for attempt in tries]
        self._marked: Revision | None = None
        self._verdicts: list[str] = []  # so far: why each try fails, or nothing
        self._asked = False  # the lesson's own program is marked only when that is asked for
        self._due = 0.0

    @property
    def _marking(self) -> bool:
        unchanged = self._marked == self.workspace.document.revision
        return unchanged and len(self._verdicts) < len(self.tries)

    def handle(self, event: Event) -> None:
        match event:
            case PlayTry():
                self._play(self.tries[event.number])
            case RunChanges():
                self._asked = True
            case Tick() if self._marked and self._marking and self.browser.now >= self._due:
                self._verdicts.append(_verdict(self._marked, self.tries[len(self._verdicts)]))
                self._due = self.browser.now + REST

    def _play(self, attempt: Try) -> None:
        if self.workspace.run(attempt.seed):
            self.workspace.emulator.input.play_script(attempt.keys)
            self.browser.ask(Focus("screen"))
        elif not self.workspace.emulator.runs:
            self.workspace.restart()

    def observe(self) -> None:
        workspace, revision = self.workspace, self.workspace.document.revision
        asked, self._asked = self._asked, False
        if revision == self._marked or revision != workspace.emulator.revision:
            return
        is_lessons = revision == Revision(workspace.home, None)
        wanted = revision.origin.of_lesson and (asked or not is_lessons)
        self._marked, self._verdicts = revision if wanted else None, []
        self._due = self.browser.now + 4 * REST

    def draw(self, view: View) -> None:
        if not self.tries:
            return
        current = self._marked == self.workspace.document.revision
        verdicts = self._verdicts if current else []
        for number in range(len(self.tries)):
            mark, words = None, ""
            if number < len(verdicts):
                why = verdicts[number]
                mark, words = ("fail", f"Fail: {why}.") if why else ("pass", "Pass")
            view.set(f"try-{number}", "@data-mark", mark)
            view.text(f"try-{number}", words)
        if len(verdicts) == len(self.tries):
            view.text("marks", f"{verdicts.count('')} of {len(verdicts)} tries pass.")
        else:
            view.text("marks", OUT_OF_DATE if self._verdicts and not current else "")
        if self._marking:
            view.wake_at(self._due)


def _verdict(revision: Revision, attempt: Try) -> str:
    if not (loadable := revision.build.loadable):
        return "there is no program"
    try:
        found = faults(spare_machine(), loadable, revision.origin.name, attempt)
    except RunHereError as error:
        return str(error)
    return found[-1].message if found else ""
