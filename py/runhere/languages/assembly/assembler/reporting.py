"""The diagnostics of one assembly, and the checks that wait until every label is known."""

from collections.abc import Callable

from runhere.diagnostics import Diagnostic, DiagnosticError, Diagnostics, Severity
from runhere.languages.assembly.assembler.sources import Sources
from runhere.languages.assembly.syntax.errors import FatalError, SourceError
from runhere.languages.assembly.syntax.rows import Row


class CutShortError(DiagnosticError):
    """The errors of an assembly that one of them ended, so that some rows were never read."""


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
        return self._sources.diagnostic(row, row.statement.start, "")

    def warn(self, row: Row, column: int, message: str, severity: Severity = "warning") -> None:
        """Add a warning or a note at a column of a row."""
        self._add_once(row, column, message, severity)

    def error(self, row: Row, error: SourceError | RecursionError) -> None:
        """Add an error that arose in a row. A FatalError ends the assembly."""
        if isinstance(error, RecursionError):
            message = "too many values here wait for one another: define each above its use"
            error = FatalError(row.statement.start, message)
        where = error.row or row, error.column, error.message
        if isinstance(error, FatalError):
            raise self.stop(self._sources.diagnostic(*where)) from None
        self._add_once(*where, "error")

    def stop(self, last: Diagnostic) -> DiagnosticError:
        return CutShortError(super().stop(last).diagnostics)

    def at_the_end(self, row: Row, check: Callable[[], object]) -> None:
        """Put off a check of a row until `finish`."""
        self._checks.append((row, check))

    def finish(self) -> None:
        """Run the checks that were put off, and raise DiagnosticError if anything is wrong."""
        for row, check in self._checks:
            try:
                check()
            except (SourceError, RecursionError) as error:
                self.error(row, error)
        self.raise_errors()

    def _add_once(self, row: Row, column: int, message: str, severity: Severity) -> None:
        place = severity, row.file, row.number, column if row.column is None else row.column
        if place not in self._places:
            self._places.add(place)
            self.add(self._sources.diagnostic(row, column, "").saying(message, severity))
