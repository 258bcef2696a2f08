"""Finding a part of a listing: by line numbers in BASIC, and by rows or labels in assembly."""

import re

from runhere.course.exhibits import Excerpt, Listing
from runhere.course.settings.toml_file import suggestion
from runhere.errors import RunHereError
from runhere.languages.assembly.syntax.rows import row_of
from runhere.languages.basic.syntax.line_numbers import is_line, line_number
from runhere.languages.file_names import ASSEMBLY
from runhere.rows import plain

_END = r"([\w.?@]{0,100}?)"
_RANGE = re.compile(rf"{_END}(?:\s*(-|\.\.|\s)\s*{_END})?")
NUMBERS = re.compile(r"[0-9]+|[0-9]*(-|\.\.)[0-9]+|[0-9]+(-|\.\.)")


def excerpt(listing: Listing, wanted: str) -> Excerpt:
    """The part that a range such as `10-40` names. Both ends are in it, and either may be left out.

    One label alone names its routine, which goes on until an empty row.
    """
    if not wanted:
        return Excerpt(listing)
    if not (parts := _RANGE.fullmatch(wanted)) or not (parts[1] or parts[3]):
        raise RunHereError(f'"{wanted[:40]}" is no range: write one such as 10-40')
    first, last = parts[1], parts[3] if parts[2] else parts[1]
    rows = listing.text.rstrip("\n").split("\n")
    if listing.extension == ".bas":
        return Excerpt(listing, *_basic_rows(rows, _number(first, 0), _number(last, 10**9)))
    start = _row(listing, rows, first) if first else 0
    end = _row(listing, rows, last) if last else len(rows) - 1
    if not (parts[2] or first.isdigit()):
        end = next((at for at in range(start, len(rows)) if not rows[at].strip()), len(rows)) - 1
    if end < start:
        raise RunHereError(f"this range runs backwards: {last} is above {first}")
    return Excerpt(listing, start, end + 1)


def basic_lines(rows: list[str]) -> dict[int, range]:
    """The rows of each BASIC line, by its number, without the empty rows and comments below it."""
    found: dict[int, range] = {}
    number = None
    for at, row in enumerate(map(plain, rows)):
        if is_line(row):
            number = line_number(row)[0] or 0
            found[number] = range(at, at + 1)
        elif number is not None and row.strip() and not row.lstrip().startswith("#"):
            found[number] = range(found[number].start, at + 1)
    return found


def _basic_rows(rows: list[str], first: int, last: int) -> tuple[int, int]:
    if last < first:
        raise RunHereError(f"this range runs backwards: write {last}-{first}")
    lines = basic_lines(rows)
    if not (chosen := [lines[number] for number in lines if first <= number <= last]):
        span = f"its lines run from {min(lines)} to {max(lines)}" if lines else "it has no lines"
        raise RunHereError(f"the listing has no line in that range: {span}")
    return min(each.start for each in chosen), max(each.stop for each in chosen)


def _number(text: str, default: int) -> int:
    if text and not re.fullmatch("[0-9]{1,9}", text):
        raise RunHereError("a part of a BASIC listing is named by line numbers, such as 10-40")
    return int(text or default)


def _row(listing: Listing, rows: list[str], name: str) -> int:
    if re.fullmatch("[0-9]+", name):
        if not 1 <= int(name) <= len(rows):
            raise RunHereError(f"there is no row {name}: the rows run from 1 to {len(rows)}")
        return int(name) - 1
    labels: dict[str, int] = {}
    for at, text in enumerate(rows if listing.extension == ASSEMBLY else ()):
        if (tokens := row_of("", at, text).tokens) and tokens[0].kind in ("name", "label"):
            labels.setdefault(text[tokens[0].start : tokens[0].end], at)
    alike = (at for label, at in labels.items() if label.lower() == name.lower())
    if (found := labels.get(name, next(alike, None))) is None:
        raise RunHereError(f'the listing has no label "{name}"{suggestion(name, labels)}')
    return found
