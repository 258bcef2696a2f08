"""A lesson's tries on its page: played to be watched, and with their marks."""

from runhere.grading.machine_code import names_in
from runhere.grading.model import Try, resolved
from runhere.messages import translate
from runhere.player.marking import MarkingPanel
from runhere.player.page.view import Panel, View
from runhere.player.protocol import Event, Focus, PlayTry
from runhere.player.workspace import Workspace


class TriesPanel(Panel):
    """Plays a try when its button is pressed, and shows each try's mark."""

    def __init__(self, workspace: Workspace, marking: MarkingPanel, is_exercise: bool) -> None:
        self.workspace, self.marking, self._is_exercise = workspace, marking, is_exercise
        self.tries = marking.judge.tries

    def handle(self, event: Event) -> None:
        if isinstance(event, PlayTry):
            self._play(self.tries[event.number])

    def _play(self, attempt: Try) -> None:
        if self.workspace.run_from_start(attempt.seed):
            program = self.workspace.document.revision.from_start.build.loadable
            names = names_in(program)
            keys, poke = attempt.keys_for(names), resolved(attempt.poke, names)
            self.workspace.emulator.play(keys, queue=attempt.queue, poke=poke)
            self.workspace.browser.ask(Focus("screen"))
        elif not self.workspace.emulator.runs:
            self.workspace.restart()

    def draw(self, view: View) -> None:
        if not self.tries:
            return
        verdicts = self.marking.verdicts if self.marking.current else []
        for number in range(len(self.tries)):
            mark, label = None, ""
            if number < len(verdicts):
                why = verdicts[number].why
                mark = "fail" if why else "pass"
                label = translate("mark_fail", why=why) if why else translate("mark_pass")
            view.set(f"try-{number}", "@data-mark", mark)
            view.text(f"try-{number}", label)
        view.text("marks", self._summary())

    def _summary(self) -> str:
        marking = self.marking
        if marking.asked:
            return translate("marks_checking")
        if marking.finished:
            return translate("marks_total", passed=marking.finished.passed, total=len(self.tries))
        if marking.verdicts and not marking.current:
            return translate("marks_check_again" if self._is_exercise else "marks_out_of_date")
        return ""
