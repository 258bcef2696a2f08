"""The value of an expression, and the checks that it fits where it is used."""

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
        """The low 16 bits."""
        return self.exact & WORD

    @property
    def signed(self) -> int:
        """The exact value, except that one that wraps is negative if its top bit is set."""
        return self.exact - 0x10000 if self.wraps and self.exact > 0x7FFF else self.exact

    def evaluate(self, _scope: object, /) -> "Number":
        """A number is also the simplest `Expression`."""
        return self

    def __str__(self) -> str:
        return str(self.exact) if abs(self.exact) < HUGE else "a number of over 64 bits"


Unary = Callable[[Number], Number]
Binary = Callable[[Number, Number], Number]
Value = Number | Callable[[], Number]  # a function, if it needs a label that is further down


def known(value: Value) -> Number:
    """The number that a value stands for. Raises SourceError if it cannot be worked out."""
    return value() if callable(value) else value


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
    if low == number.exact or (-256 if number.wraps else -128) <= number.signed <= 0xFF:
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


def high(number: Number) -> Number:
    """HIGH: bits 8 to 15."""
    return Number(number.word >> 8, is_bits=True)


def low(number: Number) -> Number:
    """LOW: bits 0 to 7."""
    return Number(number.exact & 0xFF, is_bits=True)


def truncated(dividend: int, divisor: int) -> int:
    """A quotient that is rounded towards 0."""
    size = abs(dividend) // abs(divisor)
    return size if (dividend < 0) == (divisor < 0) else -size
