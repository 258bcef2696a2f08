"""What is wrong with a user's file and where, and the one collector that gathers such things."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Literal

from runhere.errors import RunHereError

MAX_DIAGNOSTICS = 1000  # errors in one program's text, and warnings
SHOWN = 100  # characters of a row on either side of the caret

Severity = Literal["error", "warning", "note"]


def printable(text: str) -> str:
    """A text with a space in place of each character that cannot be printed."""
    return "".join(char if char.isprintable() else " " for char in text)


@dataclass(frozen=True, order=True)
class Diagnostic:
    """A message about a place in a file. Rows and columns count from 1, and 0 means none."""

    file: str
    row: int
    column: int
    text: str  # the whole row, which is shown above a caret if there is a column
    message: str
    severity: Severity = "error"
    # For a row of an included file: the row of the main file that brings that file in.
    included_at: "Diagnostic | None" = field(default=None, compare=False)

    @classmethod
    def about(
        cls, file: object, message: str, severity: Severity = "error", *, row: int = 0
    ) -> "Diagnostic":
        """A diagnostic for a whole file, or for a whole row of one."""
        return cls(str(file), row, 0, "", message, severity)

    def saying(self, message: str, severity: Severity = "error") -> "Diagnostic":
        """Another diagnostic at the same place."""
        return replace(self, message=message, severity=severity)

    def __str__(self) -> str:
        if not self.row and self.message.startswith((f"{self.file} ", f"{self.file}: ")):
            return self.message  # it is a sentence that has the file for its subject
        place = ":".join(str(part) for part in (self.file, self.row, self.column) if part)
        label = "" if self.severity == "error" else f"{self.severity}: "
        return f"{place}: {label}{self.message}{self.excerpt}"

    @property
    def excerpt(self) -> str:
        """What follows the message if there is a column: the row, and a caret below it."""
        if not self.column:
            return ""
        at = self.column - 1
        before = f"...{self.text[at - SHOWN : at]}" if at > SHOWN else self.text[:at]
        after = self.text[at : at + SHOWN] + ("..." if len(self.text) > at + SHOWN else "")
        # A tab would move the caret, and other control codes would drive the terminal.
        shown = printable(before + after)
        return f"\n  {shown}\n  {' ' * len(before)}^"


class DiagnosticError(RunHereError):
    """Input that cannot be used, with every reason and its place."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class Diagnostics:
    """Gathers errors and warnings, each once, so that all of them can be reported together."""

    def __init__(self, limit: int = MAX_DIAGNOSTICS) -> None:
        self._limit = limit
        self._errors: dict[Diagnostic, None] = {}
        self._warnings: dict[Diagnostic, None] = {}

    def __iter__(self) -> Iterator[Diagnostic]:
        """The warnings and notes, and then the errors, in the order in which they were found."""
        return iter([*self._warnings, *self._errors])

    @property
    def errors(self) -> list[Diagnostic]:
        return list(self._errors)

    @property
    def warnings(self) -> list[Diagnostic]:
        """With the notes."""
        return list(self._warnings)

    def add(self, found: Diagnostic) -> None:
        """Add one that a reader has just found. An error past the limit ends the reading."""
        if found.severity == "error":
            if len(self._errors) >= self._limit:
                raise self.stop(found.saying(f"stopped after {self._limit} problems"))
            self._errors[found] = None
        elif len(self._warnings) < self._limit:
            self._warnings[found] = None
        elif len(self._warnings) == self._limit:
            last = f"there are over {self._limit} warnings, and no more are shown"
            self._warnings[found.saying(last, "warning")] = None

    def extend(self, found: Iterable[Diagnostic]) -> None:
        """Add those that another reader has found, within a limit of its own."""
        for each in found:
            (self._errors if each.severity == "error" else self._warnings)[each] = None

    def add_error(self, file: object, error: RunHereError) -> None:
        """Add an exception's diagnostics. One that has none is taken to be about the whole file."""
        if isinstance(error, DiagnosticError):
            self.extend(error.diagnostics)
        else:
            self.extend([Diagnostic.about(file, str(error).removeprefix(f"{file}: "))])

    @contextmanager
    def catching(self, file: object) -> Iterator[None]:
        """Go on past a RunHereError that arises in reading this file, and keep it."""
        try:
            yield
        except RunHereError as error:
            self.add_error(file, error)

    def stop(self, last: Diagnostic) -> DiagnosticError:
        """The exception for an error after which there is no point in reading on."""
        return DiagnosticError([*sorted(self._errors), last])

    def raise_errors(self) -> None:
        """Raise DiagnosticError, with the errors in the order of their places, if there are any."""
        if self._errors:
            raise DiagnosticError(sorted(self._errors))
