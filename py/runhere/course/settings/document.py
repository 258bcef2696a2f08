"""Settings as they were written, which know where each value is, so an error can point at it."""

from pathlib import Path
from typing import Any

from runhere.diagnostics import Diagnostic

MAX_NESTING = 100  # of lists and tables, which are read by recursion

Key = tuple[str | int, ...]  # the way to a value, such as ("try", 0, "keys")
Place = tuple[int, int]  # a row and a column, from 1


class Document:
    """The `values` of a TOML file, or of a Markdown file's front matter."""

    values: dict[str, Any]

    def __init__(self, path: Path, rows: list[str]) -> None:
        self.path, self.name, self._rows = path, str(path), rows

    def at(self, key: Key, message: str) -> Diagnostic:
        """An error about a value, or about the nearest table that would hold it."""
        while key and not self.place_of(key):
            key = key[:-1]
        return self._at_place(self.place_of(key) or (1, 1), message)

    def place_of(self, key: Key) -> Place | None:
        """Where a key, a list's item or a table begins, if it was written."""
        raise NotImplementedError

    def _at_place(self, place: Place, message: str) -> Diagnostic:
        return Diagnostic(self.name, *place, self._rows[place[0] - 1], message)
