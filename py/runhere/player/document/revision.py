"""One state of a document, and the program that it makes."""

from typing import NamedTuple

from runhere.diagnostics import ListingError, Problem
from runhere.errors import RunHereError
from runhere.formats import Snapshot
from runhere.languages.protocol import Build
from runhere.player.document.origins import Origin

MOST_BUILDS = 4  # that are cached


class Revision(NamedTuple):
    """Equal revisions make the same program, so what is out of date is found by comparing them."""

    origin: Origin
    source: str | None  # None is the origin's tape or snapshot, as it is

    @property
    def text(self) -> str:
        return self.origin.listing if self.source is None else self.source

    @property
    def build(self) -> Build:
        build = _builds.pop(self, None) or _build(self)
        _builds[self] = build
        if len(_builds) > MOST_BUILDS:
            del _builds[next(iter(_builds))]
        return build

    @property
    def from_start(self) -> "Revision":
        """What a try plays: a saved state's listing, and not the moment at which it was saved.

        A snapshot that is the lesson's own program is played as it is.
        """
        origin = self.origin
        is_saved_state = isinstance(origin.base, Snapshot) and not origin.has_lessons_base
        return Revision(origin, self.text) if is_saved_state else self

    def forget_failure(self) -> None:
        """Drop a failed build from the cache, so that the next use builds the text again.

        The cause may have been a part of the player that could not be fetched, and the assembler
        reports that like any other error. So each run and each check calls this first.
        """
        if self in _builds and _builds[self].errors:
            del _builds[self]


_builds: dict[Revision, Build] = {}  # the one that was used longest ago comes first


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
