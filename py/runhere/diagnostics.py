"""What is wrong with a program's text, and where."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from runhere.errors import RunHereError

MAX_PROBLEMS = 1000  # errors in one text, and warnings
SHOWN = 100  # characters of a row on either side of the caret


@dataclass(frozen=True, order=True)
class Problem:
    name: str  # of the file
    row: int  # from 1
    column: int  # from 1
    text: str  # the whole row
    message: str
    # For a row of an included file: the row of the main file that brings that file in
    included_at: "Problem | None" = field(default=None, compare=False)

    def __str__(self) -> str:
        at = self.column - 1
        before = "..." * (at > SHOWN) + self.text[max(at - SHOWN, 0) : at]
        after = self.text[at : at + SHOWN] + "..." * (len(self.text) > at + SHOWN)
        # A tab would move the caret, and other control codes would drive the terminal.
        shown = "".join(char if char.isprintable() else " " for char in before + after)
        place = f"{self.name}:{self.row}:{self.column}"
        return f"{place}: {self.message}\n  {shown}\n  {' ' * len(before)}^"

    def warning(self) -> str:
        return str(replace(self, message=f"warning: {self.message}"))


class ListingError(RunHereError):
    """A listing that cannot become a program, with every reason."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))
