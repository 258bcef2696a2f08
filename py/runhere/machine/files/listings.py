"""Listings, with each line passed by the ROM."""

from functools import cache, lru_cache

from runhere.basic.listing import Listing, read_listing
from runhere.basic.program import REMEMBERED_LINES
from runhere.machine.power import new_machine
from runhere.machine.rom48.syntax import SyntaxChecker


@cache
def _checker() -> SyntaxChecker:
    return SyntaxChecker(new_machine().engine)


@lru_cache(REMEMBERED_LINES)
def check_line(body: bytes) -> bytes | int:
    return _checker().check(body)


def checked_listing(source: bytes | str, name: str, dialect: str | None = None) -> Listing:
    return read_listing(source, name, check_line, dialect)
