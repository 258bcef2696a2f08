"""Giving the emulator its time, and having it look at what came of that."""

from runhere.player.protocol import Event, Tick
from runhere.player.view import Panel
from runhere.player.workspace import Workspace


class Clock(Panel):
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.emulator = workspace, workspace.emulator

    def handle(self, event: Event) -> None:
        if isinstance(event, Tick) and self.workspace.state == "running":
            self.emulator.advance()

    def observe(self) -> None:
        if self.emulator.look() and self.workspace.editable:
            self.workspace.take_program()
        if self.workspace.state != "running":
            self.emulator.rest()
