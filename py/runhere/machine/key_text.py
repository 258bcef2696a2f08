"""Text as key presses. `{ENTER}` names a key, `{SYMBOL+P}` a chord, and `{{` is a brace.

`{WAIT 50}` lets 50 frames pass, and `{HOLD p 25}` keeps a key down for 25. `{POKE 40000 1}`
writes a byte when its turn comes.
"""

import re
from collections.abc import Callable

from runhere.errors import RunHereError
from runhere.hardware.keyboard.legends import chords
from runhere.hardware.keyboard.presses import NAMED, Chord, Poke, Press, Timed
from runhere.hardware.ula import ROM_END

MAX_TYPED = 20_000  # characters at one go
MAX_FRAMES = 100_000  # of waits and holds at one go: over half an hour
LAST_ADDRESS = 0xFFFF

_PIECE = re.compile(r"\{\{|\{[^{}]{0,40}\}|\r\n?|.", re.DOTALL)
_TIMED = re.compile(r"\{\s*(WAIT|HOLD)", re.I)
_WAIT = re.compile(r"\{\s*WAIT\s+()([0-9]+)\s*\}", re.I)
_HOLD = re.compile(r"\{\s*HOLD\s+(\S.*?)\s+([0-9]+)\s*\}", re.I)
_POKES = re.compile(r"\{\s*POKE", re.I)
_NUMBER = r"[0-9]+|0x[0-9a-f]+"
_POKE = re.compile(
    rf"\{{\s*POKE\s+(?:({_NUMBER})|([a-z_?@.][\w?@.]*))[\s,]+({_NUMBER})\s*\}}", re.I | re.A
)


def split_keys(text: str) -> list[str]:
    """The text cut into single keys and characters, each still as it was written."""
    if len(text) > MAX_TYPED:
        raise RunHereError(f"{len(text):,} characters are too many to type: {MAX_TYPED:,} at most")
    return _PIECE.findall(text)


def presses(text: str) -> list[Press]:
    """Parse text as the key presses that type it. An error names the character at fault."""
    found: list[Press] = []
    place, frames = 1, 0
    for piece in split_keys(text):
        try:
            if _TIMED.match(piece):
                timed = _timed(piece, MAX_FRAMES - frames)
                found.append(timed)
                frames += timed.frames
            elif _POKES.match(piece):
                found.append(_poke(piece))
            else:
                found += _presses(piece)
        except RunHereError as error:
            raise RunHereError(f"cannot type character {place}: {error}") from None
        place += len(piece)
    return found


def button_presses(text: str) -> list[Press]:
    """Like `presses`, for keys that a learner is to press, which cannot poke."""
    if any(map(_POKES.match, split_keys(text))):
        raise RunHereError("a POKE is not a key to press: put it in a try's keys")
    return presses(text)


def poked_labels(text: str) -> list[str]:
    """The labels that a text's pokes give in place of addresses."""
    return [match[2] for match in map(_POKE.fullmatch, split_keys(text)) if match and match[2]]


def with_addresses(text: str, address_of: Callable[[str], int | None]) -> str:
    """The text with each poke's label made an address. One that is not in RAM loses its poke."""

    def resolved(piece: str) -> str:
        if not ((match := _POKE.fullmatch(piece)) and match[2]):
            return piece
        address = address_of(match[2]) or 0
        return (
            f"{{POKE {address} {_number(match[3])}}}" if ROM_END <= address <= LAST_ADDRESS else ""
        )

    return "".join(map(resolved, split_keys(text)))


def escape_braces(text: str) -> str:
    """Escape text so that `presses` takes each brace as a character to type."""
    return text.replace("{", "{{")


def _presses(piece: str) -> tuple[Chord, ...]:
    if piece == "{":
        raise RunHereError("a { begins a key's name, such as {ENTER}; write {{ for a brace")
    if piece[0] == "{" and piece != "{{":
        return (_named(piece[1:-1]),)
    found = chords("\n" if piece[0] == "\r" else piece[0])
    if found is None:
        raise RunHereError(f"the Spectrum has no {piece!r}")
    return found


def _named(chord: str) -> Chord:
    names = [name.strip().upper() for name in chord.split("+")]
    if not all(name in NAMED for name in names):
        known = ", ".join(name for name in NAMED if len(name) > 1)
        raise RunHereError(f"no key is called {{{chord}}}; there are letters, digits and {known}")
    return tuple(key for name in names for key in NAMED[name])


def _number(digits: str) -> int:
    return int(digits, 16 if "x" in digits.lower() else 10)


def _poke(piece: str) -> Poke:
    if not (match := _POKE.fullmatch(piece)):
        raise RunHereError(f"{piece} must be written like {{POKE 40000 1}}: an address and a byte")
    if match[2]:
        raise RunHereError(f"{match[2]} is not an address: only a lesson's try can poke a label")
    address, value = _number(match[1]), _number(match[3])
    if address < ROM_END:
        raise RunHereError(f"{address} is in the ROM, which cannot change: RAM begins at {ROM_END}")
    if address > LAST_ADDRESS:
        raise RunHereError(f"{address} is past the last address, which is {LAST_ADDRESS}")
    if value > 0xFF:
        raise RunHereError(f"{value} is not a byte, from 0 to 255")
    return Poke(address, value)


def _timed(piece: str, frames_left: int) -> Timed:
    match = _WAIT.fullmatch(piece) or _HOLD.fullmatch(piece)
    if not match or not int(match[2]):
        forms = "{WAIT 50} or {HOLD p 25}, with a number of frames from 1 up"
        raise RunHereError(f"{piece} must be written like {forms}")
    key, frames = match[1], int(match[2])
    if frames > frames_left:
        raise RunHereError(f"waits and holds may come to {MAX_FRAMES:,} frames at most")
    if len(key) != 1 or key.upper() in NAMED:
        return Timed(_named(key) if key else (), frames)
    chord, *more = _presses(key)
    if more:
        raise RunHereError(f"{key!r} takes several presses, so it cannot be held")
    return Timed(chord, frames)
