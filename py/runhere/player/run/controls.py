"""The player's own buttons, its state, and its notices about the run."""

from runhere.languages.run_notes import is_stalled, notes_on
from runhere.messages import translate
from runhere.player.page.view import Panel, View
from runhere.player.protocol import Event, FastForward, Pause, Reset, Resume, Run, TakeOver
from runhere.player.workspace import Workspace


class ControlsPanel(Panel):
    """Handles Run, Reset, Pause and Fast-forward, and shows the player's state and notices."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.emulator = workspace, workspace.emulator

    def handle(self, event: Event) -> None:
        match event:
            case Run() | Reset():
                self.workspace.restart()
            case Resume():
                self.workspace.resume()
            case TakeOver():
                self.workspace.take_over(event)
            case Pause() if self.emulator.paused:
                self.workspace.resume()
                self.workspace.browser.announce(translate("screen_resumed"))
            case Pause():
                self.emulator.pause()
                self.workspace.browser.announce(translate("screen_paused"))
            case FastForward():
                self.emulator.set_fast(fast := not self.emulator.fast)
                self.workspace.browser.announce(translate("fast_on" if fast else "fast_off"))

    def draw(self, view: View) -> None:
        workspace, emulator, origin = self.workspace, self.emulator, self.workspace.document.origin
        # At first it is the page that knows whether it has been pressed.
        if workspace.state != "ready" or view.touched("player", "@data-state"):
            view.set("player", "@data-state", workspace.state)
        view.flag("player", "foreign", not origin.of_lesson)
        view.text(
            "program-name", translate("program_unnamed") if origin.kind == "blank" else origin.name
        )
        view.text("pause-label", translate("resume" if emulator.paused else "pause"))
        view.flag("pause", "paused", emulator.paused)
        view.aria("fast", "pressed", emulator.fast)
        view.text("stale-notice", self._stale_notice())
        view.text("tape-notice", self._tape_notice())
        view.text("typing-notice", emulator.input.refusal)

    def _stale_notice(self) -> str:
        if not self.workspace.out_of_date:
            return ""
        if not self.workspace.would_not_run:
            return translate("run_out_of_date")
        return translate("run_is_older" if self.emulator.loaded.lines else "run_is_nothing")

    def _tape_notice(self) -> str:
        machine, deck = self.emulator.machine, self.emulator.machine.deck
        if deck.playing:
            return translate("tape_playing", block=deck.position + 1, blocks=len(deck.blocks))
        if machine.out_of_tape:
            return " ".join([translate("tape_ended"), *self.emulator.notes])
        revision = self.emulator.revision
        notes = notes_on(machine, revision and revision.build.loadable, with_ending=False)
        advice = [translate("note_pause")] if notes and is_stalled(machine) else []
        return " ".join([*self.emulator.notes, *notes, *advice])
