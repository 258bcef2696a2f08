"""A lesson's tries on its page: played to be watched, and with their marks."""

from contextlib import suppress

from runhere.errors import RunHereError
from runhere.grading import calls
from runhere.grading.cases import case_of, first_case
from runhere.grading.machine_code import label_mismatches, names_in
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
        self.tries, self._checks = marking.judge.tries, marking.judge.checks

    def handle(self, event: Event) -> None:
        if isinstance(event, PlayTry):
            self._play(self._case(event.number))

    def _case(self, number: int) -> Try:
        """A try that varies is played with the values that it last failed with."""
        attempt, verdicts = self.tries[number], self.marking.verdicts
        values = verdicts[number].values if number < len(verdicts) else {}
        return case_of(attempt, values) if values else first_case(attempt)

    def _play(self, attempt: Try) -> None:
        workspace, emulator = self.workspace, self.workspace.emulator
        if not workspace.run_from_start(attempt.seed):
            if not emulator.runs:
                workspace.restart()
            return
        program = workspace.document.revision.from_start.build.loadable
        names = names_in(program)
        if program and not any(label_mismatches(names, attempt)):
            with suppress(RunHereError):  # which its verdict reports
                calls.begin(emulator.machine, program, attempt)
        emulator.play(
            attempt.keys_for(names), queue=attempt.queue, poke=resolved(attempt.poke, names)
        )
        workspace.browser.ask(Focus("screen"))

    def draw(self, view: View) -> None:
        if not self._checks:
            return
        verdicts = self.marking.verdicts if self.marking.current else []
        for number in range(len(self._checks)):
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
            return self._totals([not each.mismatches for each in marking.finished.verdicts])
        if marking.verdicts and not marking.current:
            return translate("marks_check_again" if self._is_exercise else "marks_out_of_date")
        return ""

    def _totals(self, passes: list[bool]) -> str:
        """Rules are counted apart, since a program that does nothing keeps most of them."""
        tries, rules = passes[: len(self.tries)], passes[len(self.tries) :]
        totals = []
        if tries:
            totals.append(translate("marks_total", passed=sum(tries), total=len(tries)))
        if rules:
            totals.append(translate("marks_rules", kept=sum(rules), total=len(rules)))
        return " ".join(totals)
