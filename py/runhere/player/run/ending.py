"""What is said and offered beside the picture once the program has stopped."""

from typing import NamedTuple

from runhere.machine.rom48 import interpreter
from runhere.machine.rom48.reports import Report, explain
from runhere.messages import translate
from runhere.player.page.view import Panel, View
from runhere.player.protocol import Continue, Event, Focus, PlayAgain
from runhere.player.workspace import Workspace

OK, STOP, BREAK = "0", "9", "L"
# After STOP, too, the ROM would CONTINUE; but as a rule into lines that were never meant to follow.
INTERRUPTIONS = (BREAK, "D", "H")
BREAK_FRAMES = 2  # ahead of its report, in which the program may have read BREAK as a key


class LastRunning(NamedTuple):
    """When a program was last seen running, so that Continue can go back to then."""

    run: int
    frame: int  # the last in which the program was seen to be running
    contents: bytes = b""  # its lines and variables, once it has stopped


def can_continue(report: Report) -> bool:
    """Whether a report is of an interruption in a line, which CONTINUE can resume."""
    return report.code in INTERRUPTIONS and report.line > 0


def is_commands_ok(report: Report) -> bool:
    """Whether a report is the "0 OK" of a direct command, and not of a program."""
    return report.code == OK and not report.line


def headline(report: Report) -> str:
    """A short sentence on how the program ended."""
    if can_continue(report):
        return translate("ending_interrupted")
    if report.code == OK:
        return translate("ending_finished")
    if report.code in (STOP, *INTERRUPTIONS):
        return translate("ending_stopped")
    if report.line:
        return translate("ending_error", line=report.line)
    return translate("ending_command_error")


def explanation(report: Report) -> str:
    """The explanation of an error report, or "" for a report that is no error."""
    return "" if report.code in (OK, STOP, *INTERRUPTIONS) else explain(report)


class EndingPanel(Panel):
    """Says how the program ended, and offers to continue it or play it again."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.emulator = workspace, workspace.emulator
        self.machine = workspace.emulator.machine
        self._stop = LastRunning(0, 0)
        self._announced: object = None
        self._last: dict[int, Report] = {}  # by its run: the last that was not a mere command's

    @property
    def _report(self) -> Report | None:
        """The report that ended the program. A later command's "0 OK" does not replace it."""
        report = self.machine.report
        if report and is_commands_ok(report):
            report = self._last.get(self.emulator.runs, report)
        if not (report and self.emulator.runs) or self.workspace.failure or self.emulator.ending:
            return None
        return report if self.emulator.program.lines or explanation(report) else None

    def message(self) -> str:
        """The headline and explanation as one text, or "" if the program has not ended."""
        return " ".join(self._sentences()).strip()

    def _sentences(self) -> tuple[str, ...]:
        """A headline and an explanation, or nothing."""
        if (ending := self.emulator.ending) and not self.workspace.failure:
            return ending.headline, ending.explanation
        return (headline(report), explanation(report)) if (report := self._report) else ()

    def handle(self, event: Event) -> None:
        match event:
            case PlayAgain():
                self.workspace.restart()
            case Continue() if (report := self._report) and can_continue(report):
                self._continue(report)
            case _:
                return
        self.workspace.browser.ask(Focus("screen"))

    def _continue(self, report: Report) -> None:
        """Resume after an interruption. Rewinding repairs the screen, but must lose no work."""
        emulator, machine, stop = self.emulator, self.machine, self._stop
        untouched = (stop.run, stop.contents) == (emulator.runs, self._contents())
        remembered = emulator.history.frames[0] <= stop.frame <= machine.frames
        if report.code == BREAK and report == machine.report and untouched and remembered:
            emulator.play_on_from(stop.frame - BREAK_FRAMES)
            return
        emulator.resume()
        if machine.keyboard.idle:  # or else this is a second press
            typed = len(interpreter.edit_line(machine.memory).partition(b"\r")[0])
            emulator.input.type("{RIGHT}" * typed + "{DELETE}" * typed + "c\n")

    def _contents(self) -> bytes:
        memory = self.machine.memory
        return interpreter.program(memory).to_bytes() + interpreter.variables_area(memory)

    def observe(self) -> None:
        if self.emulator.history.in_past:
            return
        ending, announced = self.emulator.ending, self._announced
        self._announced = self.emulator.runs, ending
        if ending and not ending.in_basic and announced != self._announced:
            self.workspace.browser.announce(self.message())  # or else it follows BASIC's report
        if (report := self.machine.report) and not is_commands_ok(report):
            self._last = {self.emulator.runs: report}
        if not report:
            self._stop = LastRunning(self.emulator.runs, self.machine.frames)
        elif not self._stop.contents:
            self._stop = self._stop._replace(contents=self._contents())

    def draw(self, view: View) -> None:
        report, sentences = self._report, self._sentences()
        view.show("ending", sentences)
        if sentences:
            continues = report and can_continue(report)
            view.text("ending-headline", sentences[0])
            view.text("ending-explanation", sentences[1])
            view.show("continue", continues)
            view.set("play-again", "className", "" if continues else "primary")
            view.show("play-again", self.emulator.program.lines)
