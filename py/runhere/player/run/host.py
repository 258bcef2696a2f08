"""Messages from and to the page that embeds the player. The script lets in only its sender and
version, since it must know whether to start Python; a message of an unknown type is ignored here.
It also answers `retry`, and reports the errors that leave no Python to do so.

The host is never sent a saved draft. Its commands act on the document's disclosed text.
"""

from typing import NamedTuple

from runhere.diagnostics import DiagnosticError
from runhere.player.document.revision import Revision
from runhere.player.marking import MarkingPanel, Result
from runhere.player.opening import open_file
from runhere.player.page.view import Panel
from runhere.player.protocol import Check, Event, HostMessage, Post, Run, RunChanges, TakeOver
from runhere.player.workspace import StartFailure, Workspace


class Load(NamedTuple):
    """What came of the host's latest `load`."""

    revision: Revision  # the document's disclosed text afterwards
    listing: str  # as it was sent, or empty for bytes
    refusal: str  # why it was not opened, if it was not


class HostPanel(Panel):
    """Obeys the embedding page's commands, and posts it the screen, results and errors."""

    def __init__(self, workspace: Workspace, marking: MarkingPanel) -> None:
        self.workspace, self.emulator, self.marking = workspace, workspace.emulator, marking
        self._looks = 0
        self._load: Load | None = None
        self._failure: StartFailure | None = None
        self._posted: object = None

    def handle(self, event: Event) -> None:
        if isinstance(event, TakeOver):
            self._posted = event.posted
        if isinstance(event, (Check, Run, RunChanges)):
            self._load = None  # the learner has chosen the text that is shown
        if not isinstance(event, HostMessage):
            return
        match event.message:
            case {"type": "run"}:
                self.workspace.resume(by_learner=False)
            case {"type": "reset"}:
                self.workspace.restart(by_learner=False)
            case {"type": "pause"}:
                self.emulator.pause()
            case {"type": "check"}:
                self._check()
            case {"type": "type", "text": str(text)}:
                self.emulator.input.type(text)
                if refusal := self.emulator.input.refusal:
                    self._post({"type": "error", "cause": refusal})
            case {"type": "type"}:
                self._post({"type": "error", "cause": "type needs `text`, as a string"})
            case {"type": "load", **fields}:
                self._load_given(fields.get("text"), event.data, fields.get("name", "program"))

    def _load_given(self, text: object, data: bytes | None, name: object) -> None:
        if isinstance(text, str):
            data = text.encode(errors="replace")
        if data is not None and isinstance(name, str):
            self._open(data, name, text if isinstance(text, str) else "")
            return
        cause = "load needs `text`, as a string, or `bytes`, as an ArrayBuffer or Uint8Array"
        cause = cause if data is None else "the `name` in load must be a string"
        self._load = Load(self.workspace.document.disclosed, "", cause)
        self._post({"type": "error", "cause": cause})

    def _open(self, data: bytes, name: str, listing: str) -> None:
        workspace, before = self.workspace, self.workspace.document
        open_file(workspace, data, name, from_host=True)
        revision, failure = workspace.document.disclosed, workspace.failure
        refusal = failure.message if failure and workspace.document is before else ""
        self._load = Load(revision, listing, refusal)
        # Beside an editor, a listing with mistakes is opened to be fixed, and is no failure.
        if not failure and revision.build.errors:
            self._post({"type": "error", "cause": str(DiagnosticError(revision.build.errors))})

    def _check(self) -> None:
        load = self._load
        if load and load.refusal and load.revision == self.workspace.document.disclosed:
            self.marking.check_refused(load.listing, load.refusal.partition("\n")[0])
        else:
            self.marking.check()

    def observe(self) -> None:
        self._post_screen()
        for result in self.marking.take_results():
            # An unasked result after a `load` would be taken for the answer to the next `check`.
            if result.asked or not (self._load and self._load.revision == result.revision):
                self._post_result(result)
        self._post_error()

    def _post_result(self, result: Result) -> None:
        tries = [
            {"name": each.name, "verdict": "fail" if each.mismatches else "pass", "why": each.why}
            for each in result.verdicts
        ]
        marks = {"tries": tries, "passed": result.passed, "total": len(tries)}
        self._post({"type": "result", **marks, "listing": result.listing})

    def _post_error(self) -> None:
        failure = self.workspace.failure
        if failure and failure is not self._failure:
            self._post({"type": "error", "cause": f"{failure.message} {failure.detail}".strip()})
        self._failure = failure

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
