"""The attributes of a `<run-here>` element, as the page and `runhere embed` both read them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from runhere.errors import RunHereError
from runhere.languages.file_names import ASSEMBLY
from runhere.machine.key_text import button_presses, presses
from runhere.player.pad import CONTROLS, JOYSTICK, NOT_ONE_KEY, is_one_key
from runhere.text import has_instruction

SNIPPET = "snippet"  # the name of a code block's program, before its extension
MOST_BUTTONS = 40
# Each language's extension, by the names that highlighters know it by
LANGUAGES = {
    **dict.fromkeys(("basic", "bas", "zxbasic", "zx-basic", "qbasic", "sinclair"), ".bas"),
    **dict.fromkeys(("asm", "z80", "assembly", "nasm", "x86asm", "pasmo", "sjasmplus"), ASSEMBLY),
}
LANGUAGE_NAMES = {".bas": "basic", ASSEMBLY: "asm"}  # as the attribute writes them

_CLASS_PREFIX = re.compile("^(language|lang|highlight)-")
_NUMBERED_ROW = re.compile(r"^\s*[0-9]+\s*[A-Za-z]{2}", re.M)
_CONTROL = re.compile(r"(\w+)\s*=\s*(\{[^{}]*\}|\S)(?:[\s,;]+|$)")


class Keys(NamedTuple):
    """What an element says about its program's keys."""

    buttons: str = ""  # as typed text
    pad: dict[str, str] = {}  # noqa: RUF012 (each control's key, likewise; it is never changed)
    at_start: str = ""  # what is typed when the program starts


def read_keys(buttons: str, pad: str, keys: str) -> Keys:
    """Read the three attributes of those names. An error names the one at fault."""
    if len(_typed("buttons", buttons)) > MOST_BUTTONS:
        raise RunHereError(f"buttons has more than {MOST_BUTTONS} keys")
    _typed("keys", keys)
    return Keys(buttons, _read_pad(pad.strip()), keys)


def snippet_name(text: str, language: str = "", classes: Iterable[str] = ()) -> str:
    """A file's name for a code block, whose extension gives its language.

    That comes from the attribute, or else from the first class that names one, or else the text.
    """
    if language := language.strip().lower():
        if language not in LANGUAGES:
            raise RunHereError(f'language must be "basic" or "asm", and not "{language[:40]}"')
        return SNIPPET + LANGUAGES[language]
    for name in classes:
        if extension := LANGUAGES.get(_CLASS_PREFIX.sub("", name.lower())):
            return SNIPPET + extension
    is_assembly = has_instruction(text) and not _NUMBERED_ROW.search(text)
    return SNIPPET + (ASSEMBLY if is_assembly else ".bas")


def _typed(attribute: str, text: str) -> list[object]:
    try:
        return [*(presses if attribute == "keys" else button_presses)(text)]
    except RunHereError as error:
        raise RunHereError(f"{attribute} has a fault: {error}") from None


def _read_pad(text: str) -> dict[str, str]:
    if text.lower() == "joystick":
        return JOYSTICK
    if _CONTROL.sub("", text):
        raise RunHereError('pad must be "joystick", or keys such as "left=o right=p fire={SPACE}"')
    pad = {name.lower(): key for name, key in _CONTROL.findall(text)}
    for name, key in pad.items():
        if name not in CONTROLS:
            known = ", ".join(CONTROLS)
            raise RunHereError(f'pad has no control called "{name[:40]}"; there are {known}')
        _typed(f"pad's {name}", key)
        if not is_one_key(key):
            raise RunHereError(f"pad's {name} {NOT_ONE_KEY}")
    return pad
