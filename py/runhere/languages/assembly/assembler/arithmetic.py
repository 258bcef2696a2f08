"""The arithmetic of expressions, which gives Pasmo's answer or refuses.

Pasmo cuts every result to 16 bits with no sign. We keep the exact value, whose low 16 bits are
always Pasmo's, so that we can tell where the cutting would change an answer.
"""

import operator
from collections.abc import Callable
from typing import NamedTuple

WORD = 0xFFFF
HUGE = 1 << 64  # past this only the low 16 bits are kept exact, so that work stays bounded


class Number(NamedTuple):
    """The value of an expression, and what the way in which it was written says about it."""

    exact: int
    labels: int = 0  # labels added less labels subtracted: 1 for an address, 0 for a distance
    is_bits: bool = False  # written as bits, as $FE is, so it may stand for a negative byte
    wraps: bool = False  # made from ~ or from true, which mean something only in 16 bits

    @property
    def word(self) -> int:
        """The value as Pasmo has it."""
        return self.exact & WORD

    @property
    def signed(self) -> int:
        """The exact value, except that one that wraps is negative if its top bit is set."""
        return self.exact - 0x10000 if self.wraps and self.exact > 0x7FFF else self.exact

    def __str__(self) -> str:
        return str(self.exact) if abs(self.exact) < HUGE else "a number of over 64 bits"


FALSE, TRUE = Number(0, wraps=True), Number(WORD, wraps=True)


class NumberError(Exception):
    """A value that cannot be used where it stands. The caller knows the place."""


def as_word(number: Number) -> int:
    """The number as 16 bits. Values down to -65535 fit, since adding one is a way to subtract."""
    if abs(number.exact) > WORD:
        raise NumberError(
            f"{number} does not fit in 16 bits, which hold up to 65535: "
            f"write a smaller value, or {number.word} if only the low 16 bits are meant"
        )
    return number.word


def as_byte(number: Number) -> int:
    """The number as 8 bits. A complement such as ~$80 fits, since its high byte is all ones."""
    low = number.exact & 0xFF
    if (-256 if number.wraps else -128) <= number.signed <= 0xFF:
        return low
    if number.labels == 1:
        raise NumberError(
            f"this is the address {number}, which does not fit in a byte: "
            "use a register pair or DW, or put LOW or HIGH before it for one half"
        )
    raise NumberError(
        f"{number} does not fit in a byte, which holds -128 to 255: "
        f"use a register pair or DW, or write {low} if only the low byte is meant"
    )


def as_displacement(number: Number) -> int:
    """The byte that is added to IX or IY. Written as bits, $FE is a usual spelling of -2."""
    value = number.signed
    if -128 <= value <= (0xFF if number.is_bits else 127):
        return value & 0xFF
    advice = "add the distance to the register first"
    if 127 < value <= 0xFF:
        advice += f", or write {value - 256} if that is meant"
    raise NumberError(f"an index reaches from -128 to +127, and this is {number}: {advice}")


def as_count(number: Number) -> int:
    """How many bytes DEFS is to fill, or how often REPT is to repeat."""
    if not 0 <= number.exact <= WORD:
        raise NumberError(f"a count must be from 0 to 65535, and this is {number}")
    return number.exact


def is_true(number: Number) -> bool:
    """Whether a condition holds. Pasmo would take 65536 for false."""
    if number.exact and not number.word:
        raise NumberError(
            f"{number} is not 0, but 16-bit arithmetic would make it 0: use smaller values"
        )
    return bool(number.word)


def _truth(holds: object) -> Number:
    return TRUE if holds else FALSE


def _result(exact: int, *operands: Number, labels: int = 0, is_bits: bool = False) -> Number:
    wraps = any(each.wraps for each in operands)
    if wraps:
        exact &= WORD
    elif abs(exact) > HUGE:
        exact = HUGE + (exact & WORD)
    return Number(exact, labels, is_bits, wraps)


Unary = Callable[[Number], Number]
Binary = Callable[[Number, Number], Number]


