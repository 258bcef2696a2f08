"""Driving the emulator from the page's ticks."""

from runhere.player.page.view import Panel
from runhere.player.protocol import Event, Tick
from runhere.player.workspace import Workspace


class ClockPanel(Panel):
    """Runs the frames that are due at each tick, then reads the screen and the program.

    It comes first among the panels, so that the others find the machine awake.
    """

    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.emulator = workspace, workspace.emulator

    def handle(self, event: Event) -> None:
        if not isinstance(event, Tick):
            self.emulator.wake()
        elif self.workspace.state == "running":
            self.emulator.advance()

    def observe(self) -> None:
        if self.emulator.look() and self.workspace.editable:
            self.workspace.take_program()
        if self.workspace.state != "running":
            self.emulator.rest()
