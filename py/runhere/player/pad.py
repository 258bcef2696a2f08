"""An action game's five controls, which the page's pad and a gamepad both work."""

from collections.abc import Mapping
from typing import NamedTuple

from runhere.hardware.keyboard.keyboard import is_ordinary
from runhere.hardware.keyboard.presses import Chord, Poke, Timed
from runhere.machine.key_text import presses


class Control(NamedTuple):
    """One direction, or fire, on the Kempston joystick and on a standard gamepad."""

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
CORNERS = ("up left", "up right", "down left", "down right")  # for one thumb
JOYSTICK = dict.fromkeys(CONTROLS, "")  # a pad gives each control's key, as typed text
NOT_ONE_KEY = "must be one key, and not a shift alone, BREAK, a wait or a hold"


def is_one_key(keys: str) -> bool:
    """Whether typed text will do for a control. Raises RunHereError if it cannot be typed."""
    typed = presses(keys)
    return len(typed) == 1 and is_ordinary(typed[0])


def spot(names: str) -> str:
    """The token that the page sends for a place on the pad. It is never valid typed text."""
    return f"{{pad {names}}}"


SPOTS = {spot(names): names.split() for names in (*CONTROLS, *CORNERS)}


def held_at(place: str, pad: Mapping[str, str]) -> tuple[Chord, int]:
    """The keys and joystick bits for a place on the pad. A control with no key is joystick."""
    names = SPOTS[place]
    typed = presses("".join(pad.get(name, "") for name in names))
    keys = (key for chord in typed if not isinstance(chord, Timed | Poke) for key in chord)
    return tuple(keys), sum(CONTROLS[name].kempston for name in names if not pad.get(name))
