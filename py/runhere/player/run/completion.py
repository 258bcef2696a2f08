"""Whether the learner has completed the lesson. It is the course's script that remembers."""

from runhere.player.marking import Marking
from runhere.player.view import Panel, View
from runhere.player.workspace import Workspace


class Completion(Panel):
    def __init__(self, workspace: Workspace, marking: Marking, is_exercise: bool) -> None:
        self.workspace, self.marking, self._is_exercise = workspace, marking, is_exercise
        self.completed = False

    def observe(self) -> None:
        self.completed = self.completed or (
            self._mended() if self._is_exercise else self._has_run()
        )

    def _mended(self) -> bool:
        """By the learner: a friend's link that is merely opened is not their work."""
        document = self.workspace.document
        return self.marking.solved and document.origin.of_lesson and document.changed

    def _has_run(self) -> bool:
        running = self.workspace.emulator.revision
        return bool(running and running.origin.of_lesson and running.build.loadable)

    def draw(self, view: View) -> None:
        view.flag("player", "completed", self.completed)
