"""The diagnostics of one listing, each at a place in a written line."""

from runhere.diagnostics import Diagnostic, Diagnostics
from runhere.languages.basic.listing.written_line import WrittenLine
from runhere.rows import BLANK


class ListingDiagnostics(Diagnostics):
    """Turns an index of a line's text into a row and a column. With none, the text's start."""

    def __init__(self, name: str, rows: list[str]) -> None:
        super().__init__()
        self.name, self._rows = name, rows

    def error(self, line: WrittenLine, message: str, index: int | None = None) -> None:
        self.add(self.at(line, message, index))

    def warn(self, line: WrittenLine, message: str, index: int | None = None) -> None:
        self.add(self.at(line, message, index).saying(message, "warning"))

    def at(self, line: WrittenLine, message: str, index: int | None = None) -> Diagnostic:
        """An error at that place, which is not added."""
        if index is None:
            index = len(line.text) - len(line.text.lstrip(BLANK))
        row, column = line.place(index)
        written = self._rows[row]
        return Diagnostic(self.name, row + 1, min(column, len(written)) + 1, written, message)
