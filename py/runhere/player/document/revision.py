"""One state of a document, and the program that it makes."""

from functools import lru_cache
from typing import NamedTuple

from runhere.basic.problems import ListingError, Problem
from runhere.basic.program import Program
from runhere.errors import RunHereError
from runhere.machine.files.programs import Loadable, with_basic
from runhere.player.document.origins import Origin


class Build(NamedTuple):
    loadable: Loadable | None = None
    program: Program = Program(())
    errors: tuple[Problem, ...] = ()
    warnings: tuple[Problem, ...] = ()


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
        program, warnings = origin.language.build(source, origin.name)
    except ListingError as error:
        return Build(errors=error.problems)
    except RunHereError as error:
        return Build(errors=(Problem(origin.name, 1, 1, "", str(error)),))
    return Build(with_basic(origin.base, program, origin.name), program, warnings=warnings)
