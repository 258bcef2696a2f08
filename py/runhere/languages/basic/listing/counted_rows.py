"""Removes the row counts that come along when a listing is copied from a web page or an editor."""

import re
from itertools import pairwise

from runhere.languages.basic.listing.dialects import HEADER
from runhere.languages.basic.syntax.line_numbers import is_line
from runhere.rows import BLANK

_COUNT = re.compile(f"[{BLANK}]*([0-9]{{1,5}})(?:[.:)]|[{BLANK}]*[|│])?(?:[{BLANK}]+|$)")


def without_counts(rows: list[str]) -> list[str] | None:
    """The rows with spaces for their counts, so that columns stay true. None if they have none."""
    counts: dict[int, re.Match[str]] = {}
    for at, row in enumerate(rows):
        if count := _COUNT.match(row):
            counts[at] = count
        elif row.strip(BLANK):
            return None
    steps = [(b - a, int(counts[b][1]) - int(counts[a][1])) for a, b in pairwise(counts)]
    if any(not 1 <= counted <= passed for passed, counted in steps):  # empty rows may be counted
        return None
    if not steps and [int(count[1]) for count in counts.values()] != [1]:
        return None
    bare = list(rows)
    for at, count in counts.items():
        bare[at] = " " * count.end() + rows[at][count.end() :]
    contents = (row.strip(BLANK) for row in bare)
    first = next((each for each in contents if each and each[0] != "#"), "")
    return bare if is_line(first) or HEADER.match(first) else None
