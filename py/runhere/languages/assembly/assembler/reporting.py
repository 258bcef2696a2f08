"""The diagnostics of one assembly, and the checks that wait until every label is known."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from runhere.diagnostics import Diagnostic, Diagnostics, Severity
from runhere.languages.assembly.assembler.sources import Sources
from runhere.languages.assembly.syntax.rows import LimitError, Row, SourceError


class SourceDiagnostics(Diagnostics):
    """Collects the errors and warnings of one assembly.

    A row that a macro or REPT repeats has only its first message at each column reported.
    """

    def __init__(self, sources: Sources) -> None:
        super().__init__()
        self._sources = sources
        self._places: set[tuple[Severity, str, int, int]] = set()
        self._checks: list[tuple[Row, Callable[[], object]]] = []

    def place(self, row: Row) -> Diagnostic:
        """The start of a row, with no message yet."""
        return self._sources.diagnostic(SourceError(row, row.start, ""))

    def warn(self, row: Row, column: int, message: str) -> None:
        """Add a warning at a column of a row."""
        self._add_once(SourceError(row, column, message), "warning")

    def error(self, error: SourceError) -> None:
        """Add an error. One that has passed a limit ends the assembly."""
        if isinstance(error, LimitError):
            raise self.stop(self._sources.diagnostic(error)) from None
        self._add_once(error, "error")

    @contextmanager
    def about(self, row: Row) -> Iterator[None]:
        """Go on past a SourceError in this row, unless it has passed a limit."""
        try:
            yield
        except SourceError as error:
            self.error(error)
        except RecursionError:
            message = "too many values here wait for one another: define each above its use"
            self.error(LimitError(row, row.start, message))

    def at_the_end(self, row: Row, check: Callable[[], object]) -> None:
        """Put off a check of a row until `finish`."""
        self._checks.append((row, check))

    def finish(self) -> None:
        """Run the checks that were put off, and raise DiagnosticError if anything is wrong."""
        for row, check in self._checks:
            with self.about(row):
                check()
        self.raise_errors()

    def _add_once(self, error: SourceError, severity: Severity) -> None:
        place = severity, error.row.file, error.row.number, error.column
        if place not in self._places:
            self._places.add(place)
            self.add(self._sources.diagnostic(error).saying(error.message, severity))
