"""The errors and warnings that anyone finds in one listing."""

from runhere.diagnostics import MAX_PROBLEMS, ListingError, Problem
from runhere.languages.basic.listing.written_line import WrittenLine
from runhere.rows import BLANK


class Findings:
    """A problem is at an index of an entry's text, or else where that text begins."""

    def __init__(self, name: str, rows: list[str]) -> None:
        self.name = name
        self.errors: list[Problem] = []
        self._warnings: list[Problem] = []
        self._rows = rows

    @property
    def warnings(self) -> tuple[Problem, ...]:
        return (*sorted(self._warnings[:MAX_PROBLEMS]), *self._warnings[MAX_PROBLEMS:])

    def error(self, entry: WrittenLine, message: str, index: int | None = None) -> None:
        if len(self.errors) == MAX_PROBLEMS:
            raise self.stop(entry, f"stopped after {MAX_PROBLEMS} problems")
        self.errors.append(self.problem(entry, message, index))

    def warn(self, entry: WrittenLine, message: str, index: int | None = None) -> None:
        if len(self._warnings) == MAX_PROBLEMS:
            message = f"there are over {MAX_PROBLEMS} warnings, and no more are shown"
        if len(self._warnings) <= MAX_PROBLEMS:
            self._warnings.append(self.problem(entry, message, index))

    def stop(self, entry: WrittenLine, message: str) -> ListingError:
        """For an error after which there is no point in reading on."""
        return ListingError([*sorted(self.errors), self.problem(entry, message)])

    def raise_errors(self) -> None:
        if self.errors:
            raise ListingError(sorted(self.errors))

    def problem(self, entry: WrittenLine, message: str, index: int | None = None) -> Problem:
        if index is None:
            index = len(entry.text) - len(entry.text.lstrip(BLANK))
        row, column = entry.place(index)
        written = self._rows[row]
        return Problem(self.name, row + 1, min(column, len(written)) + 1, written, message)
