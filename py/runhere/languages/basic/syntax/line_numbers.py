"""How a row of BASIC begins and ends."""

import re

from runhere.rows import BLANK

_CURSOR = re.compile(f">[{BLANK}]*(?=[A-Za-z])")  # LIST puts it after the current line's number


def line_number(row: str) -> tuple[int | None, int]:
    """The number that begins a row, if any, and the index of what follows it and its padding."""
    rest = row.lstrip(BLANK)
    after = rest.lstrip("0123456789")
    digits = rest[: len(rest) - len(after)]
    number = int(digits.lstrip("0")[:9] or 0) if digits else None  # int() refuses thousands
    statement = after.lstrip(BLANK)
    if digits and (cursor := _CURSOR.match(statement)):
        statement = statement[cursor.end() :]
    return number, len(row) - len(statement)


def is_line(row: str) -> bool:
    """Whether a row is a line number and a statement, or a bare number, and not "10,20,30"."""
    number, start = line_number(row)
    return number is not None and bool(re.match(r"$|[A-Za-z:\\{@]", row[start : start + 1]))


def continues(row: str) -> bool:
    """Whether a row ends in a backslash that is not half of an escape."""
    bare = row.rstrip(BLANK)
    backslashes = len(bare) - len(bare.rstrip("\\"))
    return backslashes % 2 == 1 and not row.startswith("  ", len(bare))
