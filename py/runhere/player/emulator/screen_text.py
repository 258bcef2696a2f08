"""The screen's text, read now and then, and the moments at which it settles."""

from runhere.machine.machine import Machine
from runhere.machine.screen import Screen

LOOK_EVERY = 4  # frames
SETTLED = 100  # frames without a change, for a program that is not waiting


class ScreenText:
    """Follows the text on the screen, and counts each time that it stops changing."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self.text = ""
        self.looks = self.settlings = 0  # counted, so that panels can tell when either has happened
        self.answered = False  # it last settled because a key had made the program print, and wait
        self._looked_at: int | None = None  # the frame, in this run
        self._changed_at: int | None = None  # unless it has settled since
        self._keyed = self._printed = False  # since the program last waited

    @property
    def is_current(self) -> bool:
        """Whether the screen has been read since the last frame."""
        return self._looked_at == self._machine.frames

    def begin(self) -> None:
        """Start afresh for a new run."""
        self._looked_at, self._keyed, self._printed = None, False, False

    def after_frame(self) -> None:
        """Note any printing after a key, since a repeated message changes no text."""
        if self._keyed and not self._printed:
            self._printed = self._machine.printed

    def look(self, *, at_once: bool) -> None:
        """Read the screen if that is due, or `at_once`, and note whether it has settled."""
        machine, last = self._machine, self._looked_at
        self._keyed = self._keyed or not machine.keyboard.idle
        if last is not None and 0 <= machine.frames - last < LOOK_EVERY and not at_once:
            return
        self._looked_at, self.looks, text = machine.frames, self.looks + 1, Screen(machine).text
        waiting = machine.waiting
        answered = waiting and self._printed
        if waiting:
            self._keyed = self._printed = False
        if text != self.text or last is None or answered:
            self.text, self._changed_at = text, machine.frames
        if self._changed_at is None:
            return
        if waiting or machine.frames - self._changed_at >= SETTLED:
            self._changed_at, self.settlings, self.answered = None, self.settlings + 1, answered
