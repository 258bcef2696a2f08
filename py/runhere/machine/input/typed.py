"""Text as key presses. `{ENTER}` names a key, `{SYMBOL+P}` a chord, and `{{` is a brace."""

import re

from runhere.basic.keys import KEYS, chords
from runhere.errors import RunHereError

Chord = tuple[str, ...]

MAX_TYPED = 20_000  # characters at one go

_KEYS = [key for row in KEYS for key in row]
NAMED: dict[str, Chord] = {key.name: (key.name,) for key in _KEYS} | {
    key.caps: ("CAPS", key.name) for key in _KEYS if key.caps
}
BREAK = NAMED["BREAK"]
_PIECE = re.compile(r"\{\{|\{[^{}]{0,40}\}|\r\n?|.", re.DOTALL)


def pieces(text: str) -> list[str]:
    """The text cut into single keys and characters, each still as it was written."""
    if len(text) > MAX_TYPED:
        raise RunHereError(f"{len(text):,} characters are too many to type: {MAX_TYPED:,} at most")
    return _PIECE.findall(text)


def presses(text: str) -> list[Chord]:
    found: list[Chord] = []
    place = 1
    for piece in pieces(text):
        try:
            found += _presses(piece)
        except RunHereError as error:
            raise RunHereError(f"cannot type character {place}: {error}") from None
        place += len(piece)
    return found


def literal(text: str) -> str:
    """Text in which a brace means itself."""
    return text.replace("{", "{{")


def _presses(piece: str) -> tuple[Chord, ...]:
    if piece == "{":
        raise RunHereError("a { begins a key's name, such as {ENTER}; write {{ for a brace")
    if piece[0] == "{" and piece != "{{":
        names = [name.strip().upper() for name in piece[1:-1].split("+")]
        if not all(name in NAMED for name in names):
            known = ", ".join(name for name in NAMED if len(name) > 1)
            raise RunHereError(f"no key is called {piece}; there are letters, digits and {known}")
        return (tuple(key for name in names for key in NAMED[name]),)
    found = chords("\n" if piece[0] == "\r" else piece[0])
    if found is None:
        raise RunHereError(f"the Spectrum has no {piece!r}")
    return found
