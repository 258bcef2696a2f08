"""Short ways to turn text into programs, with the ROM's own check."""

import pytest

from runhere import Spectrum
from runhere.formats import tap
from runhere.hardware.charset import TOKENS
from runhere.hardware.rom48.rom import PROG, VARS
from runhere.languages.basic.listing.reader import DiagnosticError, read_listing
from runhere.languages.basic.listing.rom_check import check_line, checked_listing
from runhere.languages.basic.tape import tape_of
from runhere.languages.program import open_program
from runhere.machine.engine.memory import word
from runhere.machine.rom48.program import lines_of
from runhere.rows import find_nothing


def read_program(data, name, find=find_nothing):
    """What a machine can load, from any kind of file."""
    return open_program(name, data).build(find).loadable


def tape_of_listing(source, name):
    """The bytes of a TAP file."""
    return tap.write(tape_of(checked_listing(source, name).program, name))


def read(source, dialect=None):
    return read_listing(source, "test.bas", check_line, dialect)


def program(source, dialect=None):
    return read(source, dialect).program


def line(text, dialect=None):
    return program(f"10 {text}", dialect).lines[0]


def problems(source, dialect=None):
    with pytest.raises(DiagnosticError) as caught:
        read(source, dialect)
    return caught.value.diagnostics


def tokens(marked):
    """The bytes of a line whose keywords are in square brackets: `[PRINT]a`."""
    for keyword, code in TOKENS.items():
        marked = marked.replace(f"[{keyword}]", chr(code))
    return marked.encode("latin-1")


def stored_lines(zx):
    return lines_of(bytes(zx.memory[word(zx.memory, PROG) : word(zx.memory, VARS)]))


def run(text, folder):
    """A machine that has run a listing until it waits."""
    (folder / "test.bas").write_text(text, encoding="utf-8")
    zx = Spectrum.open(folder / "test.bas")
    zx.type("")
    return zx
