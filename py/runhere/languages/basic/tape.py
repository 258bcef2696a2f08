"""Puts a BASIC program on a tape, and finds one in a tape or a snapshot."""

from runhere.formats import Snapshot, Tape
from runhere.formats.tape import (
    NO_AUTOSTART,
    Kind,
    first_program,
    program_tape,
)
from runhere.hardware.ula import ROM_END
from runhere.languages.file_names import stem
from runhere.machine.rom48 import interpreter
from runhere.machine.rom48.program import BasicProgram, lines_of
from runhere.machine.tapes import ListingTape, Loadable, files_before, files_on


def tape_of(program: BasicProgram, name: str) -> ListingTape:
    """What saving the program gives, under its file's name."""
    saved = program_tape(stem(name), program.to_bytes(), program.variables, program.autostart)
    return ListingTape(saved.blocks)


def basic_in(loadable: Loadable) -> BasicProgram | None:
    """A snapshot's BASIC program, or the first among a tape's plain blocks."""
    if isinstance(loadable, Snapshot):
        found = interpreter.program(bytes(ROM_END) + loadable.ram)
        return found if found.lines else None
    for header, data in files_on(loadable, Kind.PROGRAM):
        autostart = header.param1 if header.param1 < NO_AUTOSTART else None
        area, variables = data[: header.param2], data[header.param2 :]
        lines = lines_of(area)
        return BasicProgram(lines, variables, autostart, area[sum(line.size for line in lines) :])
    return None


def with_basic(original: Loadable | None, changed: BasicProgram, name: str) -> Tape:
    """`changed` in place of the original's first program, ahead of what that goes on to load.

    A changed tape starts as that tape did, so that an edit does not move what is printed.
    """
    blocks = original.blocks if isinstance(original, Tape) else ()
    at = first_program(blocks)
    rest = blocks if at is None else blocks[at + 2 :] + files_before(blocks)
    kind = Tape if type(original) is Tape else ListingTape
    return kind(tape_of(changed, name).blocks + rest)
