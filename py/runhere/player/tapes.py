"""Putting a changed BASIC program back on the tape that it came from."""

from runhere.basic.program import Program
from runhere.formats import Snapshot, Tape
from runhere.formats.tape import Data, Kind
from runhere.machine.files.programs import tape_of


def with_listing(original: Tape | Snapshot | None, changed: Program, name: str) -> Tape:
    """`changed` in place of the original's first program, ahead of what that goes on to load."""
    rest = original.blocks if isinstance(original, Tape) else ()
    for place, block in enumerate(rest):
        if isinstance(block, Data) and block.header and block.header.kind == Kind.PROGRAM:
            rest = rest[place + 2 :]
            break
    return Tape(tape_of(changed, name).blocks + rest)
