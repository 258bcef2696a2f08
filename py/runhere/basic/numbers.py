"""The ROM's five-byte numbers."""

SIZE = 5
DIGITS = 8  # that PRINT shows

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


def _is_whole(value: Number) -> bool:
    """Past 32 bits every value lacks a fraction, but its last digits mean nothing."""
    return value % 1 == 0 and abs(value) <= 1 << 32
