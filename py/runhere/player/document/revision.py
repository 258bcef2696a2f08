"""One state of a document, and the program that it makes."""

from functools import lru_cache
from typing import NamedTuple

from runhere.errors import RunHereError
from runhere.player.document.origins import Origin
from runhere.player.languages.protocol import Build
from runhere.problems import ListingError, Problem


class Revision(NamedTuple):
    """Equal revisions make the same program, so what is out of date is found by comparing them."""

    origin: Origin
    source: str | None  # None is the origin's tape or snapshot, as it is

    @property
    def text(self) -> str:
        return self.origin.listing if self.source is None else self.source

    @property
    def build(self) -> Build:
        return _build(self)


@lru_cache(4)
def _build(revision: Revision) -> Build:
    origin, source = revision
    if source is None:
        return Build(origin.base, origin.program)
    try:
        return origin.language.editing.build(source, origin.name, origin.base)
    except ListingError as error:
        errors = error.problems
    except RunHereError as error:
        errors = (Problem(origin.name, 1, 1, "", str(error)),)
    return Build(None, origin.language.program_on(None), errors)
