"""Removes accents from REMs, which the Spectrum cannot store and the program does not need."""

import re
import unicodedata

from runhere.languages.basic.syntax.tokeniser import code_part
from runhere.rows import INVISIBLE

_SIGNS = str.maketrans("¿¡ªº«»", '?!ao""')
_LATIN = re.compile("LATIN (SMALL|CAPITAL) (?:LETTER|LIGATURE) (?:SHARP |DOTLESS )?([A-Z])")


def with_plain_comment(text: str, start: int) -> str:
    """A line with plain letters in its REM. Its statements begin at `start`.

    Each character is replaced by exactly one, so that columns stay true.
    """
    if text.isascii():
        return text
    end = start + len(code_part(text[start:].replace(INVISIBLE, " ")))
    return text[:end] + "".join(map(_plain, text[end:].translate(_SIGNS)))


def _plain(char: str) -> str:
    if unicodedata.combining(char):
        return INVISIBLE
    if letter := _LATIN.match(unicodedata.name(char, "")):
        return letter[2].lower() if letter[1] == "SMALL" else letter[2]
    return char
