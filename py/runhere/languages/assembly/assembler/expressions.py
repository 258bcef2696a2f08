"""Expressions as trees, and the parser that each dialect gives its own operators.

A tree depends on the text alone, so it is made once and evaluated wherever that text is assembled.
"""

from collections.abc import Callable, Mapping
from typing import ClassVar, NamedTuple, Protocol, TypeVar

from runhere.languages.assembly.assembler.numbers import (
    WORD,
    Binary,
    Number,
    NumberError,
    Unary,
    Value,
    known,
)
from runhere.languages.assembly.syntax.errors import SourceError
from runhere.languages.assembly.syntax.statements import Statement
from runhere.languages.assembly.syntax.tokens import Token, Tokens, is_sign

MAX_TOKENS = 200  # in one expression

Result = TypeVar("Result")


class Scope(Protocol):
    """What an expression can ask about the place where it is assembled."""

    def here(self) -> Number: ...
    def value_of(self, name: Token) -> Value: ...
    def is_defined(self, name: Token) -> bool: ...
    def string(self, token: Token) -> bytes: ...


class Expression(Protocol):
    """A parsed expression."""

    def evaluate(self, scope: Scope, /) -> Value:
        """Its value. An error is put off until the value is asked for, which may be never."""


class Name(NamedTuple):
    """A label or a constant."""

    token: Token

    def evaluate(self, scope: Scope) -> Value:
        return scope.value_of(self.token)


class Here:
    """`$`, the address of the statement."""

    def evaluate(self, scope: Scope) -> Value:
        return scope.here()


class Characters(NamedTuple):
    """A string that is used as a number. Its last character is the low byte."""

    token: Token

    def evaluate(self, scope: Scope) -> Value:
        return Number(
            int.from_bytes(scope.string(self.token), "big", signed=len(self.token.text) > 3)
        )


class Defined(NamedTuple):
    """Whether there is a label of some name."""

    name: Token
    true: Number

    def evaluate(self, scope: Scope) -> Value:
        return self.true if scope.is_defined(self.name) else self.true._replace(exact=0)


class Operation(NamedTuple):
    """An operator with its one or two operands."""

    column: int
    work: Callable[..., Number]
    operands: tuple[Expression, ...]

    def evaluate(self, scope: Scope) -> Value:
        column, work, operands = self
        values = [each.evaluate(scope) for each in operands]
        if not (callable(values[0]) or callable(values[-1])):
            try:
                return work(*values)
            except NumberError:
                pass
        return lambda: checked(column, work, *map(known, values))


def checked(column: int, work: Callable[..., Result], *numbers: Number) -> Result:
    """Call a function of numbers, and report what it refuses at this column."""
    try:
        return work(*numbers)
    except NumberError as error:
        raise SourceError(column, str(error)) from None


def by_spelling(*rows: tuple[str, int, Result]) -> dict[str, tuple[int, Result]]:
    """A table of operators, from rows of spellings, how tightly they bind, and what they do."""
    return {each: (level, work) for spellings, level, work in rows for each in spellings.split()}


