"""Any file that holds a program, as a tape or a snapshot, and the BASIC in either."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from runhere import formats
from runhere.basic.program import Program, lines_of
from runhere.core.ula import ROM_END
from runhere.formats import Snapshot, Tape
from runhere.formats.tape import (
    NO_AUTOSTART,
    Block,
    Data,
    Header,
    Kind,
    first_program,
    program_tape,
)
from runhere.machine.rom48 import interpreter
from runhere.problems import Problem
from runhere.rows import Find

if TYPE_CHECKING:  # a page fetches the assembler only if it needs it
    from runhere.assembly.assembled import Assembled
    from runhere.basic.listing import Listing

Loadable = Tape | Snapshot
ASSEMBLY = ".asm"


@dataclass(frozen=True)
class ListingTape(Tape):
    """A tape that was made from a BASIC listing. Its program starts on a clear screen."""


@dataclass(frozen=True)
class CodeTape(Tape):
    """A tape that was made from assembly source, and so knows which row is at each address.

    Two sources can make the same blocks, so these tapes are equal only if their source is too.
    """

    code: "Assembled" = field(kw_only=True)


def as_listing(program: Loadable) -> Loadable:
    """Restore what a listing's tape loses when it is written to a file and read again."""
    return ListingTape(program.blocks, program.warnings) if type(program) is Tape else program


class Reading(NamedTuple):
    """A file's program, with what its reader had to guess."""

    program: Loadable
    warnings: Sequence[Problem] = ()
    listing: "Listing | None" = None  # if the file was a BASIC listing


def is_assembly(name: str) -> bool:
    return name.lower().endswith(ASSEMBLY)


def is_source(data: bytes, name: str) -> bool:
    """In either language, and not a tape or snapshot."""
    return is_assembly(name) or formats.is_listing(data, name)


def stem(name: str) -> str:
    file = name.replace("\\", "/").rpartition("/")[2]
    return file.rpartition(".")[0] or file


def tape_of(program: Program, name: str) -> ListingTape:
    """What saving the program gives, under its file's name."""
    saved = program_tape(stem(name), program.to_bytes(), program.variables, program.autostart)
    return ListingTape(saved.blocks)


def read_program(data: bytes, name: str, find: Find = lambda _: None) -> Loadable:
    return read_with_warnings(data, name, find).program


def read_with_warnings(data: bytes, name: str, find: Find, dialect: str | None = None) -> Reading:
    """`find` gives the files that assembly source names."""
    if is_assembly(name):
        from runhere.machine.files.code import assembled, code_tape  # noqa: PLC0415

        tape = code_tape(assembled(data, name, find), name)
        return Reading(tape, tape.code.warnings)
    if not formats.is_listing(data, name):
        return Reading(formats.read(data, name))
    from runhere.machine.files.listings import checked_listing  # noqa: PLC0415

    listing = checked_listing(data, name, dialect)
    return Reading(tape_of(listing.program, name), listing.warnings, listing)


def basic_in(loadable: Loadable) -> Program | None:
    """A snapshot's BASIC program, or the first among a tape's plain blocks."""
    if isinstance(loadable, Snapshot):
        found = interpreter.program(bytes(ROM_END) + loadable.ram)
        return found if found.lines else None
    for header, data in files_on(loadable, Kind.PROGRAM):
        autostart = header.param1 if header.param1 < NO_AUTOSTART else None
        area, variables = data[: header.param2], data[header.param2 :]
        lines = lines_of(area)
        return Program(lines, variables, autostart, area[sum(line.size for line in lines) :])
    return None


def files_on(tape: Tape, kind: Kind) -> Iterator[tuple[Header, bytes]]:
    """Those of one kind among its plain blocks."""
    for first, second in pairwise(block for block in tape.blocks if isinstance(block, Data)):
        if (header := first.header) and header.kind == kind:
            yield header, second.payload


def with_basic(original: Loadable | None, changed: Program, name: str) -> Tape:
    """`changed` in place of the original's first program, ahead of what that goes on to load.

    A changed tape starts as that tape did, so that an edit does not move what is printed.
    """
    blocks = original.blocks if isinstance(original, Tape) else ()
    at = first_program(blocks)
    rest = blocks if at is None else blocks[at + 2 :] + files_before(blocks)
    kind = Tape if type(original) is Tape else ListingTape
    return kind(tape_of(changed, name).blocks + rest)


def files_before(blocks: tuple[Block, ...]) -> tuple[Block, ...]:
    """What LOAD "" passes over on its way to the first program, if there is a file in that."""
    passed = blocks[: first_program(blocks) or 0]
    return passed if any(isinstance(each, Data) and each.header for each in passed) else ()
