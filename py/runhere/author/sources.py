"""An author's program, whatever kind of file it came in."""

from dataclasses import dataclass, replace
from functools import cache, cached_property

from runhere import formats
from runhere.basic.program import Program
from runhere.formats import Snapshot, Tape, tap
from runhere.machine import interpreter, rom
from runhere.machine.loading import load
from runhere.machine.machine import Machine
from runhere.machine.memory import word
from runhere.machine.power import new_machine
from runhere.machine.programs import basic_on, checked_listing, tape_of


@dataclass(frozen=True)
class Source:
    name: str  # of the file, for messages
    data: bytes  # the tape or snapshot; for a listing, the tape that is made from it
    program: Tape | Snapshot
    warnings: tuple[str, ...] = ()

    @cached_property
    def basic(self) -> Program | None:
        if isinstance(self.program, Tape):
            found = basic_on(self.program)
        else:
            found = _basic_in(self.program, self.name)
        return found if found and found.lines else None


def read_source(data: bytes, name: str, dialect: str | None = None) -> Source:
    if not formats.is_listing(data, name):
        return Source(name, data, formats.read(data, name))
    listing = checked_listing(data, name, dialect)
    tape = tape_of(listing.program, name)
    warnings = (replace(each, message=f"warning: {each.message}") for each in listing.warnings)
    return Source(name, tap.write(tape), tape, tuple(map(str, warnings)))


@cache
def spare_machine() -> Machine:
    """One machine serves for every lesson, since loading begins by switching it on."""
    return new_machine()


def _basic_in(snapshot: Snapshot, name: str) -> Program | None:
    """Machine code may keep anything in the system variables, so the lines must fit them."""
    machine = spare_machine()
    load(machine, snapshot, name)
    found = interpreter.program(machine.memory)
    start, end = word(machine.memory, rom.PROG), word(machine.memory, rom.VARS)
    return found if start > rom.VARS and found.to_bytes() == machine.memory[start:end] else None
