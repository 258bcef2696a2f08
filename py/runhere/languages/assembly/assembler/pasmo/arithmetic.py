"""The arithmetic of expressions, which gives Pasmo's answer or refuses.

Pasmo cuts every result to 16 bits with no sign. We keep the exact value, whose low 16 bits are
always Pasmo's, so that we can tell where the cutting would change an answer.
"""

import operator
from collections.abc import Callable

from runhere.languages.assembly.assembler.numbers import (
    HUGE,
    WORD,
    Binary,
    Number,
    NumberError,
    truncated,
)

FALSE, TRUE = Number(0, wraps=True), Number(WORD, wraps=True)


def is_true(number: Number) -> bool:
    """Whether a condition holds. Pasmo would take 65536 for false."""
    if number.exact and not number.word:
        raise NumberError(
            f"{number} is not 0, but 16-bit arithmetic would make it 0: use smaller values"
        )
    return bool(number.word)


def truth(holds: object) -> Number:
    """The value of a condition: all 16 bits if it holds."""
    return TRUE if holds else FALSE


def _result(exact: int, wraps: bool, labels: int = 0, is_bits: bool = False) -> Number:
    if wraps:
        exact &= WORD
    elif abs(exact) > HUGE:
        exact = HUGE + (exact & WORD)
    return Number(exact, labels, is_bits, wraps)


def negate(number: Number) -> Number:
    """Unary minus."""
    return _result(-number.exact, number.wraps, -number.labels)


def invert(number: Number) -> Number:
    """`~` or NOT, which flips all 16 bits."""
    return Number(~number.exact & WORD, is_bits=True, wraps=True)


def logical_not(number: Number) -> Number:
    """`!`, which is true only of 0."""
    return truth(not is_true(number))


def add(left: Number, right: Number) -> Number:
    """The sum. An address plus a distance is still an address."""
    return _result(left.exact + right.exact, left.wraps or right.wraps, left.labels + right.labels)


def subtract(left: Number, right: Number) -> Number:
    """The difference. An address minus an address is a distance."""
    return _result(left.exact - right.exact, left.wraps or right.wraps, left.labels - right.labels)


def multiply(left: Number, right: Number) -> Number:
    """The product, which never counts as an address."""
    return _result(left.exact * right.exact, left.wraps or right.wraps)


def divide(left: Number, right: Number) -> Number:
    """The quotient. Raises NumberError if 16-bit arithmetic would give another."""
    _check_divisor(right)
    exact = truncated(left.exact, right.exact)
    return _agreed(exact, left.word // right.word, left, right)


def remainder(left: Number, right: Number) -> Number:
    """`%` or MOD. Raises NumberError if 16-bit arithmetic would give another answer."""
    _check_divisor(right)
    return _agreed(left.exact % right.exact, left.word % right.word, left, right)


def shift_left(left: Number, right: Number) -> Number:
    """`<<` or SHL, by 0 to 31 places."""
    return _result(left.exact << _places(right), left.wraps)


def shift_right(left: Number, right: Number) -> Number:
    """`>>` or SHR. Raises NumberError if 16-bit arithmetic would give another answer."""
    places = _places(right)
    if -WORD <= left.exact < 0 and places >= 8:  # the usual way to get at a word's high byte
        return Number(left.word >> places)
    return _agreed(left.exact >> places, left.word >> places, left, right)


def bitwise_and(left: Number, right: Number) -> Number:
    """`&` or AND. A mask that is an ordinary positive number makes the result one too."""
    is_masked = (left.exact >= 0 and not left.wraps) or (right.exact >= 0 and not right.wraps)
    wraps = (left.wraps or right.wraps) and not is_masked
    return _result(left.exact & right.exact, wraps, is_bits=True)


def bitwise_or(left: Number, right: Number) -> Number:
    """`|` or OR."""
    return _result(left.exact | right.exact, left.wraps or right.wraps, is_bits=True)


def bitwise_xor(left: Number, right: Number) -> Number:
    """XOR. With $FFFF on the right, it is another spelling of NOT."""
    if right.exact == WORD:
        return invert(left)
    return _result(left.exact ^ right.exact, left.wraps or right.wraps, is_bits=True)


def comparison(compare: Callable[[int, int], bool]) -> Binary:
    """The operator that compares in this way. -1 and $FFFF are equal, being the same 16 bits."""

    def work(left: Number, right: Number) -> Number:
        exact, cut = compare(left.exact, right.exact), compare(left.word, right.word)
        fit = all(-0x8000 <= each.exact <= WORD for each in (left, right))
        if exact != cut and not (fit and compare in (operator.eq, operator.ne)):
            raise _disagreement(str(exact).lower(), str(cut).lower(), left, right)
        return truth(cut)

    return work


def _check_divisor(number: Number) -> None:
    if not is_true(number):
        raise NumberError("this divides by 0")


def _places(number: Number) -> int:
    """The count of a shift, which must be under 32 because Pasmo takes it modulo 32."""
    if not 0 <= number.exact < 32:
        raise NumberError(f"a shift must be by 0 to 31 places, and this is by {number}")
    return number.exact


def _agreed(exact: int, cut: int, left: Number, right: Number) -> Number:
    """The result of an operator, if 16-bit arithmetic gives the same."""
    if exact & WORD != cut:
        raise _disagreement(str(Number(exact)), str(cut), left, right)
    return Number(exact)


def _disagreement(exact: str, cut: str, left: Number, right: Number) -> NumberError:
    culprit = left if left.exact != left.word else right
    if culprit.exact < 0:
        cause = f"it has no negative values, such as {culprit}: work with positive ones"
    else:
        cause = f"{culprit} does not fit: write the answer, or keep each step below 65536"
    return NumberError(
        f"this is {exact}, but 16-bit arithmetic would make it {cut}, since {cause}. "
        "To cut a step to 16 bits on purpose, write (step & $FFFF)"
    )