def negate(number: Number) -> Number:
    """Unary minus."""
    return _result(-number.exact, number, labels=-number.labels)


def invert(number: Number) -> Number:
    """`~` or NOT, which flips all 16 bits."""
    return Number(~number.exact & WORD, is_bits=True, wraps=True)


def logical_not(number: Number) -> Number:
    """`!`, which is true only of 0."""
    return _truth(not is_true(number))


def high(number: Number) -> Number:
    """HIGH: bits 8 to 15."""
    return Number(number.word >> 8, is_bits=True)


def low(number: Number) -> Number:
    """LOW: bits 0 to 7."""
    return Number(number.exact & 0xFF, is_bits=True)


def add(left: Number, right: Number) -> Number:
    """The sum. An address plus a distance is still an address."""
    return _result(left.exact + right.exact, left, right, labels=left.labels + right.labels)


def subtract(left: Number, right: Number) -> Number:
    """The difference. An address minus an address is a distance."""
    return _result(left.exact - right.exact, left, right, labels=left.labels - right.labels)


def multiply(left: Number, right: Number) -> Number:
    """The product, which never counts as an address."""
    return _result(left.exact * right.exact, left, right)


def divide(left: Number, right: Number) -> Number:
    """The quotient. Raises NumberError if 16-bit arithmetic would give another."""
    _check_divisor(right)
    exact = truncated(left.exact, right.exact)
    return _agreed(exact, left.word // right.word, left, right)


def remainder(left: Number, right: Number) -> Number:
    """`%` or MOD. Raises NumberError if 16-bit arithmetic would give another answer."""
    _check_divisor(right)
    return _agreed(left.exact % right.exact, left.word % right.word, left, right)


def truncated(dividend: int, divisor: int) -> int:
    """A quotient that is rounded towards 0."""
    size = abs(dividend) // abs(divisor)
    return size if (dividend < 0) == (divisor < 0) else -size


def shift_left(left: Number, right: Number) -> Number:
    """`<<` or SHL, by 0 to 31 places."""
    return _result(left.exact << _places(right), left)


def shift_right(left: Number, right: Number) -> Number:
    """`>>` or SHR. Raises NumberError if 16-bit arithmetic would give another answer."""
    places = _places(right)
    if -WORD <= left.exact < 0 and places >= 8:  # the usual way to get at a word's high byte
        return Number(left.word >> places)
    return _agreed(left.exact >> places, left.word >> places, left, right)


def bitwise_and(left: Number, right: Number) -> Number:
    """`&` or AND. A mask that is an ordinary positive number makes the result one too."""
    is_masked = any(each.exact >= 0 and not each.wraps for each in (left, right))
    exact = left.exact & right.exact
    return Number(exact, is_bits=True) if is_masked else _result(exact, left, right, is_bits=True)


def bitwise_or(left: Number, right: Number) -> Number:
    """`|` or OR."""
    return _result(left.exact | right.exact, left, right, is_bits=True)


def bitwise_xor(left: Number, right: Number) -> Number:
    """XOR. With $FFFF on the right, it is another spelling of NOT."""
    if right.exact == WORD:
        return invert(left)
    return _result(left.exact ^ right.exact, left, right, is_bits=True)


def both(left: Number, right: Number) -> Number:
    """`&&`, the logical and."""
    return _truth(is_true(left) and is_true(right))


def either(left: Number, right: Number) -> Number:
    """`||`, the logical or."""
    return _truth(is_true(left) or is_true(right))


def comparison(compare: Callable[[int, int], bool]) -> Binary:
    """The operator that compares in this way. -1 and $FFFF are equal, being the same 16 bits."""

    def work(left: Number, right: Number) -> Number:
        exact, cut = compare(left.exact, right.exact), compare(left.word, right.word)
        fit = all(-0x8000 <= each.exact <= WORD for each in (left, right))
        if exact != cut and not (fit and compare in (operator.eq, operator.ne)):
            raise _disagreement(str(exact).lower(), str(cut).lower(), left, right)
        return _truth(cut)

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
