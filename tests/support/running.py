"""Machines that are running a few lines of BASIC, or of machine code."""

from struct import pack

from skoolkit.z80 import Assembler

from runhere.machine.engine.memory import write
from runhere.machine.loading import load
from runhere.machine.power import new_machine
from runhere.machine.rom48 import interpreter
from runhere.machine.screen import Screen
from support.files import block
from support.listings import read_program

ORIGIN = 0x8000
CALL_IT = f"10 RANDOMIZE USR {ORIGIN}"


def assemble(source, origin=ORIGIN):
    """Instructions are parted by `;` or a new line, and `{label}` is the address of `label:`."""
    lines = [line.rpartition(":") for line in source.replace(";", "\n").split("\n") if line.strip()]
    labels = {label.strip(): origin for label, _, _ in lines}
    for _ in range(2):
        code = b""
        for label, _, instruction in lines:
            labels[label.strip()] = here = origin + len(code)
            encoded = Assembler().assemble(instruction.strip().format(**labels), here)
            assert encoded, instruction
            code += bytes(encoded)
    return code


def running(listing=CALL_IT, code="", seed=0):
    """At the listing's first statement, with any machine code at ORIGIN."""
    machine = new_machine()
    load(machine, read_program(listing.encode(), "test.bas"), "test.bas", seed)
    write(machine.memory, ORIGIN, assemble(code))
    return machine


def settled(listing=CALL_IT, code=""):
    machine = running(listing, code)
    assert machine.settle()
    return machine


def value(machine, name):
    return interpreter.values(machine.memory).get(name)


def rows(machine):
    return [row.rstrip() for row in Screen(machine).text.split("\n")]


def program_blocks(listing):
    return [each.data for each in read_program(listing.encode(), "test.bas").blocks]


def code_blocks(content, start=ORIGIN):
    header = pack("<B10sHHH", 3, b"code      ", len(content), start, 0x8000)
    return [block(0, header), block(0xFF, content)]
