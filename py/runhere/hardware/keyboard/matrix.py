"""Where each key is in the ULA's matrix.

A set of keys has a half-row in each of eight bytes. That is too wide for the compiled subset, so
there it is two integers: the keyboard's `left` side and its `right`.
"""

from collections.abc import Iterable

from runhere.hardware.keyboard.legends import KEYS
from runhere.hardware.keyboard.presses import BREAK

SHIFTS = ("CAPS", "SYMBOL")
SIDE = 32  # bits
HALF_ROWS = 8

# Each half-row is wired from the keyboard's edge inwards: up the left side, then down the right.
_WIRED = [row[:5] for row in reversed(KEYS)] + [row[:4:-1] for row in KEYS]
WIRING = {
    key.name: 1 << (8 * row + bit)
    for row, keys in enumerate(_WIRED)
    for bit, key in enumerate(keys)
}


def wired(keys: Iterable[str]) -> int:
    """Return the named keys as one integer, with a byte for each half-row."""
    return sum({WIRING[key] for key in keys})


def sides(keys: Iterable[str]) -> tuple[int, int]:
    """Return the named keys as two 32-bit integers, for the keyboard's left and right sides."""
    right, left = divmod(wired(keys), 1 << SIDE)
    return left, right


LEFT_SHIFT, RIGHT_SHIFT = sides(SHIFTS)
LEFT_BREAK, RIGHT_BREAK = sides(BREAK)
