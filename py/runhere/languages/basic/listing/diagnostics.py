"""The diagnostics of one listing, each at a place in a written line."""

from runhere.diagnostics import Diagnostic, Diagnostics
from runhere.languages.basic.listing.written_line import WrittenLine
from runhere.rows import BLANK


class ListingDiagnostics(Diagnostics):
    """Collects a listing's errors and warnings, each at an index in a line's text.

    With no index, a diagnostic points at the start of the text.
    """

    def __init__(self, name: str, rows: list[str]) -> None:
        super().__init__()
        self.name, self._rows = name, rows

    def error(self, line: WrittenLine, message: str, index: int | None = None) -> None:
        """Add an error at an index of a line's text."""
        self.add(self.at(line, message, index))

    def warn(self, line: WrittenLine, message: str, index: int | None = None) -> None:
        """Add a warning at an index of a line's text."""
        self.add(self.at(line, message, index).saying(message, "warning"))

    def at(self, line: WrittenLine, message: str, index: int | None = None) -> Diagnostic:
        """Make an error at an index of a line's text, without adding it."""
        if index is None:
            index = len(line.text) - len(line.text.lstrip(BLANK))
        row, column = line.place(index)
        written = self._rows[row]
        return Diagnostic(self.name, row + 1, min(column, len(written)) + 1, written, message)
