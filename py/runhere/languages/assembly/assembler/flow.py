"""The assembler's control flow: IF, MACRO, REPT, IRP, PROC and END."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from runhere.languages.assembly.assembler.arithmetic import Number, as_count, as_word, is_true
from runhere.languages.assembly.assembler.blocks import (
    OPENERS,
    Arguments,
    Budget,
    end_of_block,
    end_of_branch,
    filled_in,
)
from runhere.languages.assembly.assembler.expressions import Expressions
from runhere.languages.assembly.assembler.output import Output
from runhere.languages.assembly.assembler.reporting import SourceDiagnostics
from runhere.languages.assembly.assembler.sources import MAX_DEPTH
from runhere.languages.assembly.syntax.rows import LimitError, Row, SourceError, split
from runhere.languages.assembly.syntax.statements import Statement, statement_of
from runhere.languages.assembly.syntax.tokens import Token

Rows = Sequence[Row]
Layers = tuple[Arguments, ...]  # the arguments of each block around a row, outermost first


class Macro(NamedTuple):
    """A macro's definition."""

    parameters: list[str]
    body: Rows


class _EndError(Exception):
    """END leaves every block that it is in."""


class Flow:
    """Expands conditions, macros and repeats, and passes each resulting statement to `place`."""

    def __init__(
        self,
        expressions: Expressions,
        report: SourceDiagnostics,
        output: Output,
        place: Callable[[Statement], None],
    ) -> None:
        self._now, self._symbols = expressions.now, expressions.symbols
        self._report, self._output, self._place = report, output, place
        self._budget = Budget()
        self._macros: dict[str, Macro] = {}
        self._depth = 0  # how many macros and repeats are being expanded
        self._procedures: list[Row] = []  # the PROCs that are open in the innermost of those

    def run(self, rows: Rows) -> None:
        """Process a whole source, as far as its END."""
        with suppress(_EndError):
            self._run(rows, ())
        for row in self._procedures:
            self._report.error(SourceError(row, row.start, "this PROC has no ENDP"))

    def _run(self, rows: Rows, layers: Layers) -> bool:
        """Process the rows of a source or a block. Returns False if EXITM cut them short."""
        conditions: list[Row] = []  # the IFs that are open
        at = 0
        while at < len(rows):
            row, last = rows[at], at
            with self._report.about(row):
                if row.operation in OPENERS:
                    last = end_of_block(rows, at)
                self._budget.spend(row, last + 1 - at, len(row.tokens))
                statement = self._read(filled_in(row, layers, self._budget) if layers else row)
                if statement.word == "exitm" and self._depth:
                    return False
                if statement.word not in ("if", "else", "endif"):
                    self._directive(statement, rows[at + 1 : last], layers)
                elif self._skips(statement, conditions):
                    end = end_of_branch(rows, at)
                    self._budget.spend(row, end - at - 1)
                    last = end if end < len(rows) and rows[end].operation == "else" else end - 1
                    if last == end and statement.word == "else":
                        raise SourceError(rows[end], rows[end].start, "this IF has had its ELSE")
            at = last + 1
        for row in conditions if not self._depth else ():  # ENDM ends them
            self._report.error(SourceError(row, row.start, "this IF has no ENDIF"))
        return True

    def _read(self, row: Row) -> Statement:
        try:
            statement = statement_of(row, self._macros)
        except SourceError:
            self._symbols.give_placeholder(row.tokens[0].text)
            raise
        try:
            self._place(statement)
        except SourceError as error:
            self._report.error(error)
        return statement

    def _skips(self, statement: Statement, conditions: list[Row]) -> bool:
        if statement.word == "if":
            conditions.append(statement.row)
            return not self._now(statement.row, statement.parts(1, 1)[0], is_true, 1)
        if not conditions:
            raise statement.error(f"this {statement.word.upper()} has no IF")
        if statement.word == "endif":
            conditions.pop()
        statement.parts(0, 0)
        return statement.word == "else"

    def _directive(self, statement: Statement, body: Rows, layers: Layers) -> None:
        row, symbols = statement.row, self._symbols
        match statement.word:
            case "" if statement.operation:
                parameters, body = self._macros[statement.operation.text]
                with self._output.called_from(row):
                    self._block(row, body, (Arguments(parameters, split(statement.rest), True),))
            case "macro":
                names = [statement.name_in(each) for each in statement.parts(not statement.label)]
                name = statement.label or names.pop(0)
                self._macros[name.text] = Macro([each.text for each in names], body)
            case "rept":
                self._repeat(statement, body, layers)
            case "irp":
                first, *values = statement.parts(2)
                parameter = statement.name_in(first).text
                for value in values:
                    if not self._block(
                        row, body, (*layers, Arguments([parameter], [value], False))
                    ):
                        break
            case ".shift" if layers and layers[0].of_macro:
                self._budget.spend(row, 0, len(layers[0].values))
                del layers[0].values[:1]
            case ".shift" | "exitm" | "endm":
                raise statement.error(f"this {statement.word.upper()} is not in a macro")
            case "proc" if symbols.depth < 2 * MAX_DEPTH:
                self._procedures.append(row)
                symbols.open()
            case "proc":
                raise LimitError(row, row.start, f"blocks go over {2 * MAX_DEPTH} deep here")
            case "endp" if self._procedures:
                self._procedures.pop()
                symbols.close(symbols.depth - 1)
            case "local" if symbols.depth:
                for part in statement.parts(1):
                    symbols.declare(statement.name_in(part).text)
            case "endp" | "local":
                raise statement.error(f"this {statement.word.upper()} has no PROC above it")
            case "end":
                raise _EndError

    def _repeat(self, statement: Statement, body: Rows, layers: Layers) -> None:
        row, (times, *more) = statement.row, statement.parts(1, 4)
        count, name = self._now(row, times, as_count), statement.name_in(more[0]) if more else None
        first = self._now(row, more[1], _exact_word) if len(more) > 1 else 0
        step = self._now(row, more[2], _exact_word) if len(more) > 2 else 1
        if not any(each.operation in ("exitm", "end") for each in body):
            self._budget.require(row, count * len(body))
        for turn in range(count):
            if not self._block(row, body, layers, name and (name, Number(first + turn * step))):
                break

    def _block(
        self, row: Row, body: Rows, layers: Layers, counter: tuple[Token, Number] | None = None
    ) -> bool:
        if self._depth == MAX_DEPTH:
            raise LimitError(row, row.start, f"macros and repeats go over {MAX_DEPTH} deep here")
        self._budget.spend(row, not body)
        symbols, outer, procedures = self._symbols, self._symbols.depth, self._procedures
        self._depth, self._procedures = self._depth + 1, []
        symbols.open()
        if counter:
            symbols.declare(counter[0].text)
            symbols.define(row, *counter, "defl")
        finished = self._run(body, layers)
        symbols.close(outer)
        self._depth, self._procedures = self._depth - 1, procedures
        return finished


def _exact_word(number: Number) -> int:
    """A value that must fit in 16 bits, with its sign, so that a REPT can count down."""
    as_word(number)
    return number.signed
