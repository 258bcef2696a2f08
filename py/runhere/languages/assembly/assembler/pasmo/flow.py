"""Assembles a source in Pasmo's dialect, with its MACRO, REPT, IRP and PROC."""

from contextlib import suppress
from dataclasses import replace
from typing import ClassVar

from runhere.languages.assembly.assembler import directives
from runhere.languages.assembly.assembler.assembled import Assembled
from runhere.languages.assembly.assembler.context import Codes
from runhere.languages.assembly.assembler.flow import EndOfSource, Flow, Macro, Rows
from runhere.languages.assembly.assembler.numbers import Number, as_count, as_word
from runhere.languages.assembly.assembler.pasmo.arithmetic import is_true
from runhere.languages.assembly.assembler.pasmo.directives import DIRECTIVES, PasmoContext
from runhere.languages.assembly.assembler.pasmo.macros import Arguments, filled_in
from runhere.languages.assembly.assembler.pasmo.rows import rows_of
from runhere.languages.assembly.assembler.pasmo.scopes import AutoLocalScopes, Scopes
from runhere.languages.assembly.assembler.reporting import SourceDiagnostics
from runhere.languages.assembly.assembler.sources import MAX_DEPTH, Sources
from runhere.languages.assembly.lint import spelling
from runhere.languages.assembly.syntax.errors import FatalError, SourceError
from runhere.languages.assembly.syntax.pasmo import NAMING, OPERATIONS
from runhere.languages.assembly.syntax.rows import Row
from runhere.languages.assembly.syntax.statements import Statement
from runhere.languages.assembly.syntax.tokens import Token, is_sign, split

Layers = tuple[Arguments, ...]  # the arguments of each block around a row, outermost first

_OWN_LABEL = (*NAMING, "org")  # these directives define their label themselves


def assemble(sources: Sources, codes: Codes, *, auto_local: bool = False) -> Assembled:
    """Assemble as Pasmo does, or as it does with --alocal. Raises DiagnosticError."""
    rows, report = rows_of(sources), SourceDiagnostics(sources)
    scopes = (AutoLocalScopes if auto_local else Scopes)(report, rows)
    context = PasmoContext(sources, codes, report, scopes)
    _PasmoFlow(context).run(rows)
    return context.assembled()


class _ExitBlock(Exception):
    """EXITM leaves a macro, or all the turns of a repeat."""


