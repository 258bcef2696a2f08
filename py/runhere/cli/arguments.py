"""The kinds of argument that several commands take."""

import os
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from runhere.disk import read_file
from runhere.errors import RunHereError
from runhere.languages.file_names import ASSEMBLY_DIALECTS
from runhere.languages.program import Program, open_program
from runhere.player.document.links import PREFIX, link_in

PROGRAM = "a listing (.bas .asm), tape (.tap .tzx), snapshot (.sna .z80 .szx), ZIP, or share link"
COURSE = "holds each lesson's NAME.bas (or .asm, tape or snapshot), NAME.md and NAME.toml"


def whole_number(most: int) -> Callable[[str], int]:
    """An argparse type for a number from 0 to `most`."""

    def convert(text: str) -> int:
        with suppress(ValueError):
            if 0 <= int(text) <= most:
                return int(text)
        raise ArgumentTypeError(f"{text[:40]!r} is not a whole number from 0 to {most:,}")

    return convert


def add_dialect(parser: ArgumentParser) -> None:
    """Declare --dialect."""
    parser.add_argument(
        "--dialect",
        choices=("plain", "zmakebas", "basin", "bas2tap", "skoolkit", *ASSEMBLY_DIALECTS),
        help="how a listing writes graphics and control codes, or whose assembler a source is for "
        "(default: worked out from it)",
    )


def folder_name(name: str) -> Path:
    """An argparse type. A shell variable that was never set must not mean the current folder."""
    if not name:
        raise ArgumentTypeError("the folder's name is empty")
    return Path(name)


def accepted_by(check: Callable[[str], object]) -> Callable[[str], str]:
    """An argparse type for any text for which `check` raises no RunHereError."""

    def convert(text: str) -> str:
        try:
            check(text)
        except RunHereError as error:
            raise ArgumentTypeError(str(error)) from None
        return text

    return convert


def program_named(argument: str) -> Program:
    """The program in a file, or in a share link, which is never fetched."""
    if link := link_in(argument.strip("<> ")):
        text, extension = link
        return open_program(f"link{extension}", text.encode())
    if "://" in argument and not os.path.lexists(argument):
        raise RunHereError(
            f"{argument[:100]} is no share link, which has #{PREFIX}: download the file"
        )
    return open_program(argument, read_file(argument))
