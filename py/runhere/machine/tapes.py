"""What a machine can load, and the files on a tape."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from runhere.formats import Snapshot, Tape
from runhere.formats.tape import (
    Block,
    Data,
    Header,
    Kind,
    first_program,
)

Loadable = Tape | Snapshot


@dataclass(frozen=True)
class ListingTape(Tape):
    """A tape that was made from a BASIC listing. Its program starts on a clear screen."""


@dataclass(frozen=True, kw_only=True)
class CodeTape(Tape):
    """A tape whose machine code has a known layout, so that its run can be followed to its end."""

    entry: int
    spans: tuple[range, ...]  # the addresses that it fills, in order
    instructions: tuple[range, ...]


def as_listing(program: Loadable) -> Loadable:
    """Restore what a listing's tape loses when it is written to a file and read again."""
    return ListingTape(program.blocks, program.warnings) if type(program) is Tape else program


def files_on(tape: Tape, kind: Kind) -> Iterator[tuple[Header, bytes]]:
    """Yield the header and contents of each file of one kind on a tape."""
    for first, second in pairwise(block for block in tape.blocks if isinstance(block, Data)):
        if (header := first.header) and header.kind == kind:
            yield header, second.payload


def files_before(blocks: tuple[Block, ...]) -> tuple[Block, ...]:
    """What LOAD "" passes over on its way to the first program, if there is a file in that."""
    passed = blocks[: first_program(blocks) or 0]
    return passed if any(isinstance(each, Data) and each.header for each in passed) else ()
