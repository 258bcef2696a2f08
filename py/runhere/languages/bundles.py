"""A program of several files as one text, so that it is undone, kept and shared as any text is.

The main file comes first. Each other begins with a row of U+001C, which no source can have there,
and then `; file PATH`, or `; bytes PATH` for one that follows in Base64.
"""

import re
from binascii import Error, a2b_base64, b2a_base64
from collections.abc import Mapping

from runhere.errors import RunHereError
from runhere.rows import Find

MAIN, MARK = "", "\x1c"

Contents = Mapping[str, str | bytes]  # by their paths from the main file's folder

_HEADING = re.compile(f"\n{MARK}; (file|bytes) (.+)\n")


def is_bundle(text: str) -> bool:
    """Whether a text holds more than its main file."""
    return MARK in text and bool(_HEADING.search(text))


def bundled(files: Contents) -> str:
    """Some files as one text. A main file alone is its own text."""
    parts = [str(files[MAIN])]
    for path, content in files.items():
        if isinstance(content, bytes):
            parts += f"{MARK}; bytes {path}", b2a_base64(content, newline=False).decode()
        elif path != MAIN:
            parts += f"{MARK}; file {path}", content
    return "\n".join(parts)


def texts_in(text: str) -> dict[str, str]:
    """The main file of a bundle, and its other files of source."""
    return {path: part for kind, path, part in _parts(text) if kind == "file"}


def with_file(text: str, path: str, content: str | None) -> str:
    """A bundle with one file of source changed, added or, for None, taken out, in any case."""
    kept = (each for each in _parts(text) if each[1] == path or each[1].lower() != path.lower())
    parts = {name: (kind, part) for kind, name, part in kept}
    parts[path] = "file", content or ""
    if content is None:
        del parts[path]
    rest = (f"\n{MARK}; {kind} {name}\n{part}" for name, (kind, part) in parts.items() if name)
    return parts[MAIN][1] + "".join(rest)


def opened(text: str, find: Find) -> tuple[str, Find]:
    """A bundle's main file, and a `Find` that looks among its other files first, in any case."""
    (_, _, main), *others = _parts(text)
    by_letters = {path.lower(): (kind, part) for kind, path, part in others}

    def find_within(path: str) -> bytes | None:
        match by_letters.get(path.lower()):
            case "file", part:
                return part.encode(errors="replace")
            case _, part:
                try:
                    return a2b_base64(part.encode(errors="replace"))
                except Error:
                    raise RunHereError(f"the copy of {path} is damaged") from None
        return find(path)

    return main, find_within


def _parts(text: str) -> list[tuple[str, str, str]]:
    main, *rest = _HEADING.split(text) if MARK in text else [text]
    return [("file", MAIN, main), *zip(rest[::3], rest[1::3], rest[2::3], strict=True)]