class Parser:
    """Parses one expression by precedence climbing. A subclass has a dialect's operators."""

    BINARY: ClassVar[Mapping[str, tuple[int, Binary]]]  # a higher level binds more tightly
    UNARY: ClassVar[Mapping[str, tuple[int, Unary]]]
    LONGEST_STRING: ClassVar[int]  # that can be a number

    def __init__(self, statement: Statement, tokens: Tokens) -> None:
        if len(tokens) > MAX_TOKENS:
            raise SourceError(tokens[0].start, f"this has over {MAX_TOKENS} parts")
        self._statement, self._tokens, self._at = statement, tokens, 0

    @classmethod
    def parse(cls, statement: Statement, tokens: Tokens) -> Expression:
        """Parse some of a statement's tokens. Raises SourceError if they are no expression."""
        if len(tokens) == 1 and tokens[0].value <= WORD and (simple := _simple(tokens[0])):
            # Most expressions are one name or one small number.
            return simple
        parser = cls(statement, tokens)
        return parser._finished(parser._expression(0))

    @classmethod
    def first_of(cls, statement: Statement, tokens: Tokens) -> tuple[Expression, Tokens]:
        """Parse the expression with which some tokens begin. Returns it and the other tokens."""
        parser = cls(statement, tokens)
        return parser._expression(0), tokens[parser._at :]

    @classmethod
    def displacement(cls, statement: Statement, tokens: Tokens) -> Expression:
        """Parse what follows IX or IY in brackets, which begins with + or -."""
        return cls.parse(statement, tokens[1:] if tokens[0].text == "+" else tokens)

    def _finished(self, expression: Expression) -> Expression:
        if self._at < len(self._tokens):
            raise self._stray(self._tokens[self._at])
        return expression

    def _sign(self) -> str:
        """The next token, if it could be an operator."""
        if self._at == len(self._tokens):
            return ""
        token = self._tokens[self._at]
        return token.text if token.kind in ("sign", "word") else ""

    def _take(self, wanted: str = "a value") -> Token:
        if self._at == len(self._tokens):
            last = (self._tokens or self._statement.tokens)[-1]
            raise SourceError(last.end, f"{wanted} is missing here")
        self._at += 1
        return self._tokens[self._at - 1]

    def _expect(self, sign: str) -> None:
        if not is_sign(token := self._take(f"a {sign}"), sign):
            raise self._stray(token)

    def _expression(self, least: int) -> Expression:
        """An operand, and all the operators after it whose level is at least `least`."""
        left = self._first(least)
        while (operator := self.BINARY.get(self._sign())) and operator[0] >= least:
            left = self._binary(self._take(), left, self._expression(operator[0] + 1))
        return left

    def _first(self, least: int) -> Expression:
        return self._prefixed(least) if self._sign() in self.UNARY else self._operand(self._take())

    def _prefixed(self, _least: int, /) -> Expression:
        token = self._take()
        level, work = self.UNARY[token.text]
        return _folded(token.start, work, self._expression(level))

    def _binary(self, token: Token, left: Expression, right: Expression) -> Expression:
        return _folded(token.start, self.BINARY[token.text][1], left, right)

    def _operand(self, token: Token) -> Expression:
        if simple := _simple(token):
            return simple
        if token.kind == "string" and 0 < len(token.text) <= self.LONGEST_STRING:
            return Characters(token)
        if is_sign(token, "$"):
            return Here()
        if is_sign(token, "("):
            inner = self._expression(0)
            self._expect(")")
            return inner
        raise self._stray(token, wants_value=True)

    def _stray(self, token: Token, *, wants_value: bool = False) -> SourceError:
        written = self._statement.written([token])
        if token.kind == "error":
            message = token.text
        elif token.kind == "string" and wants_value:
            most = "one character" if self.LONGEST_STRING == 1 else "one to four characters"
            message = f"only a string of {most} can be a number"
        elif wants_value:
            message = f"a value is wanted here, and not {written}"
        else:
            message = (
                f"{written} is not expected here: is a comma missing, or a ; before a comment?"
            )
        return SourceError(token.start, self._advice(token, written) or message)

    def _advice(self, token: Token, written: str, /) -> str:
        """What the dialect has to say of a token that is out of place, if anything."""
        raise NotImplementedError


def _simple(token: Token) -> Expression | None:
    if token.kind == "name":
        return Name(token)
    if token.kind == "number":
        return Number(token.value, 0, not token.text.rstrip("dD").isdigit())
    return None


def _folded(column: int, work: Callable[..., Number], *operands: Expression) -> Expression:
    """An operation or, if its operands are numbers and it allows them, its result."""
    if isinstance(operands[0], Number) and isinstance(operands[-1], Number):
        try:
            return work(*operands)
        except NumberError:
            pass
    return Operation(column, work, operands)
