"""Typing on behalf of a script, which is in no hurry and wants every key to count."""

from collections.abc import Callable, Iterable

from runhere.hardware.keyboard.key_state import LIVE_PATIENCE
from runhere.hardware.keyboard.presses import Press
from runhere.machine.key_text import presses
from runhere.machine.machine import WAIT_LIMIT, Machine


def type_text(machine: Machine, text: str) -> bool:
    """Type text, and run until the last key is up. Return False if a minute passed with no key
    read, in which case the rest was dropped."""
    return type_presses(machine, presses(text))


def type_presses(
    machine: Machine, typed: Iterable[Press], on_change: Callable[[], None] = lambda: None
) -> bool:
    """Like `type_text`, for presses that are already parsed. `on_change` is called at the start,
    and after each frame that changes `System.status`."""
    keyboard = machine.keyboard

    def done() -> bool:
        on_change()
        return keyboard.idle

    keyboard.type(typed)
    keyboard.patience = WAIT_LIMIT
    read = machine.run_until(done, batched=True)
    keyboard.patience = LIVE_PATIENCE
    if not read:
        keyboard.clear()
    return read and not keyboard.bypassed
