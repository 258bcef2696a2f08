"""The directives that are the same in both dialects, and the parts of those that are not."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

from runhere.languages.assembly.assembler.context import Context
from runhere.languages.assembly.assembler.encoding import Content, Instruction
from runhere.languages.assembly.assembler.expressions import Expression, checked
from runhere.languages.assembly.assembler.numbers import Number, Value, as_byte, as_word, known
from runhere.languages.assembly.assembler.symbols import Kind, Symbols
from runhere.languages.assembly.syntax.errors import SourceError
from runhere.languages.assembly.syntax.statements import Statement
from runhere.languages.assembly.syntax.tokens import REMEMBERED_ROWS, Token, Tokens

AnyContext = Context[Symbols]
Parse = Callable[[Statement, Tokens], Expression]
Datum = tuple[Token, Expression | None]  # an operand's first token; a string has no expression

Directive = TypeVar("Directive")


def by_name(*rows: tuple[str, Directive]) -> dict[str, Directive]:
    """A table of directives, from rows that each have all the names of one."""
    return {name: directive for names, directive in rows for name in names.split()}


def place(context: AnyContext, instruction: Instruction) -> None:
    """Put an instruction at the next address."""
    content = instruction.encode(context, context.address)
    context.output.add(context.row, "instruction", instruction.size, content)


def define(context: AnyContext, statement: Statement, kind: Kind = "equ") -> None:
    """EQU: give the label a value, which may depend on labels further down."""
    name = name_before(statement)
    try:
        value = _only_value(statement, context.PARSER.parse).evaluate(context)
    except SourceError:
        context.symbols.give_placeholder(name, context.here())
        raise
    symbol = context.symbols.define(context.row, name, value, kind)
    if callable(symbol.value):  # it is checked whether or not anything comes to use it
        context.report.at_the_end(context.row, symbol.value)


def name_before(statement: Statement) -> Token:
    """The label of a directive that needs one."""
    if not statement.label:
        raise statement.error(f"{statement.operation.upper()} needs a name before it")
    return statement.label


def define_bytes(context: AnyContext, statement: Statement) -> None:
    """DB: a byte for each value, and for each character of a string."""
    for datum in data_in(statement, context.PARSER.parse):
        context.output.add(context.row, "bytes", *bytes_of(context, datum))


def define_words(context: AnyContext, statement: Statement) -> None:
    """DW: two bytes for each value, the low one first."""
    for token, expression in _values_in(statement, context.PARSER.parse):
        content = packed(token, expression.evaluate(context), 2)
        context.output.add(context.row, "words", 2, content)


def end(context: AnyContext, statement: Statement) -> None:
    """Note the address that an END names, if it names one."""
    if parts := statement.parts(0, 1):
        context.end = context.later(parts[0], as_word)
        context.report.at_the_end(context.row, context.end)


def ignore(_context: AnyContext, _statement: Statement, /) -> None:
    """A directive that has no bearing on the bytes."""


def bytes_of(context: AnyContext, datum: Datum) -> tuple[int, Content]:
    """The size and the content of one operand of DB."""
    token, expression = datum
    if expression is None:
        return len(data := context.string(token)), data
    return 1, packed(token, expression.evaluate(context), 1)


def packed(token: Token, value: Value, size: int) -> Content:
    """A value as so many bytes. Whether it fits in them is checked at the end."""
    if isinstance(value, Number) and 0 <= value.exact < 1 << 8 * size:
        return value.exact.to_bytes(size, "little")
    use = _FITS.get(size) or (lambda number: number.exact % (1 << 8 * size))
    return lambda: checked(token.start, use, known(value)).to_bytes(size, "little")


def data_of(content: Content) -> bytes:
    """Content as bytes, once every label is known."""
    return content() if callable(content) else content


def datum_of(statement: Statement, part: Tokens, parse: Parse) -> Datum:
    """Parse one operand of DB."""
    expression = None if len(part) == 1 and part[0].kind == "string" else parse(statement, part)
    return part[0], expression


@lru_cache(REMEMBERED_ROWS)
def data_in(statement: Statement, parse: Parse) -> list[Datum]:
    """Parse all the operands of DB."""
    return [datum_of(statement, part, parse) for part in statement.parts(1)]


@lru_cache(REMEMBERED_ROWS)
def _values_in(statement: Statement, parse: Parse) -> list[tuple[Token, Expression]]:
    parsed = [(parse(statement, part), part) for part in statement.parts(1)]
    return [(part[0], expression) for expression, part in parsed]


@lru_cache(REMEMBERED_ROWS)
def _only_value(statement: Statement, parse: Parse) -> Expression:
    return parse(statement, statement.parts(1, 1)[0])


_FITS: dict[int, Callable[[Number], int]] = {1: as_byte, 2: as_word}
