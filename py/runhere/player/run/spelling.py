"""Telling someone who types P-R-I-N-T at the K cursor, once, why they get `PRINT rint`."""

from runhere.languages.basic.editing.key_notes import note
from runhere.languages.basic.lint.spelled_keywords import spelled_out
from runhere.machine.rom48 import interpreter
from runhere.messages import translate
from runhere.player.page.view import Panel, View
from runhere.player.protocol import Edit, Event, KeyDown, Tap, Touch
from runhere.player.workspace import Workspace


class SpellingPanel(Panel):
    """Shows a notice, once, when a keyword is spelled out letter by letter."""

    def __init__(self, workspace: Workspace) -> None:
        self.emulator, self._editable = workspace.emulator, workspace.editable
        self._shown_in_run: int | None = None
        self._notice = ""
        self._typing = False  # at the last event. One tick may see a key both down and up.

    def handle(self, event: Event) -> None:
        """Clear the notice once the line has gone and another key is pressed."""
        if self._notice and isinstance(event, Edit | KeyDown | Tap | Touch):
            keyboard = self.emulator.machine.keyboard
            moved_on = len(keyboard.queue) <= 1 and not self._spelled()
            self._notice = "" if moved_on or isinstance(event, Edit) else self._notice

    def observe(self) -> None:
        was_typing, self._typing = self._typing, not self.emulator.machine.keyboard.idle
        if self._shown_in_run is not None or not was_typing:
            return
        if word := self._spelled():
            self._shown_in_run = self.emulator.runs
            self._notice = translate("spelled_out", keyword=word, how=note(word))
            if self._editable:
                self._notice += f" {translate('spell_in_editor')}"

    def _spelled(self) -> str | None:
        return spelled_out(interpreter.edit_line(self.emulator.machine.memory))

    def draw(self, view: View) -> None:
        view.text(
            "spelling-notice", self._notice if self._shown_in_run == self.emulator.runs else ""
        )
