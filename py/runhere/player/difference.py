"""The one stretch in which two texts, or two lists of rows, differ."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple


class Difference(NamedTuple):
    """`old[start:old_end]` became `new[start:new_end]`."""

    start: int
    old_end: int
    new_end: int


def difference(old: Sequence[str], new: Sequence[str]) -> Difference:
    """Find where two sequences differ. This bisects, since Python compares slices quickly."""
    most = min(len(old), len(new))
    start = bisect_left(range(1, most + 1), True, key=lambda n: old[:n] != new[:n])
    tail = bisect_left(range(1, most - start + 1), True, key=lambda n: old[-n:] != new[-n:])
    return Difference(start, len(old) - tail, len(new) - tail)
