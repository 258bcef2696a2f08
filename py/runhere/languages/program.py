"""Any file that holds a program, as a tape or a snapshot, and the BASIC in either."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from runhere import formats
from runhere.diagnostics import Problem
from runhere.formats import Tape
from runhere.languages.basic.tape import tape_of
from runhere.languages.file_names import is_assembly
from runhere.machine.tapes import Loadable
from runhere.rows import Find

if TYPE_CHECKING:  # a page fetches the assembler only if it needs it
    from runhere.languages.assembly.assembler.assembled import Assembled
    from runhere.languages.basic.listing.reader import Listing


@dataclass(frozen=True)
class CodeTape(Tape):
    """A tape that was made from assembly source, and so knows which row is at each address.

    Two sources can make the same blocks, so these tapes are equal only if their source is too.
    """

    code: "Assembled" = field(kw_only=True)


class Reading(NamedTuple):
    """A file's program, with what its reader had to guess."""

    program: Loadable
    warnings: Sequence[Problem] = ()
    listing: "Listing | None" = None  # if the file was a BASIC listing


def is_source(data: bytes, name: str) -> bool:
    """In either language, and not a tape or snapshot."""
    return is_assembly(name) or formats.is_listing(data, name)


def read_program(data: bytes, name: str, find: Find = lambda _: None) -> Loadable:
    return read_with_warnings(data, name, find).program


def read_with_warnings(data: bytes, name: str, find: Find, dialect: str | None = None) -> Reading:
    """`find` gives the files that assembly source names."""
    if is_assembly(name):
        from runhere.languages.assembly.tape import (
            assembled,
            code_tape,
        )

        tape = code_tape(assembled(data, name, find), name)
        return Reading(tape, tape.code.warnings)
    if not formats.is_listing(data, name):
        return Reading(formats.read(data, name))
    from runhere.languages.basic.listing.rom_check import checked_listing  # noqa: PLC0415

    listing = checked_listing(data, name, dialect)
    return Reading(tape_of(listing.program, name), listing.warnings, listing)
