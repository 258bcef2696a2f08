"""What can be wrong with a row of source."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from runhere.languages.assembly.syntax.rows import Row


class SourceError(Exception):
    """An error at a column of one statement. Assembly goes on with the next.

    A statement is parsed once, wherever its text stands, so as a rule the one who catches the
    error knows the row. `row` is given only if the fault lies in another.
    """

    def __init__(self, column: int, message: str, row: "Row | None" = None) -> None:
        super().__init__(message)
        self.column, self.message, self.row = column, message, row


class FatalError(SourceError):
    """An error that ends the assembly, since there is no point in going on."""
