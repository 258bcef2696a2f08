"""Putting a changed BASIC program back on the tape that it came from."""

from runhere.formats import Snapshot, Tape
from runhere.formats.tape import Data, Kind


def with_program(original: Tape | Snapshot | None, changed: Tape) -> Tape:
    """`changed` in place of the original's first program, ahead of what that goes on to load."""
    blocks = original.blocks if isinstance(original, Tape) else ()
    for place, block in enumerate(blocks):
        if isinstance(block, Data) and block.header and block.header.kind == Kind.PROGRAM:
            return Tape(changed.blocks + blocks[place + 2 :])
    return Tape(changed.blocks + blocks)
