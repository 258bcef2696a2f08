"""Assembles a source in sjasmplus's dialect, with its macros, repeats, structs and includes."""

from dataclasses import replace
from functools import lru_cache
from typing import ClassVar

from runhere.diagnostics import DiagnosticError
from runhere.languages.assembly.assembler import directives
from runhere.languages.assembly.assembler.assembled import Assembled
from runhere.languages.assembly.assembler.budget import MAX_WORK
from runhere.languages.assembly.assembler.context import Codes
from runhere.languages.assembly.assembler.flow import EndOfSource, Flow, Macro, Rows
from runhere.languages.assembly.assembler.numbers import Number, as_count
from runhere.languages.assembly.assembler.sjasmplus.context import SjasmplusContext
from runhere.languages.assembly.assembler.sjasmplus.data import file_in
from runhere.languages.assembly.assembler.sjasmplus.directives import DIRECTIVES
from runhere.languages.assembly.assembler.sjasmplus.instructions import instructions_of
from runhere.languages.assembly.assembler.sjasmplus.labels import Facts
from runhere.languages.assembly.assembler.sjasmplus.structs import Structs
from runhere.languages.assembly.assembler.sources import Sources
from runhere.languages.assembly.lint import spelling
from runhere.languages.assembly.syntax import pasmo, sjasmplus
from runhere.languages.assembly.syntax.errors import SourceError
from runhere.languages.assembly.syntax.rows import Row
from runhere.languages.assembly.syntax.signs import is_pasmos
from runhere.languages.assembly.syntax.statements import EMPTY, Statement
from runhere.languages.assembly.syntax.tokens import REMEMBERED_ROWS, Token, Tokens, is_sign

MAX_PASSES = 5

_NAMING = ("equ", "=", "defl", "macro")  # their label is not an address


def assemble(sources: Sources, codes: Codes) -> Assembled:
    """Assemble as sjasmplus does. Raises DiagnosticError with every mistake."""
    facts: Facts = {}
    files: dict[str, Rows] = {}
    passes = 0
    while True:
        context = SjasmplusContext(sources, codes, facts)
        _SjasmplusFlow(context, files).run_main()
        if not (wrong := context.symbols.wrong_guess()):
            return context.assembled()
        facts, passes = context.symbols.facts, passes + 1
        if passes == MAX_PASSES:
            raise _unsettled(context, *wrong)


def _unsettled(context: SjasmplusContext, row: Row, name: Token) -> DiagnosticError:
    message = (
        f"{name.text[:40]} is used here before it has a value, and has not settled after "
        f"{MAX_PASSES} passes: define it above this row"
    )
    return context.report.stop(context.sources.diagnostic(row, name.start, message))


