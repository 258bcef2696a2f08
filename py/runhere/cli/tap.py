"""`runhere tap`: make a tape from a listing."""

from argparse import ArgumentParser

from runhere.cli.targets import check_target
from runhere.console import print_message
from runhere.disk import Inputs, read_file, write_file
from runhere.errors import RunHereError
from runhere.formats import Tape, tap
from runhere.languages.assembly.tape import assembled
from runhere.languages.file_names import is_assembly
from runhere.languages.program import open_program

DESCRIPTION = (
    "It holds what typing the listing into a Spectrum would store, and starts itself. "
    "Assembly source gets a BASIC loader."
)
EXAMPLE = "three.bas -o three.tap"


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("listing", metavar="LISTING", help="Sinclair BASIC, or Z80 assembly (.asm)")
    parser.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        required=True,
        help="the .tap file to write; from assembly, a .bin gets the bare bytes",
    )
    parser.add_argument(
        "--dialect",
        choices=("plain", "zmakebas", "basin", "bas2tap", "skoolkit"),
        help="how the listing writes graphics and control codes (default: worked out from it)",
    )


def run(listing: str, output: str, dialect: str | None) -> None:
    """Write the tape, or for assembly the bare bytes."""
    data, inputs = read_file(listing), Inputs(listing)
    check_target(output, *((".tap", ".bin") if is_assembly(listing) else (".tap",)))
    program = open_program(listing, data)
    if program.text is None:
        raise RunHereError(f"{listing} is a tape or snapshot already, not a listing")
    if is_assembly(listing) and output.lower().endswith(".bin"):
        # The bytes may be for any address, since no loader has to put them there.
        code = assembled(program.text, listing, inputs.find)
        made, warnings = code.code, code.warnings
    else:
        build = program.build(inputs.find, dialect)
        assert isinstance(build.loadable, Tape)  # as all source makes
        made, warnings = tap.write(build.loadable), build.warnings
    print_message(*warnings)
    inputs.protect(output)
    write_file(output, made)
