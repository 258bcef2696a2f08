"""What can be typed: keys that go down together, waits, holds and pokes."""

from typing import NamedTuple

from runhere.hardware.keyboard.legends import KEYS

Chord = tuple[str, ...]


class Timed(NamedTuple):
    """A chord that is held for a number of frames, or with no keys a wait."""

    keys: Chord  # none, for a wait
    frames: int


class Poke(NamedTuple):
    """A byte that is written to RAM when its turn comes among the keys."""

    address: int
    value: int


Press = Chord | Timed | Poke
_KEYS = [key for row in KEYS for key in row]
NAMED: dict[str, Chord] = {key.name: (key.name,) for key in _KEYS} | {
    key.caps: ("CAPS", key.name) for key in _KEYS if key.caps
}
BREAK = NAMED["BREAK"]
