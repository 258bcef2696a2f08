"""Whether the learner has completed the lesson. It is the course's script that remembers."""

from runhere.player.document.origins import Origin
from runhere.player.document.revision import Revision
from runhere.player.marking import MarkingPanel
from runhere.player.page.view import Panel, View
from runhere.player.protocol import Check, Event
from runhere.player.workspace import Workspace


def _is_learners(origin: Origin) -> bool:
    """Whether a document is the learner's work on the lesson as it now is."""
    return origin.of_lesson and not origin.is_borrowed and origin.kind != "earlier"


class CompletionPanel(Panel):
    """Flags the lesson as completed once its program has run or its exercise is solved."""

    def __init__(self, workspace: Workspace, marking: MarkingPanel, is_exercise: bool) -> None:
        self.workspace, self.marking, self._is_exercise = workspace, marking, is_exercise
        self.completed = False
        self._checked: Revision | None = None

    def handle(self, event: Event) -> None:
        if isinstance(event, Check):
            self._checked = self.workspace.document.revision

    def observe(self) -> None:
        self.completed = self.completed or (
            self._solved() if self._is_exercise else self._has_run()
        )

    def _solved(self) -> bool:
        """Whether the learner solved it, in a text that they have changed or checked."""
        document = self.workspace.document
        claimed = document.changed or self._checked == document.revision
        return self.marking.solved and _is_learners(document.origin) and claimed

    def _has_run(self) -> bool:
        running = self.workspace.emulator.revision
        return bool(running and _is_learners(running.origin) and running.build.loadable)

    def draw(self, view: View) -> None:
        view.flag("player", "completed", self.completed)
