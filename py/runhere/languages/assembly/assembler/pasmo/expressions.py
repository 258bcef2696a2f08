"""Pasmo's operators, and the order in which they bind."""

import operator
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from runhere.languages.assembly.assembler.encoding import NAMED_OPERANDS
from runhere.languages.assembly.assembler.expressions import (
    Defined,
    Expression,
    Parser,
    Scope,
    by_spelling,
    checked,
)
from runhere.languages.assembly.assembler.numbers import (
    WORD,
    Binary,
    Number,
    NumberError,
    Value,
    high,
    known,
    low,
    truncated,
)
from runhere.languages.assembly.assembler.pasmo import arithmetic
from runhere.languages.assembly.assembler.pasmo.arithmetic import TRUE, is_true, truth
from runhere.languages.assembly.syntax.errors import SourceError
from runhere.languages.assembly.syntax.statements import Statement
from runhere.languages.assembly.syntax.tokens import Token, Tokens

# How tightly operators bind. A sign in front binds less than a sum does: to Pasmo, -1+2 is -3.
CHOICE, HALF, EITHER, BOTH, OR, AND, SIGN, COMPARISON, SUM, PRODUCT = range(10)

_SETTLES = {"&&": False, "||": True}  # if the left is this, the right is not looked at
_HABITS = {"==": "=", "<>": "!="}


class _Lazy(NamedTuple):
    """An operator that is given its operands as values, and works out those that it needs."""

    work: Callable[..., Number]
    operands: tuple[Expression, ...]

    def evaluate(self, scope: Scope) -> Value:
        values = [each.evaluate(scope) for each in self.operands]
        result = partial(self.work, *values)
        try:
            return result if any(map(callable, values)) else result()
        except SourceError:
            return result


class _Choice(NamedTuple):
    """`condition ? yes : no`."""

    column: int
    operands: tuple[Expression, Expression, Expression]

    def evaluate(self, scope: Scope) -> Value:
        condition, yes, no = (each.evaluate(scope) for each in self.operands)

        def chosen() -> Value:
            return yes if checked(self.column, is_true, known(condition)) else no

        return (lambda: known(chosen())) if callable(condition) else chosen()


class _Signed(NamedTuple):
    """A - or ~ and all that Pasmo applies it to, which is more than a reader would expect."""

    sign: Token
    steps: list[Token]  # the operators after the first operand
    first: str  # that operand as it is written
    rest: str

    def result(self, first: Value, *others: Value) -> Number:
        """Pasmo's answer. Raises SourceError unless the usual reading gives the same 16 bits."""
        work, whole = PasmoParser.UNARY[self.sign.text][1], known(first)
        usual = work(whole)
        for token, value in zip(self.steps, others, strict=True):
            right, step = known(value), PasmoParser.BINARY[token.text][1]
            whole = checked(token.start, step, whole, right)
            usual = _as_usual(step, usual, right)
        pasmos, sign = work(whole), self.sign.text
        fits = abs(pasmos.exact) <= WORD
        if pasmos.word == usual.word:
            return pasmos if fits else usual
        advice = f"add brackets, and write ({sign}{self.first}){self.rest}"
        if fits:
            advice += f" or {sign}({self.first}{self.rest})"
        if sign == "-" and known(first).labels and [each.text for each in self.steps] == ["+"]:
            advice = f"write {self.rest.lstrip('+ ')}-{self.first}, or {advice}"
        message = (
            f"this looks like {usual.signed}, but to Pasmo the {sign} takes all that follows, "
            f"which gives {pasmos.signed}: {advice}"
        )
        raise SourceError(self.sign.start, message)


