"""Messages from and to the page that embeds the player. The script lets in only its sender and
version, since it must know whether to start Python; whatever else is malformed is ignored here.
It also answers `retry`, and tells of the errors that leave no Python to do so.
"""

from runhere.player.marking import Marking, Result
from runhere.player.opening import open_file
from runhere.player.protocol import Event, HostMessage, Post, TakeOver
from runhere.player.view import Panel
from runhere.player.workspace import Fault, Workspace
from runhere.problems import ListingError


class Host(Panel):
    def __init__(self, workspace: Workspace, marking: Marking) -> None:
        self.workspace, self.emulator, self.marking = workspace, workspace.emulator, marking
        self._looks = 0
        self._result: Result | None = None
        self._fault: Fault | None = None
        self._posted: object = None

    def handle(self, event: Event) -> None:
        if isinstance(event, TakeOver):
            self._posted = event.posted
        if not isinstance(event, HostMessage):
            return
        match event.message:
            case {"type": "run"}:
                self.workspace.resume()
            case {"type": "reset"}:
                self.workspace.restart()
            case {"type": "pause"}:
                self.emulator.pause()
            case {"type": "check"}:
                self.marking.check()
            case {"type": "type", "text": str(text)}:
                self.emulator.input.type(text)
            case {"type": "load", **fields}:
                source, name = fields.get("text"), fields.get("name", "program")
                data = source.encode(errors="replace") if isinstance(source, str) else event.data
                if data is not None and isinstance(name, str):
                    open_file(self.workspace, data, name, from_host=True)
                    self._post_mistakes()

    def _post_mistakes(self) -> None:
        """Beside an editor, a listing with mistakes is opened to be mended, and is no fault."""
        if self.workspace.would_not_run and not self.workspace.fault:
            errors = self.workspace.document.revision.build.errors
            self._post({"type": "error", "cause": str(ListingError(errors))})

    def observe(self) -> None:
        self._post_screen()
        self._post_result()
        self._post_error()

    def _post_result(self) -> None:
        result = self.marking.result
        if not result or result is self._result:
            return
        self._result = result
        tries = [
            {"name": each.name, "verdict": "fail" if each.faults else "pass", "why": each.why}
            for each in result.verdicts
        ]
        marks = {"tries": tries, "passed": result.passed, "total": len(tries)}
        self._post({"type": "result", **marks, "listing": result.revision.text})

    def _post_error(self) -> None:
        fault = self.workspace.fault
        if fault and fault is not self._fault:
            self._post({"type": "error", "cause": f"{fault.news} {fault.detail}".strip()})
        self._fault = fault

    def _post_screen(self) -> None:
        screen, machine = self.emulator.screen, self.emulator.machine
        if self._looks == screen.looks:
            return
        self._looks, report = screen.looks, machine.report and str(machine.report)
        message: dict[str, object] = {
            "type": "screen",
            "text": screen.text,
            "waiting": machine.waiting,
            "report": report,
        }
        if message != self._posted:
            self._posted = message
            self._post(message)

    def _post(self, message: dict[str, object]) -> None:
        self.workspace.browser.ask(Post(message))