class _PasmoFlow(Flow[PasmoContext]):
    CLOSERS: ClassVar = {"macro": "endm", "rept": "endm", "irp": "endm"}
    CONDITIONS = ("if",)

    def __init__(self, context: PasmoContext) -> None:
        super().__init__(context, DIRECTIVES)
        self._layers: Layers = ()
        self._procedures: list[Row] = []  # the PROCs that are open in the innermost block

    def run(self, rows: Rows) -> None:
        super().run(rows)
        for row in self._procedures:
            error = SourceError(row.statement.start, "this PROC has no ENDP")
            self._context.report.error(row, error)

    def _unclosed(self, conditions: Rows) -> Rows:
        return () if self._depth else conditions  # ENDM ends them

    def _read(self, row: Row) -> Statement:
        context, statement = self._context, row.statement
        context.mark_address()
        if self._layers:
            statement = filled_in(statement, self._layers, context.budget)
            context.row = Row(row.file, row.number, statement)
        label, head = statement.label, statement.head
        is_plain = not head or (head.kind == "word" and head.text == statement.operation)
        if not is_plain or (label and (label.kind != "name" or label.text in self._macros)):
            statement = self._understood(statement)
        if statement.label and statement.operation not in _OWN_LABEL:
            context.label(statement, statement.label, context.here())
        return statement

    def _understood(self, statement: Statement) -> Statement:
        """A statement that is not plain, which is either the call of a macro or a mistake."""
        label, head, tokens = statement.label, statement.head, statement.tokens
        if label and label.kind != "name":
            error = statement.not_a_name(label)
        elif label and label.text in self._macros and not _is_surely_a_label(statement):
            return Statement(statement.text, tokens, None, label, tokens[1:], "")
        elif not head or (head.kind == "word" and head.text in OPERATIONS):
            return statement
        elif head.kind == "name" and head.text in self._macros:
            return replace(statement, operation="")
        else:
            error = self._no_operation(statement, head)
        self._context.symbols.give_placeholder(tokens[0], self._context.here())
        raise error

    def _no_operation(self, statement: Statement, head: Token) -> SourceError:
        """With no colon, what was taken for a label may be an instruction that is misspelt."""
        label = statement.label
        if head.kind == "error":
            return statement.error(head.text)
        if not label and head.kind == "number":
            return statement.error(spelling.lone_number(statement.written([head])))
        if label and is_sign(head, "="):
            return statement.error(f"write {label.text[:40]} EQU, and then its value")
        is_sure = label and (
            _is_surely_a_label(statement)
            or (head.kind == "name" and not label.start and not spelling.is_typo(label.text))
        )
        culprit = head if is_sure or not label else label
        name = statement.written([culprit])
        if name.lower().lstrip(".") in OPERATIONS:
            return SourceError(
                culprit.start, f"Pasmo's dialect has no dot before {name.lstrip('.')}"
            )
        message = spelling.unknown_operation(name, self._context.suggestible(self._macros))
        return SourceError(culprit.start, message)

    def _holds(self, statement: Statement) -> bool:
        return bool(self._context.now(statement.parts(1, 1)[0], is_true, 1))

    def _control(self, statement: Statement, body: Rows) -> None:
        context, scopes, word = self._context, self._context.symbols, statement.operation
        if word in ("proc", "local", "macro"):
            scopes.end_stretch()
        match word:
            case "" if statement.head:
                parameters, body = self._macros[statement.head.text]
                with context.output.called_from(context.row), suppress(_ExitBlock):
                    self._block(body, (Arguments(parameters, split(statement.rest), True),))
            case "macro":
                names = [statement.name_in(each) for each in statement.parts(not statement.label)]
                name = statement.label or names.pop(0)
                self._macros[name.text] = Macro([each.text for each in names], body)
            case "rept":
                with suppress(_ExitBlock):
                    self._repeat(statement, body)
            case "irp":
                first, *values = statement.parts(2)
                parameter = statement.name_in(first).text
                with suppress(_ExitBlock):
                    for value in values:
                        self._block(body, (*self._layers, Arguments([parameter], [value], False)))
            case "exitm" if self._depth:
                raise _ExitBlock
            case ".shift" if self._layers and self._layers[0].of_macro:
                context.budget.spend(statement, 0, len(self._layers[0].values))
                del self._layers[0].values[:1]
            case ".shift" | "exitm" | "endm":
                raise statement.error(f"this {word.upper()} is not in a macro")
            case "proc" if scopes.depth < 2 * MAX_DEPTH:
                self._procedures.append(context.row)
                scopes.open()
            case "proc":
                raise FatalError(statement.start, f"blocks go over {2 * MAX_DEPTH} deep here")
            case "endp" if self._procedures:
                self._procedures.pop()
                scopes.close(scopes.depth - 1)
            case "local" if scopes.depth:
                for part in statement.parts(1):
                    scopes.declare(statement.name_in(part).text)
            case "endp" | "local":
                raise statement.error(f"this {word.upper()} has no PROC above it")
            case "end":
                directives.end(context, statement)
                raise EndOfSource

    def _repeat(self, statement: Statement, body: Rows) -> None:
        now, (times, *more) = self._context.now, statement.parts(1, 4)
        count, name = now(times, as_count), statement.name_in(more[0]) if more else None
        first = now(more[1], _exact_word) if len(more) > 1 else 0
        step = now(more[2], _exact_word) if len(more) > 2 else 1
        if not any(each.operation in ("exitm", "end") for each in body):
            self._context.budget.require(statement, count * len(body))
        for turn in range(count):
            self._block(body, self._layers, name and (name, Number(first + turn * step)))

    def _block(
        self, body: Rows, layers: Layers, counter: tuple[Token, Number] | None = None
    ) -> None:
        """Process a body in a scope of its own."""
        scopes = self._context.symbols
        depth, outer = scopes.depth, (self._layers, self._procedures)
        self._layers, self._procedures = layers, []
        scopes.open()
        try:
            if counter:
                scopes.declare(counter[0].text)
                scopes.define(self._context.row, *counter, "defl")
            self._expand(body)
        finally:
            scopes.close(depth)
            self._layers, self._procedures = outer


def _is_surely_a_label(statement: Statement) -> bool:
    """Whether a colon or a directive marks a statement's first name as its label."""
    after = statement.tokens[1:2]
    return any(is_sign(it, ":") or (it.kind == "word" and it.text in NAMING) for it in after)


def _exact_word(number: Number) -> int:
    """A value that must fit in 16 bits, with its sign, so that a REPT can count down."""
    as_word(number)
    return number.signed
