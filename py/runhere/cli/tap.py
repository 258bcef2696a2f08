"""`runhere tap`: make a tape from a listing."""

from argparse import ArgumentParser
from os.path import realpath
from pathlib import Path

from runhere.cli.arguments import add_dialect
from runhere.cli.targets import check_target
from runhere.console import print_message
from runhere.disk import Inputs, folded, is_stream, read_file, write_file
from runhere.errors import RunHereError
from runhere.formats import Tape, tap
from runhere.languages.assembly.assembler.assembled import Assembled
from runhere.languages.assembly.reports import listing_of, symbols_of
from runhere.languages.assembly.tape import assembled
from runhere.languages.file_names import check_dialect, is_assembly
from runhere.languages.program import open_program
from runhere.languages.protocol import ParsedProgram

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
    add_dialect(parser)
    parser.add_argument(
        "--symbols",
        metavar="FILE",
        help="from assembly, also write each label and constant with its value (.sym .txt)",
    )
    parser.add_argument(
        "--listing",
        dest="listing_file",
        metavar="FILE",
        help="from assembly, also write each row with its address, bytes and T-states (.lst .txt)",
    )


def run(
    listing: str, output: str, dialect: str | None, symbols: str | None, listing_file: str | None
) -> None:
    """Write the tape, or for assembly the bare bytes, and any reports that were asked for."""
    data, inputs = read_file(listing), Inputs(listing)
    check_target(output, *((".tap", ".bin") if is_assembly(listing) else (".tap",)))
    _check_reports(listing, symbols, listing_file)
    program = open_program(listing, data)
    if program.text is None:
        raise RunHereError(f"{listing} is a tape or snapshot already, not a listing")
    check_dialect(program.name, dialect)
    code: ParsedProgram
    if is_assembly(listing) and output.lower().endswith(".bin"):
        # The bytes may be for any address, since no loader has to put them there.
        code = assembled(program.text, listing, inputs.find, dialect)
        made, warnings = code.code, code.warnings
    else:
        build = program.build(inputs.find, dialect)
        assert isinstance(build.loadable, Tape)  # as all source makes
        code, made, warnings = build.program, tap.write(build.loadable), build.warnings
    print_message(*warnings)
    files = [(output, made)]
    for name, report in (symbols, symbols_of), (listing_file, listing_of):
        if name is not None and isinstance(code, Assembled):
            files.append((name, report(code).encode(errors="replace")))
    for name, _ in files:
        inputs.protect(name)
    for name, content in files:
        write_file(name, content)


def _check_reports(source: str, symbols: str | None, listing: str | None) -> None:
    for name, ending in (symbols, ".sym"), (listing, ".lst"):
        if name is not None and not is_assembly(source):
            raise RunHereError(f"--symbols and --listing need assembly, and {source} is not that")
        if name is not None:
            check_target(name, ending, ".txt")
    is_same = symbols and listing and folded(realpath(symbols)) == folded(realpath(listing))
    if is_same and not is_stream(Path(str(listing))):
        raise RunHereError(f"{listing}: the symbols and the listing each need a file of their own")
