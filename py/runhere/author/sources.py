"""An author's program, whatever kind of file it came in."""

from dataclasses import dataclass
from functools import cached_property

from runhere import formats
from runhere.assembly.assembled import Assembled
from runhere.basic.program import Program
from runhere.formats import Snapshot, Tape, tap
from runhere.machine.files.listings import checked_listing
from runhere.machine.files.programs import CodeTape, basic_in, is_assembly, tape_of
from runhere.rows import Find


@dataclass(frozen=True)
class Source:
    name: str  # of the file, for messages
    data: bytes  # the tape or snapshot; for a listing, the tape that is made from it
    program: Tape | Snapshot
    lines: bytes  # of its BASIC, as they are stored
    warnings: tuple[str, ...] = ()

    @cached_property
    def basic(self) -> Program | None:
        found = basic_in(self.program)
        return found if found and found.lines else None

    @property
    def code(self) -> Assembled | None:
        return self.program.code if isinstance(self.program, CodeTape) else None


def read_source(
    data: bytes,
    name: str,
    dialect: str | None = None,
    find: Find = lambda _: None,
) -> Source:
    if is_assembly(name):
        from runhere.machine.files.code import assembled, code_tape  # noqa: PLC0415

        made = code_tape(assembled(data, name, find), name)
        doubts = tuple(each.warning() for each in made.code.warnings)
        return Source(name, tap.write(made), made, b"", doubts)
    if not formats.is_listing(data, name):
        program = formats.read(data, name)
        basic = basic_in(program)
        return Source(name, data, program, basic.to_bytes() if basic else b"")
    listing = checked_listing(data, name, dialect)
    tape = tape_of(listing.program, name)
    warnings = tuple(each.warning() for each in listing.warnings)
    return Source(name, tap.write(tape), tape, listing.program.to_bytes(), warnings)
