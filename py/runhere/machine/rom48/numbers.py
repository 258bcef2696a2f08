"""The ROM's five-byte numbers."""

import re
from math import frexp

SIZE = 5
DIGITS = 8  # that PRINT shows
_TOO_BIG = 2.0**127 - 2.0**94  # this would round to more than five bytes hold

Number = int | float


def exact(data: bytes) -> Number:
    """The value of five bytes, to the last bit."""
    if data[0] == 0:  # a small integer: 0, sign, low, high, 0
        return (data[2] | data[3] << 8) - (0x10000 if data[1] else 0)
    mantissa = int.from_bytes(data[1:SIZE], "big")  # the sign stands in for its top bit, always 1
    size = (mantissa | 1 << 31) * 2.0 ** (data[0] - 128 - 32)
    return -size if mantissa >> 31 else size


def number(data: bytes) -> Number:
    """The value of five bytes: a whole number exactly, any other to the digits that PRINT shows."""
    value = exact(data)
    if not _is_whole(value):
        value = float(f"{value:.{DIGITS}g}")
    return int(value) if _is_whole(value) else value


def show(value: Number) -> str:
    """A number as PRINT writes it: 0.5, .05, 1E+8."""
    mantissa, _, exponent = f"{abs(value):.{DIGITS - 1}e}".partition("e")
    power = int(exponent)
    sign = "-" if value < 0 else ""
    if not -5 <= power < DIGITS:
        return f"{sign}{mantissa.rstrip('0').rstrip('.')}E{power:+}"
    digits = f"{abs(value):.{DIGITS - 1 - power}f}"
    if "." in digits:
        digits = digits.rstrip("0").rstrip(".")
    return sign + (digits.lstrip("0") if power < -1 else digits)


def parse(text: str) -> bytes:
    """The five bytes nearest to a decimal number. Raises ValueError with the reason."""
    written = text.strip()
    if not re.fullmatch(r"[-+]?(?:[0-9]++\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?", written):
        raise ValueError(f"{written[:20]!r} is not a number")
    value = float(written)
    if abs(value) >= _TOO_BIG:
        raise ValueError(f"{written[:20]} is too big a number")
    if value.is_integer() and abs(value) <= 0xFFFF:
        return bytes([0, 0xFF if value < 0 else 0, *(int(value) & 0xFFFF).to_bytes(2, "little"), 0])
    fraction, power = frexp(abs(value))
    mantissa = round(fraction * 2**32)
    power += 128 + (mantissa >> 32)  # rounding may carry
    if power < 1:
        return bytes(SIZE)
    return bytes([power]) + (mantissa & 0x7FFFFFFF | (value < 0) << 31).to_bytes(4, "big")


def spell(data: bytes) -> str:
    """The fewest digits from which `parse` gives the same value."""
    value = exact(data)
    for digits in range(DIGITS, 12):  # 11 tell any two apart
        written = f"{value:.{digits}G}"
        if abs(float(written)) < _TOO_BIG and exact(parse(written)) == value:
            break
    return written


def _is_whole(value: Number) -> bool:
    """Past 32 bits every value lacks a fraction, but its last digits mean nothing."""
    return value % 1 == 0 and abs(value) <= 1 << 32
