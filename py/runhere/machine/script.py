"""Typing on behalf of a script, which is in no hurry and wants every key to count."""

from collections.abc import Callable, Iterable

from runhere.hardware.keyboard.key_state import LIVE_PATIENCE
from runhere.hardware.keyboard.presses import Press
from runhere.machine.key_text import presses
from runhere.machine.machine import WAIT_LIMIT, Machine


def type_text(machine: Machine, text: str) -> bool:
    """Run until the last key is up. False if a minute passed unread, and the rest was dropped."""
    return type_presses(machine, presses(text))


def type_presses(
    machine: Machine, typed: Iterable[Press], between_frames: Callable[[], None] = lambda: None
) -> bool:
    keyboard = machine.keyboard

    def done() -> bool:
        between_frames()
        return keyboard.idle

    keyboard.type(typed)
    keyboard.patience = WAIT_LIMIT
    read = machine.run_until(done)
    keyboard.patience = LIVE_PATIENCE
    if not read:
        keyboard.clear()
    return read and not keyboard.bypassed
