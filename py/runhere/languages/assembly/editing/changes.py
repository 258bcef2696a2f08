"""How one source differs from another. Spacing is no change."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

MOST_COMPARED = 2000  # rows between the first difference and the last; more are paired in order


class Pair(NamedTuple):
    """A row of the old source and what it became, by their indexes. Either may be lacking."""

    old: int | None
    new: int | None
    same: bool


def words_of(row: str) -> str:
    """A row with its spacing normalised, for comparing."""
    return " ".join(row.split())


def paired(old: Sequence[str], new: Sequence[str]) -> list[Pair]:
    """Pair up every row of two sources, in order."""
    before, after = [*map(words_of, old)], [*map(words_of, new)]
    return [
        Pair(i, j, i is not None and j is not None and before[i] == after[j])
        for old_rows, new_rows in _stretches(before, after)
        for i, j in zip_longest(old_rows, new_rows)
    ]


def changed(old: Sequence[str], new: Sequence[str]) -> list[Pair]:
    """The pairs of rows that differ. Adding or removing an empty row is no change."""
    pairs = (
        Pair(_unless_empty(old, each.old), _unless_empty(new, each.new), False)
        for each in paired(old, new)
        if not each.same
    )
    return [each for each in pairs if each.old is not None or each.new is not None]


def marks_of(old: Sequence[str], new: Sequence[str]) -> dict[int, str]:
    """The mark, "added" or "replaced", of each changed row of the new source, by its number."""
    return {
        pair.new + 1: "added" if pair.old is None else "replaced"
        for pair in changed(old, new)
        if pair.new is not None
    }


def _unless_empty(rows: Sequence[str], at: int | None) -> int | None:
    return at if at is not None and rows[at].strip() else None


def _stretches(old: list[str], new: list[str]) -> Iterator[tuple[range, range]]:
    start = _alike(old, new)
    tail = _alike(old[start:][::-1], new[start:][::-1])
    old_rows, new_rows = range(start, len(old) - tail), range(start, len(new) - tail)
    yield range(start), range(start)
    if max(len(old_rows), len(new_rows)) > MOST_COMPARED:
        yield old_rows, new_rows
    else:
        matcher = SequenceMatcher(None, old[start : old_rows.stop], new[start : new_rows.stop])
        yield from ((old_rows[i:j], new_rows[k:m]) for _, i, j, k, m in matcher.get_opcodes())
    yield range(old_rows.stop, len(old)), range(new_rows.stop, len(new))


def _alike(old: list[str], new: list[str]) -> int:
    """How many rows they begin with in common."""
    both = enumerate(zip(old, new, strict=False))
    return next((at for at, (one, other) in both if one != other), min(len(old), len(new)))
