"""The assembler's way in: it chooses a dialect, and assembles in it."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import islice

from runhere.diagnostics import MAX_DIAGNOSTICS, DiagnosticError
from runhere.errors import RunHereError
from runhere.languages.assembly.assembler import detection
from runhere.languages.assembly.assembler.assembled import Assembled
from runhere.languages.assembly.assembler.context import Codes
from runhere.languages.assembly.assembler.pasmo import flow as pasmo
from runhere.languages.assembly.assembler.sjasmplus import flow as sjasmplus
from runhere.languages.assembly.assembler.sources import Sources
from runhere.languages.file_names import ASSEMBLY_DIALECTS, SJASMPLUS
from runhere.rows import Find


def assemble(
    sources: Sources, codes: Codes = lambda _: None, dialect: str | None = None
) -> Assembled:
    """Assemble a source. Raises DiagnosticError with every mistake in it.

    Unless `dialect` or the source says otherwise, whatever Pasmo's rules accept has their bytes.
    """
    if dialect not in (None, *ASSEMBLY_DIALECTS):
        choices = " or ".join(ASSEMBLY_DIALECTS)
        raise RunHereError(f"{sources.name} is assembly, whose dialect is {choices}, not {dialect}")
    with _no_collection():
        dialect = dialect or detection.declared(sources)
        if dialect == SJASMPLUS:
            return sjasmplus.assemble(sources, codes)
        try:
            made = pasmo.assemble(sources, codes)
        except DiagnosticError as refusal:
            other = None if dialect else _as_sjasmplus(sources, codes, refusal)
            return other or _with_auto_local(sources, codes, refusal)
        doubts = () if dialect else tuple(detection.doubts(sources))
        return replace(made, warnings=made.warnings + doubts[:MAX_DIAGNOSTICS])


def find_files(source: bytes | str, name: str, find: Find) -> Sources:
    """A source with every file that it names, whether or not it has mistakes.

    A name may come from a DEFINE or a macro's argument, which only assembling can show.
    """
    sources = Sources(source, name, find, only_names=True)
    if sources.lacks_files:
        with suppress(RunHereError):
            assemble(sources, lambda _: 0, SJASMPLUS)
    return sources


def _as_sjasmplus(sources: Sources, codes: Codes, refusal: DiagnosticError) -> Assembled | None:
    """Assemble what Pasmo's rules refused, if it seems to be sjasmplus's."""
    if detection.shows_sjasmplus(sources, refusal):
        return sjasmplus.assemble(sources, codes)
    if detection.hints_at_sjasmplus(sources, refusal):
        with suppress(DiagnosticError):  # then it was a slip, and Pasmo's errors say more
            made = sjasmplus.assemble(sources, codes)
            return replace(made, warnings=(*islice(detection.fakes(refusal), 1), *made.warnings))
    return None


def _with_auto_local(sources: Sources, codes: Codes, refusal: DiagnosticError) -> Assembled:
    """Try again as `pasmo --alocal`, if that may help. Otherwise raise the fewer errors."""
    if detection.needs_auto_local(refusal):
        try:
            return pasmo.assemble(sources, codes, auto_local=True)
        except DiagnosticError as error:
            refusal = min(refusal, error, key=lambda each: len(each.diagnostics))
    raise refusal from None


@contextmanager
def _no_collection() -> Iterator[None]:
    """Nearly all that is made here is kept, so the collector would only make long sources slow."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
