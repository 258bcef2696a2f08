"""Which rows are assembled, and how often: the walk through conditions and blocks."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from typing import ClassVar, Generic, NamedTuple, TypeVar

from runhere.languages.assembly.assembler.directives import AnyContext
from runhere.languages.assembly.assembler.sources import MAX_DEPTH
from runhere.languages.assembly.syntax.errors import FatalError, SourceError
from runhere.languages.assembly.syntax.rows import Row
from runhere.languages.assembly.syntax.statements import Statement

Rows = Sequence[Row]
State = TypeVar("State", bound=AnyContext)

_BRANCHES = ("elseif", "else", "endif")


class Macro(NamedTuple):
    """A macro's definition."""

    parameters: list[str]
    body: Rows


class EndOfSource(Exception):
    """END leaves every block that it is in."""


class Flow(ABC, Generic[State]):
    """Goes through a source. A subclass has a dialect's directives, macros and repeats."""

    CLOSERS: ClassVar[Mapping[str, str]]  # for each word that opens a block, the usual end of it
    CONDITIONS: ClassVar[Collection[str]]  # IF and its kin

    def __init__(
        self, context: State, directives: Mapping[str, Callable[[State, Statement], None]]
    ) -> None:
        """`directives` are those that affect only the context, with the instructions."""
        self._context, self._directives = context, directives
        self._macros: dict[str, Macro] = {}
        self._depth = 0  # how many blocks are being expanded
        self._ends = frozenset(self.CLOSERS.values())

    @abstractmethod
    def _read(self, row: Row) -> Statement:
        """Fill in a row's parameters, make it the context's row, and define its label."""

    @abstractmethod
    def _holds(self, statement: Statement) -> bool:
        """Whether the condition of an IF is true."""

    @abstractmethod
    def _control(self, statement: Statement, body: Rows) -> None:
        """Obey a call of a macro, or a directive that is not in the table."""

    @abstractmethod
    def _unclosed(self, conditions: Rows) -> Rows:
        """Which of the IFs that are still open at the end of some rows are errors."""

    def run(self, rows: Rows) -> None:
        """Process a whole source, as far as its END."""
        with suppress(EndOfSource):
            self._run(rows)
        self._context.symbols.complete = True

    def _run(self, rows: Rows) -> None:
        context, directives = self._context, self._directives
        conditions: list[Row] = []  # the IFs that are open
        at = 0
        while at < len(rows):
            context.row = row = rows[at]
            last, statement = at, row.statement
            try:
                if statement.operation in self.CLOSERS:
                    last = self._end_of_block(rows, at)
                context.budget.spend(statement, last + 1 - at, len(statement.tokens))
                if statement.tokens:
                    statement = self._read(row)
                    if directive := directives.get(statement.operation):
                        directive(context, statement)
                    elif statement.operation in self.CONDITIONS:
                        conditions.append(row)
                        last = self._enter_branch(rows, at, statement)
                    elif statement.operation in _BRANCHES:
                        last = self._leave_branch(rows, at, statement, conditions)
                    elif statement.head:
                        self._control(statement, rows[at + 1 : last])
            except (SourceError, RecursionError) as error:
                context.report.error(context.row, error)
            at = last + 1
        for row in self._unclosed(conditions):
            context.report.error(row, SourceError(row.statement.start, "this IF has no ENDIF"))

    def _expand(self, body: Rows) -> None:
        """Process the body of a macro, or one turn of a repeat, for the context's row."""
        row = self._context.row
        if self._depth == MAX_DEPTH:
            message = f"macros, repeats and the like go over {MAX_DEPTH} deep here"
            raise FatalError(row.statement.start, message)
        self._context.budget.spend(row.statement, not body)
        self._depth += 1
        try:
            self._run(body)
        finally:
            self._depth -= 1
            self._context.row = row

    def _enter_branch(self, rows: Rows, at: int, statement: Statement) -> int:
        """Skip the branches of an IF that do not hold. Returns the last row to pass over."""
        while not self._holds(statement):
            at = self._end_of_branch(rows, at)
            if at == len(rows) or rows[at].operation == "endif":
                return at - 1
            if rows[at].operation == "else":
                break
            statement = self._read(rows[at])
        return at

    def _leave_branch(self, rows: Rows, at: int, statement: Statement, open_ifs: list[Row]) -> int:
        """At the end of a branch that was taken, skip any others. Returns the last row of them."""
        word = statement.operation
        if not open_ifs:
            raise statement.error(f"this {word.upper()} has no IF")
        if word == "endif":
            open_ifs.pop()
        if word != "elseif":
            statement.parts(0, 0)
        if word == "endif":
            return at
        while (at := self._end_of_branch(rows, at)) < len(rows) and rows[at].operation != "endif":
            if word == "else":
                error = SourceError(rows[at].statement.start, "this IF has had its ELSE")
                self._context.report.error(rows[at], error)
            word = rows[at].operation
        return at - 1

    def _end_of_branch(self, rows: Rows, at: int) -> int:
        """The index of the ELSE or ENDIF for the branch at `at`, or else the count of rows."""
        depth, index = 0, at + 1
        while index < len(rows):
            operation = rows[index].statement.operation
            if not depth and operation in _BRANCHES:
                break
            depth += (operation in self.CONDITIONS) - (operation == "endif")
            index = (self._end_of_block(rows, index) if operation in self.CLOSERS else index) + 1
        self._context.budget.spend(rows[at].statement, index - at - 1)
        return index

    def _end_of_block(self, rows: Rows, at: int) -> int:
        """The index of the row that ends the block which the row at `at` opens."""
        depth = 0
        for index in range(at, len(rows)):
            operation = rows[index].statement.operation
            depth += (operation in self.CLOSERS) - (operation in self._ends)
            if not depth:
                return index
        opener = rows[at].operation
        message = f"this {opener.upper()} has no {self.CLOSERS[opener].upper()}"
        raise FatalError(rows[at].statement.start, message, rows[at])