class _SjasmplusFlow(Flow[SjasmplusContext]):
    CLOSERS: ClassVar = {"macro": "endm", "dup": "edup", "rept": "endr", "while": "endw"}
    CONDITIONS = frozenset(("if", "ifn", "ifdef", "ifndef", "ifused", "ifnused"))

    def __init__(self, context: SjasmplusContext, files: dict[str, Rows]) -> None:
        """`files` holds the rows of each file, which are the same in every pass."""
        super().__init__(context, DIRECTIVES)
        self._files, self._structs = files, Structs(context)

    def run_main(self) -> None:
        """Process the main file."""
        self.run(self._rows_of(""))
        if row := self._structs.opened_by:
            self._context.report.error(row, row.statement.error("this STRUCT has no ENDS"))

    def _rows_of(self, file: str) -> Rows:
        if file not in self._files:
            texts = self._context.sources.texts[file]
            self._files[file] = rows = list[Row]()
            for number, statement in sjasmplus.numbered_statements(texts):
                is_joined = len(statement.text) != len(texts[number - 1])
                rows.append(Row(file, number, statement, statement.start if is_joined else None))
                if len(rows) > MAX_WORK:
                    message = f"this file has over {MAX_WORK:,} statements"
                    raise self._context.report.stop(
                        self._context.sources.diagnostic(rows[-1], 0, message)
                    )
        return self._files[file]

    def _unclosed(self, conditions: Rows) -> Rows:
        return conditions

    def _read(self, row: Row) -> Statement:
        """A macro's call and a struct are obeyed here, since their names may hide an operation."""
        context, structs = self._context, self._structs
        context.row = row
        context.mark_address()
        if (statement := context.defines.applied(row.statement)) is not row.statement:
            column = row.statement.start if row.column is None else row.column
            context.row = Row(row.file, row.number, statement, column)
        label, head, word = statement.label, statement.head, statement.operation
        macro = self._macros and head and self._macros.get(statement.written([head], None))
        if not macro and structs.opened_by:
            structs.add(statement)
            return EMPTY
        if not macro and word != "macro" and (struct := structs.named(statement)):
            structs.place(statement, struct)
            return EMPTY
        if label and word not in _NAMING:
            self._label(statement, label)
        if macro:
            self._call(statement, macro)
            return EMPTY
        return statement

    def _label(self, statement: Statement, label: Token) -> None:
        """`name+1` labels a byte inside an instruction, and `name+*` that instruction's value."""
        context, offset = self._context, 0
        if "+" in label.text:
            name, _, after = label.text.partition("+")
            label = label._replace(text=name)
            offset = self._offset_of_value(statement) if after == "*" else int(after)
        context.label(statement, label, Number(context.address + offset, 1))

    def _offset_of_value(self, statement: Statement) -> int:
        if statement.operation in sjasmplus.MNEMONICS:
            code = instructions_of(statement, self._context.options)[0].form.code
            if code[-1] in ("n", "nn", "e"):
                return len(code) - 1
        raise SourceError(statement.start, "+* needs an instruction with a value after it")

    def _call(self, statement: Statement, macro: Macro) -> None:
        context = self._context
        with (
            context.defines.given(statement, macro.parameters),
            context.symbols.in_macro(),
            context.output.called_from(context.row),
        ):
            self._expand(macro.body)

    def _holds(self, statement: Statement) -> bool:
        context, word = self._context, statement.operation
        if word in ("ifdef", "ifndef"):
            holds = statement.name_in(statement.parts(1, 1)[0]).text in context.defines
        elif word in ("ifused", "ifnused"):
            above = Token("name", f"@{context.symbols.parent}", statement.start, statement.start)
            name = statement.name_in(statement.rest) if statement.rest else above
            holds = context.symbols.will_be_used(context.row, name)
        else:
            holds = bool(context.now(statement.parts(1, 1)[0], lambda number: number.exact))
        return holds != word.startswith("ifn")

    def _control(self, statement: Statement, body: Rows) -> None:
        context = self._context
        match word := statement.operation:
            case "macro":
                self._define_macro(statement, body)
            case "dup" | "rept":
                times, *index = statement.parts(1, 2)
                self._repeat(statement, times, body, statement.name_in(index[0]) if index else None)
            case sjasmplus.REPEAT:
                times, repeated = _repeated(statement)
                self._repeat(statement, times, [context.row._replace(statement=repeated)], None)
            case "while":
                row = context.row
                while context.now(statement.parts(1, 2)[0], lambda number: number.exact):
                    context.budget.spend(statement, 1, len(row.tokens))
                    self._expand(body)
                    context.mark_address()
            case "include":
                self._expand(self._rows_of(file_in(context, statement, 1)))
            case "struct":
                self._structs.begin(statement)
            case "end":
                directives.end(context, statement)
                raise EndOfSource
            case "":
                raise self._no_operation(statement)
            case _:
                opener = {end: start for start, end in self.CLOSERS.items()}.get(word, "struct")
                raise statement.error(f"this {word.upper()} has no {opener.upper()}")

    def _define_macro(self, statement: Statement, body: Rows) -> None:
        """The macro's name is the label, or else it comes before the parameters."""
        rest = statement.rest
        if not (name := statement.label):
            if not rest or rest[0].kind not in ("name", "word"):
                raise statement.error("MACRO needs a name")
            name, rest = rest[0], rest[2:] if rest[1:] and is_sign(rest[1], ",") else rest[1:]
        if (written := statement.written([name], None)) in self._macros:
            raise SourceError(name.start, f"there is a macro {written[:40]} already")
        parts = replace(statement, rest=rest).parts(0)
        # An operator's name, such as `low`, will do for a parameter, which is replaced as text.
        names = [
            it[0] if len(it) == 1 and it[0].kind == "word" else statement.name_in(it)
            for it in parts
        ]
        self._macros[written] = Macro([statement.written([each], None) for each in names], body)

    def _repeat(self, statement: Statement, times: Tokens, body: Rows, index: Token | None) -> None:
        context = self._context
        count = context.now(times, as_count)
        context.budget.require(statement, count * len(body))
        for turn in range(count):
            if index:
                full = context.symbols.full_name(index)
                context.symbols.define_member(context.row, index, full, Number(turn), "defl")
            self._expand(body)

    def _no_operation(self, statement: Statement) -> SourceError:
        """The error for a statement that begins with no operation, macro or struct."""
        label, head = statement.label, statement.head
        assert head
        name, context = statement.written([head]), self._context
        if label and not statement.has_colon:
            if label.text.lower().lstrip(".") in context.OPERATIONS or label.text in self._macros:
                return SourceError(label.start, spelling.needs_indent(label.text))
            if spelling.is_typo(label.text):
                return SourceError(label.start, spelling.unknown_operation(label.text, ()))
        if head.kind == "error":
            return statement.error(head.text)
        if head.kind == "number":
            return statement.error(spelling.lone_number(name))
        if name.lower() in pasmo.DIRECTIVES:
            return statement.error(f"{name.upper()} is Pasmo's, and this source is sjasmplus's")
        is_assigned = any(is_sign(each, "=") for each in statement.rest[:1])
        if (
            not label
            and statement is self._context.row.statement
            and (is_assigned or is_pasmos(statement.text))
        ):
            return statement.error(f"to sjasmplus, a label such as {name} must begin its row")
        return statement.error(spelling.unknown_operation(name, context.suggestible(self._macros)))


@lru_cache(REMEMBERED_ROWS)
def _repeated(statement: Statement) -> tuple[Tokens, Statement]:
    """The count of `.4 nop` or `.(n) nop`, and the statement after it."""
    rest, depth = statement.rest, 0
    for at, token in enumerate(rest[:-1], 1):
        depth += is_sign(token, "(") - is_sign(token, ")")
        if not depth:
            return rest[:at], sjasmplus.statement_from(statement.text, rest[at:])
    raise statement.error("a count after a dot needs an instruction after it, as in .4 nop")
