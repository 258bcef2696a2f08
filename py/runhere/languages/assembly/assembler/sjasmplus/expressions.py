"""sjasmplus's operators, which bind as C's do and work on signed 32-bit numbers. True is -1."""

import operator
from collections.abc import Callable
from typing import Protocol, cast

from runhere.languages.assembly.assembler.expressions import (
    Defined,
    Expression,
    Name,
    Parser,
    Scope,
    by_spelling,
)
from runhere.languages.assembly.assembler.numbers import (
    Binary,
    Number,
    NumberError,
    Value,
    high,
    low,
    truncated,
)
from runhere.languages.assembly.syntax.errors import SourceError
from runhere.languages.assembly.syntax.tokens import Token, is_sign

EITHER, BOTH, OR, XOR, AND, EQUALITY, ORDER, EXTREME, SHIFT, SUM, PRODUCT, PREFIX = range(12)

TRUE, FALSE = Number(-1), Number(0)

_REFUSED = {
    "$$": "$$ is not supported: a 48K Spectrum has no banks of memory",
    "$$$$": "$$$$ is not supported: a 48K Spectrum has no banks of memory",
    "{": "reading memory with { } is not supported",
}


def _signed(exact: int) -> int:
    return (exact + 0x8000_0000 & 0xFFFF_FFFF) - 0x8000_0000


def _plain(work: Callable[[int, int], int], *, is_bits: bool = False) -> Binary:
    """An operator whose result is no address. What comes of a complement may still be a mask."""

    def result(left: Number, right: Number) -> Number:
        exact = _signed(work(left.exact, right.exact))
        return Number(exact, 0, is_bits, exact < 0 and (left.wraps or right.wraps))

    return result


def _test(holds: Callable[[int, int], object]) -> Binary:
    return lambda left, right: TRUE if holds(left.exact, right.exact) else FALSE


def _add(left: Number, right: Number) -> Number:
    """The sum. An address plus a distance is still an address."""
    exact = _signed(left.exact + right.exact)
    return Number(exact, left.labels + right.labels, False, exact < 0 and left.wraps)


def _negate(number: Number) -> Number:
    return Number(_signed(-number.exact), -number.labels)


def _divide(dividend: int, divisor: int) -> int:
    if not divisor:
        raise NumberError("this divides by 0")
    return truncated(dividend, divisor)


class _Displaced(Protocol):
    def stored_at(self) -> Number: ...


class _StoredAt:
    """`$$$`, where the statement's bytes go, which inside DISP is not where they will run."""

    def evaluate(self, scope: Scope) -> Value:
        return cast(_Displaced, scope).stored_at()


class SjasmplusParser(Parser):
    """Parses an expression as sjasmplus does."""

    BINARY = by_spelling(
        ("*", PRODUCT, _plain(operator.mul)),
        ("/", PRODUCT, _plain(_divide)),
        ("% mod", PRODUCT, _plain(lambda left, right: left - _divide(left, right) * right)),
        ("+", SUM, _add),
        ("-", SUM, lambda left, right: _add(left, _negate(right))),
        ("<< shl", SHIFT, _plain(lambda left, right: left << right % 32)),
        (">> shr", SHIFT, _plain(lambda left, right: left >> right % 32)),
        (">>>", SHIFT, _plain(lambda left, right: (left & 0xFFFF_FFFF) >> right % 32)),
        ("<?", EXTREME, _plain(min)),
        (">?", EXTREME, _plain(max)),
        ("<", ORDER, _test(operator.lt)),
        ("<=", ORDER, _test(operator.le)),
        (">", ORDER, _test(operator.gt)),
        (">=", ORDER, _test(operator.ge)),
        ("= ==", EQUALITY, _test(operator.eq)),
        ("!=", EQUALITY, _test(operator.ne)),
        ("& and", AND, _plain(operator.and_, is_bits=True)),
        ("^ xor", XOR, _plain(operator.xor, is_bits=True)),
        ("| or", OR, _plain(operator.or_, is_bits=True)),
        ("&&", BOTH, _test(lambda left, right: left and right)),
        ("||", EITHER, _test(lambda left, right: left or right)),
    )
    UNARY = by_spelling(
        ("+", PREFIX, lambda number: number),
        ("-", PREFIX, _negate),
        ("~", PREFIX, lambda number: Number(~number.exact, 0, True, number.exact >= 0)),
        ("! not", PREFIX, lambda number: FALSE if number.exact else TRUE),
        ("abs", PREFIX, lambda number: Number(_signed(abs(number.exact)))),
        ("high", PREFIX, high),
        ("low", PREFIX, low),
    )
    LONGEST_STRING = 4

    def _operand(self, token: Token) -> Expression:
        if token.kind == "number" and token.value > 0x7FFF_FFFF:
            if token.value > 0xFFFF_FFFF:
                raise SourceError(token.start, "this number does not fit in 32 bits")
            return Number(_signed(token.value), is_bits=True)
        if token.kind == "word" and token.text == "exist":
            name = self._operand(self._take("a label"))
            if not isinstance(name, Name):
                raise SourceError(token.start, "EXIST needs a label after it")
            return Defined(name.token, TRUE)
        if token.kind == "name" and token.text.lower() == "sizeof" and self._sign() == "(":
            message = "SIZEOF is not supported: subtract the label from one that follows it"
            raise SourceError(token.start, message)
        return _StoredAt() if is_sign(token, "$$$") else super()._operand(token)

    def _advice(self, token: Token, _written: str, /) -> str:
        if is_sign(token, "&") and token is self._tokens[0]:
            return "sjasmplus writes a hexadecimal number as in $FF, #FF or 0xFF"
        return _REFUSED.get(token.text, "") if token.kind == "sign" else ""
