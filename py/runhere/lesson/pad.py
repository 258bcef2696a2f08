"""An action game's five controls, which the page's pad and a gamepad both work."""

from typing import NamedTuple


class Control(NamedTuple):
    kempston: int  # its bit on the joystick's port
    # On a standard gamepad
    buttons: tuple[int, ...]
    axis: int = 0
    sign: int = 0


CONTROLS = {
    "up": Control(8, (12,), axis=1, sign=-1),
    "left": Control(2, (14,), axis=0, sign=-1),
    "right": Control(1, (15,), axis=0, sign=1),
    "down": Control(4, (13,), axis=1, sign=1),
    "fire": Control(16, (0, 1, 2, 3)),
}
# A pad gives each control's key as typed text. These stand for the joystick, and cannot be typed.
JOYSTICK = {name: f"{{joystick {name}}}" for name in CONTROLS}
PUSHES = {JOYSTICK[name]: control.kempston for name, control in CONTROLS.items()}
