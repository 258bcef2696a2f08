"""Checks the syntax of lines and listings with the real ROM, on a machine kept for the purpose."""

from functools import lru_cache

from runhere.languages.basic.listing.reader import Listing, read_listing
from runhere.machine.power import new_machine
from runhere.machine.rom48.program import REMEMBERED_LINES
from runhere.machine.rom48.syntax import SyntaxChecker

_idle_checkers: list[SyntaxChecker] = []


@lru_cache(REMEMBERED_LINES)
def check_line(body: bytes) -> bytes | int:
    """A tokenised line as the ROM would store it, or the offset at which the ROM refuses it.

    A checker is out of the idle list while it works, so no two threads share one, and one that
    fails never comes back.
    """
    try:
        checker = _idle_checkers.pop()
    except IndexError:
        checker = SyntaxChecker(new_machine().engine)
    verdict = checker.check(body)
    _idle_checkers.append(checker)
    return verdict


def checked_listing(source: bytes | str, name: str, dialect: str | None = None) -> Listing:
    """Read a listing as `read_listing` does, with the ROM as its syntax check."""
    return read_listing(source, name, check_line, dialect)