class PasmoParser(Parser):
    """Parses an expression as Pasmo does."""

    BINARY = by_spelling(
        ("*", PRODUCT, arithmetic.multiply),
        ("/", PRODUCT, arithmetic.divide),
        ("% mod", PRODUCT, arithmetic.remainder),
        ("<< shl", PRODUCT, arithmetic.shift_left),
        (">> shr", PRODUCT, arithmetic.shift_right),
        ("+", SUM, arithmetic.add),
        ("-", SUM, arithmetic.subtract),
        ("= eq", COMPARISON, arithmetic.comparison(operator.eq)),
        ("!= ne", COMPARISON, arithmetic.comparison(operator.ne)),
        ("< lt", COMPARISON, arithmetic.comparison(operator.lt)),
        ("<= le", COMPARISON, arithmetic.comparison(operator.le)),
        ("> gt", COMPARISON, arithmetic.comparison(operator.gt)),
        (">= ge", COMPARISON, arithmetic.comparison(operator.ge)),
        ("& and", AND, arithmetic.bitwise_and),
        ("| or", OR, arithmetic.bitwise_or),
        ("xor", OR, arithmetic.bitwise_xor),
        ("&&", BOTH, lambda left, right: truth(is_true(left) and is_true(right))),
        ("||", EITHER, lambda left, right: truth(is_true(left) or is_true(right))),
    )
    UNARY = by_spelling(
        ("+", SIGN, lambda number: number),
        ("-", SIGN, arithmetic.negate),
        ("~ not", SIGN, arithmetic.invert),
        ("!", SIGN, arithmetic.logical_not),
        ("high", HALF, high),
        ("low", HALF, low),
    )
    LONGEST_STRING = 1

    @classmethod
    def displacement(cls, statement: Statement, tokens: Tokens) -> Expression:
        """After IX or IY, Pasmo's minus takes all that follows, however loosely that binds."""
        if tokens[0].text == "+":
            return cls.parse(statement, tokens[1:])
        parser = cls(statement, tokens)
        return parser._finished(parser._signed(parser._take(), CHOICE))

    def _expression(self, least: int) -> Expression:
        condition = Parser._expression(self, least)
        if least > CHOICE or self._sign() != "?":
            return condition
        mark, yes = self._take(), self._expression(CHOICE)
        self._expect(":")
        return _Choice(mark.start, (condition, yes, self._expression(CHOICE)))

    def _prefixed(self, least: int) -> Expression:
        token = self._tokens[self._at]
        if self.UNARY[token.text][0] < least:
            message = f"put brackets round {token.text.upper()} and what follows it"
            raise SourceError(token.start, message)
        if token.text in ("-", "~"):
            return self._signed(self._take(), SIGN)
        return super()._prefixed(least)

    def _signed(self, sign: Token, least: int) -> Expression:
        start, operands, steps = self._at, [self._first(least)], []
        first = self._tokens[start : self._at]
        while (found := self.BINARY.get(self._sign())) and found[0] >= least:
            steps.append(self._take())
            operands.append(self._expression(found[0] + 1))
        if not steps and isinstance(operands[0], Number):
            return self.UNARY[sign.text][1](operands[0])
        rest = self._tokens[start + len(first) : self._at]
        signed = _Signed(sign, steps, *map(self._statement.written, (first, rest)))
        return _Lazy(signed.result, tuple(operands))

    def _binary(self, token: Token, left: Expression, right: Expression) -> Expression:
        if token.text in _SETTLES:
            return _Lazy(partial(_logical, token), (left, right))
        return super()._binary(token, left, right)

    def _operand(self, token: Token) -> Expression:
        if token.kind == "word" and token.text == "defined":
            return Defined(self._take("a label"), TRUE)
        if token.kind == "word" and token.text == "nul":
            is_last, self._at = self._at == len(self._tokens), len(self._tokens)
            return truth(is_last)
        return Parser._operand(self, token)

    def _advice(self, token: Token, written: str) -> str:
        if token.kind == "word" and token.text in NAMED_OPERANDS:
            if token is self._tokens[0] and self._tokens[1:] and self._sign() not in self.BINARY:
                return f"a comma is missing after {written}"
            return f"{written} is a register or a flag, so it cannot be a label or be in a sum"
        if token.kind == "sign" and token.text in _HABITS:
            return f"write {_HABITS[token.text]} for {token.text}"
        if token.kind == "number" and token.text[0] in "&%":
            return f"{written} is read as a number: put a space after the {token.text[0]}"
        return ""


def _logical(token: Token, left: Value, right: Value) -> Number:
    holds = checked(token.start, is_true, known(left))
    if holds != _SETTLES[token.text]:
        holds = checked(token.start, is_true, known(right))
    return truth(holds)


def _as_usual(step: Binary, left: Number, right: Number) -> Number:
    """One step as it is done outside Pasmo, where `left` may be negative.

    Pasmo's own reading has passed this step already, so `right` is a good divisor or shift.
    """
    if step in (arithmetic.divide, arithmetic.remainder):
        quotient = truncated(left.exact, right.exact)
        is_quotient = step is arithmetic.divide
        return Number(quotient if is_quotient else left.exact - quotient * right.exact)
    if step is arithmetic.shift_right:
        return Number(left.exact >> right.exact)
    try:
        return step(left, right)
    except NumberError:  # a comparison, whose answer is the opposite of that for 16 bits
        return arithmetic.logical_not(step(Number(left.word), Number(right.word)))
