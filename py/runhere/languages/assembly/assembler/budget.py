"""The limit on the work that one pass through a source may take."""

from runhere.languages.assembly.syntax.errors import FatalError
from runhere.languages.assembly.syntax.statements import Statement

MAX_WORK = 100_000  # rows, counting each time that one is gone through
MAX_PARTS = 10 * MAX_WORK  # tokens, counted in the same way


class Budget:
    """How many more rows and tokens may be processed, so that any expansion soon ends."""

    def __init__(self) -> None:
        self._rows, self._parts = MAX_WORK, MAX_PARTS

    def spend(self, statement: Statement, rows: int, parts: int = 0) -> None:
        """Count rows and tokens as processed. Raises FatalError if that passes a limit."""
        self._rows -= rows
        self._parts -= parts
        if self._rows < 0 or self._parts < 0:
            raise _exhausted(statement)

    def require(self, statement: Statement, rows: int) -> None:
        """Raise FatalError unless there is room left for this many rows."""
        if rows > self._rows:
            raise _exhausted(statement)


def _exhausted(statement: Statement) -> FatalError:
    limit = f"{MAX_WORK:,} rows, or {MAX_PARTS:,} words and signs"
    return FatalError(statement.start, f"with its repeats, this source is over {limit}")
