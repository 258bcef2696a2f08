"""Listings, with each line passed by the ROM."""

from functools import lru_cache

from runhere.languages.basic.listing.reader import Listing, read_listing
from runhere.machine.power import new_machine
from runhere.machine.rom48.program import REMEMBERED_LINES
from runhere.machine.rom48.syntax import SyntaxChecker

_idle_checkers: list[SyntaxChecker] = []


@lru_cache(REMEMBERED_LINES)
def check_line(body: bytes) -> bytes | int:
    """A checker is out of the list while it works, so no two threads share one, and one that
    fails never comes back."""
    try:
        checker = _idle_checkers.pop()
    except IndexError:
        checker = SyntaxChecker(new_machine().engine)
    verdict = checker.check(body)
    _idle_checkers.append(checker)
    return verdict


def checked_listing(source: bytes | str, name: str, dialect: str | None = None) -> Listing:
    return read_listing(source, name, check_line, dialect)
