"""The errors and warnings of one assembly. A row that is repeated has each of its own told once."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from runhere.diagnostics import MAX_PROBLEMS, ListingError, Problem
from runhere.languages.assembly.assembler.sources import Sources
from runhere.languages.assembly.syntax.rows import LimitError, Row, SourceError

Found = dict[tuple[str, int, int], Problem]  # by file, row and column


class Reporter:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._errors: Found = {}
        self._warnings: Found = {}
        self._checks: list[tuple[Row, Callable[[], object]]] = []

    @property
    def warnings(self) -> tuple[Problem, ...]:
        return _in_order(self._warnings)

    def place(self, row: Row) -> Problem:
        return self._sources.problem(SourceError(row, row.start, ""))

    def warn(self, row: Row, column: int, message: str) -> None:
        if len(self._warnings) < MAX_PROBLEMS:
            self._note(self._warnings, SourceError(row, column, message))

    def error(self, error: SourceError) -> None:
        if len(self._errors) == MAX_PROBLEMS:
            error = LimitError(error.row, error.column, f"stopped after {MAX_PROBLEMS} problems")
        if isinstance(error, LimitError):
            raise ListingError([*_in_order(self._errors), self._sources.problem(error)]) from None
        self._note(self._errors, error)

    @contextmanager
    def about(self, row: Row) -> Iterator[None]:
        """Work goes on after this, unless a limit has been passed."""
        try:
            yield
        except SourceError as error:
            self.error(error)
        except RecursionError:
            message = "too many values here wait for one another: define each above its use"
            self.error(LimitError(row, row.start, message))

    def at_the_end(self, row: Row, work: Callable[[], object]) -> None:
        self._checks.append((row, work))

    def finish(self) -> None:
        """Raises ListingError if anything is wrong."""
        for row, work in self._checks:
            with self.about(row):
                work()
        if self._errors:
            raise ListingError(_in_order(self._errors))

    def _note(self, found: Found, error: SourceError) -> None:
        found.setdefault(
            (error.row.file, error.row.number, error.column), self._sources.problem(error)
        )


def _in_order(found: Found) -> tuple[Problem, ...]:
    return tuple(found[place] for place in sorted(found))
