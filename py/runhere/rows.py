"""From a file's bytes to its rows of text, whichever editor or web page it came through."""

import re
from collections.abc import Callable

from runhere.errors import RunHereError
from runhere.text import text_of

# A file by its path from another's folder: None if there is none, or a RunHereError.
Find = Callable[[str], bytes | None]

MAX_SOURCE = 500_000  # bytes or characters; a full Spectrum lists in about a tenth of that
MAX_ROWS = 50_000

# One character for one, so that columns stay true.
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("“”„‟″", '"')
    | dict.fromkeys("‘’‚‛′", "'")
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u200a\u202f\u3000\f", " ")
    | dict.fromkeys("\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\x1a", "\xad")
)
INVISIBLE = "\xad"  # what `plain` makes of every character that takes no room
BLANK = " \t" + INVISIBLE


def find_nothing(_name: str) -> None:
    """The `Find` for a source that has no other files beside it."""


def read_rows(source: bytes | str, name: str) -> list[str]:
    """A source's rows, decoded if need be. Raises RunHereError if it is too big or is not text."""
    if len(source) > MAX_SOURCE:
        raise RunHereError(f"{name} is too big for a listing: the limit is {MAX_SOURCE:,} bytes")
    text = source if isinstance(source, str) else text_of(source)
    if "\0" in text:
        raise RunHereError(f"{name} is not a listing: it holds bytes that are not text")
    rows = split_rows(text.removeprefix("\ufeff"))
    if len(rows) - (not rows[-1]) > MAX_ROWS:
        raise RunHereError(f"{name} is too long for a listing: the limit is {MAX_ROWS:,} rows")
    return rows


def split_rows(text: str) -> list[str]:
    """Split a text at any kind of line ending."""
    if text.isascii() and "\r" not in text and "\f" not in text:  # as most are, and this is quicker
        return text.split("\n")
    return re.split("\r\n?|\n|\u2028|\u2029|\f(?<=[^\r\n]\f)(?=[^\r\n])", text)  # or a page's end


def with_newlines(text: str) -> str:
    """With every kind of line ending made the one that a textarea has."""
    return "\n".join(split_rows(text))


def plain(row: str) -> str:
    """A row with a web page's quotes, dashes and spaces turned back into those that were typed."""
    return row.translate(_TYPOGRAPHY)
