"""The player's own buttons, its state, and its notices about the run."""

from runhere.player.protocol import Event, Pause, Reset, Run
from runhere.player.view import Panel, View
from runhere.player.workspace import Workspace

OUT_OF_DATE = "Out of date: the listing has changed since this run began. Reset runs the new one."
NOT_RUN = "The changed listing has a mistake, so this is still the program from before."
NOTHING_RUN = "The listing has a mistake, so it is not running."
STARVED = "LOAD is waiting, but the tape has ended. Escape stops it."


class Controls(Panel):
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.emulator = workspace, workspace.emulator

    def handle(self, event: Event) -> None:
        match event:
            case Run() | Reset():
                self.workspace.restart()
            case Pause() if self.emulator.paused:
                self.workspace.resume()
            case Pause():
                self.emulator.pause()

    def draw(self, view: View) -> None:
        workspace, emulator, origin = self.workspace, self.emulator, self.workspace.document.origin
        # At first it is the page that knows whether it has been pressed.
        if workspace.state != "ready" or view.touched("player", "@data-state"):
            view.set("player", "@data-state", workspace.state)
        view.flag("player", "foreign", not origin.of_lesson)
        view.text("program-name", "your own" if origin.kind == "blank" else origin.name)
        view.text("pause-label", "Resume" if emulator.paused else "Pause")
        view.flag("pause", "paused", emulator.paused)
        view.text("stale-notice", self._stale_notice())
        view.text("tape-notice", self._tape_notice())
        view.text("typing-notice", emulator.input.refusal)

    def _stale_notice(self) -> str:
        if not self.workspace.out_of_date:
            return ""
        if not self.workspace.would_not_run:
            return OUT_OF_DATE
        return NOT_RUN if self.emulator.loaded.lines else NOTHING_RUN

    def _tape_notice(self) -> str:
        machine, deck = self.emulator.machine, self.emulator.machine.deck
        if deck.playing:
            return f"Playing the tape: block {deck.position + 1} of {len(deck.blocks)}."
        return STARVED if machine.starved else " ".join(self.emulator.notes)
