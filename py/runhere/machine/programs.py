"""Any file that holds a program, as a tape or a snapshot."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING

from runhere import formats
from runhere.basic.program import Program, lines_of
from runhere.errors import RunHereError
from runhere.formats import Snapshot, Tape
from runhere.formats.tape import NO_AUTOSTART, Data, Kind, program_tape

if TYPE_CHECKING:
    from os import PathLike

    from runhere.basic.listing import Listing


def read_file(path: str | PathLike[str]) -> bytes:
    """One byte more than any reader accepts is enough to have the file refused."""
    try:
        with open(path, "rb") as file:  # noqa: PTH123
            return file.read(formats.MAX_FILE_BYTES + 1)
    except OSError as error:
        raise RunHereError(f"{path}: {error.strerror}") from None


def checked_listing(source: bytes | str, name: str, dialect: str | None = None) -> Listing:
    """A listing with each line passed by the ROM."""
    from runhere.basic.listing import read_listing
    from runhere.machine.syntax import check_line

    return read_listing(source, name, check_line, dialect)


def stem(name: str) -> str:
    file = name.replace("\\", "/").rpartition("/")[2]
    return file.rpartition(".")[0] or file


def tape_of(program: Program, name: str) -> Tape:
    """What saving the program gives, under its file's name."""
    return program_tape(stem(name), program.to_bytes(), program.variables, program.autostart)


def read_program(data: bytes, name: str) -> Tape | Snapshot:
    if formats.is_listing(data, name):
        return tape_of(checked_listing(data, name).program, name)
    return formats.read(data, name)


def basic_on(tape: Tape) -> Program | None:
    """The first BASIC program among a tape's plain blocks."""
    blocks = [block for block in tape.blocks if isinstance(block, Data)]
    for first, second in pairwise(blocks):
        if (header := first.header) and header.kind == Kind.PROGRAM:
            autostart = header.param1 if header.param1 < NO_AUTOSTART else None
            lines, variables = second.payload[: header.param2], second.payload[header.param2 :]
            return Program(lines_of(lines), variables, autostart)
    return None
