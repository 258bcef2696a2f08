"""Typing on behalf of a script, which is in no hurry and wants every key to count."""

from runhere.machine.input.keyboard import LIVE_PATIENCE
from runhere.machine.input.typed import presses
from runhere.machine.machine import WAIT_LIMIT, Machine


def type_text(machine: Machine, text: str) -> bool:
    """Run until the last key is up. False if a minute passed unread, and the rest was dropped."""
    keyboard = machine.keyboard
    keyboard.type(presses(text))
    keyboard.patience = WAIT_LIMIT
    read = machine.run_until(lambda: keyboard.idle)
    keyboard.patience = LIVE_PATIENCE
    if not read:
        keyboard.clear()
    return read and not keyboard.bypassed
