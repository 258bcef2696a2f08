"""Messages from and to the page that embeds the player. The script lets in only its sender and
version, since it must know whether to start Python; whatever else is malformed is ignored here.
"""

from runhere.player.opening import open_file
from runhere.player.protocol import Event, HostMessage, Post
from runhere.player.view import Panel
from runhere.player.workspace import Workspace


class Host(Panel):
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.emulator = workspace, workspace.emulator
        self._looks = 0
        self._posted: object = None

    def handle(self, event: Event) -> None:
        if not isinstance(event, HostMessage):
            return
        match event.message:
            case {"type": "run"}:
                self.workspace.resume()
            case {"type": "reset"}:
                self.workspace.restart()
            case {"type": "pause"}:
                self.emulator.pause()
            case {"type": "type", "text": str(text)}:
                self.emulator.input.type(text)
            case {"type": "load", **fields}:
                source, name = fields.get("text"), fields.get("name", "program")
                data = source.encode(errors="replace") if isinstance(source, str) else event.data
                if data is not None and isinstance(name, str):
                    open_file(self.workspace, data, name, from_host=True)

    def observe(self) -> None:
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
            self.workspace.browser.ask(Post(message))
