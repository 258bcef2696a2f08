"""`runhere list`: print the BASIC in a tape or snapshot."""

import re
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import suppress

from runhere.cli.arguments import PROGRAM, program_named
from runhere.console import print_message, print_result
from runhere.disk import Inputs
from runhere.errors import RunHereError
from runhere.formats import Tape
from runhere.formats.tape import Kind
from runhere.languages.assembly.assembler.disassembler import source_of
from runhere.languages.basic.listing.lister import listing
from runhere.languages.basic.listing.rom_check import check_line
from runhere.languages.basic.tape import basic_in
from runhere.machine.loading import load, load_the_rest
from runhere.machine.power import new_machine
from runhere.machine.tapes import Loadable, files_on
from runhere.player.document.links import is_link
from runhere.rows import find_nothing

DESCRIPTION = "`runhere tap` reads the listing back to the same lines."
EXAMPLE = "three.tap > three.bas"


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("program", metavar="PROGRAM", help=PROGRAM)
    parser.add_argument(
        "--code",
        metavar="FROM-TO",
        type=_addresses,
        help="disassemble these addresses and all between, as in 32768-32799 or 0x8000-0x801f",
    )


def run(program: str, code: range | None) -> None:
    """Print a program's BASIC, or the disassembly of some addresses."""
    opened = program_named(program)
    if is_link(program) and not code:  # It is shown as it was shared, with any mistakes.
        print_result((opened.text or "").expandtabs().rstrip("\n"))
        return
    build = opened.build(find_nothing if is_link(program) else Inputs(program).find)
    program = opened.name
    print_message(*build.warnings)
    if isinstance(build.loadable, Tape):
        print_message(*build.loadable.warnings)
    if code:
        print_result(source_of(_bytes_at(build.loadable, program, code), code.start), end="")
    elif (basic := basic_in(build.loadable)) and basic.lines:
        print_result(listing(basic, check_line), end="")
    else:
        raise RunHereError(f"{program} holds no BASIC program to list")


def _bytes_at(program: Loadable, name: str, addresses: range) -> bytes:
    """A CODE file that holds them all is best, since a program may change itself once it runs."""
    tape = program if isinstance(program, Tape) else Tape(())
    files = [(header.param1, data) for header, data in files_on(tape, Kind.CODE)]
    for start, data in files:
        if start <= addresses.start and addresses.stop <= start + len(data):
            return data[addresses.start - start : addresses.stop - start]
    machine = new_machine()
    load(machine, program, name)
    load_the_rest(machine)
    if tape.blocks:
        if not files:  # BASIC may POKE them there
            machine.settle()
        held = ", ".join(f"{start}-{start + len(data) - 1}" for start, data in files[:5])
        print_message(
            f"{name}: note: no CODE file holds all of that, so it is read from memory"
            + (f". There is CODE at {held}" if files else "")
        )
    return machine.memory[addresses.start : addresses.stop]


def _addresses(text: str) -> range:
    numbers = (
        re.sub(r"^[$#](.*)|^(.*)h$", r"0x\1\2", it.strip()) for it in text.lower().split("-")
    )
    with suppress(ValueError):
        first, last = (int(each, 16 if each.startswith("0x") else 10) for each in numbers)
        if first <= last <= 0xFFFF:
            return range(first, last + 1)
    raise ArgumentTypeError(f"{text[:40]!r} is not FROM-TO: two addresses up to 65535, in order")
