"""An author's program, whatever kind of file it came in."""

from dataclasses import dataclass, field
from functools import cached_property
from os.path import normpath
from pathlib import Path
from typing import TYPE_CHECKING

from runhere.formats import Snapshot, Tape, tap
from runhere.languages.basic.tape import basic_in
from runhere.languages.endings import AssembledTape
from runhere.languages.program import open_program
from runhere.machine.rom48.program import BasicProgram
from runhere.rows import Find

if TYPE_CHECKING:  # BASIC starts sooner without the table of instructions
    from runhere.languages.assembly.assembler.assembled import Assembled


@dataclass(frozen=True)
class Source:
    name: str  # of the file, for messages
    data: bytes  # the tape or snapshot; for a listing, the tape that is made from it
    program: Tape | Snapshot
    lines: bytes  # of its BASIC, as they are stored
    warnings: tuple[str, ...] = ()
    repeats: tuple[str, ...] = ()  # errors in a course: line numbers that a listing gives twice
    rows: dict[int, int] = field(default_factory=dict)  # of a listing's lines, by their numbers

    @cached_property
    def basic(self) -> BasicProgram | None:
        found = basic_in(self.program)
        return found if found and found.lines else None

    def place_of(self, line: int | str | None) -> str:
        """The file and, if it is text, the row of a BASIC line or of assembly's own line."""
        if isinstance(line, str):  # in an included file, whose path is from this one's folder
            return normpath(Path(self.name).parent / line)
        row = line if self.code else self.rows.get(line or 0)
        return f"{self.name}:{row}" if row else self.name

    @property
    def code(self) -> "Assembled | None":
        return self.program.code if isinstance(self.program, AssembledTape) else None


def read_source(
    data: bytes,
    name: str,
    dialect: str | None = None,
    find: Find = lambda _: None,
) -> Source:
    program = open_program(name, data)
    build = program.build(find, dialect)
    if program.text is not None and isinstance(build.loadable, Tape):
        data = tap.write(build.loadable)
    basic = None if isinstance(build.loadable, AssembledTape) else basic_in(build.loadable)
    warnings, repeats = (
        tuple(each.warning() for each in build.warnings),
        tuple(map(str, build.repeats)),
    )
    lines = basic.to_bytes() if basic else b""
    return Source(name, data, build.loadable, lines, warnings, repeats, dict(build.rows or {}))
