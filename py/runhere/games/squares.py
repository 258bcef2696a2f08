"""Lists of squares in words, which all the games need."""

from collections.abc import Iterable

from runhere.messages import translate


def listed(squares: Iterable[int], joined: str = "squares_and") -> str:
    """List squares in order, as in "1, 5 and 9". `joined` names the message that ends the list."""
    *others, last = map(str, sorted(squares))
    return translate(joined, others=", ".join(others), last=last) if others else last
