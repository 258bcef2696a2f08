"""The `runhere` command: its arguments, and how each kind of failure ends it."""

import re
import signal
from argparse import (
    SUPPRESS,
    Action,
    ArgumentParser,
    ArgumentTypeError,
    RawDescriptionHelpFormatter,
)
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from textwrap import fill
from typing import NoReturn

from runhere.console import (
    as_text,
    drop_unwritable,
    flush_results,
    prepare_streams,
    print_message,
    print_result,
)
from runhere.errors import RunHereError
from runhere.machine.key_text import presses

FAILED, INTERRUPTED = 1, 130

_PROGRAM = "a listing (.bas .asm), tape (.tap .tzx), snapshot (.sna .z80 .szx), or a ZIP of one"
_FOLDER = "holds each lesson's NAME.bas (or .asm, tape or snapshot), NAME.md and NAME.toml"


def main(arguments: Sequence[str] | None = None) -> int:
    prepare_streams()
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that a build tidies up
    try:
        try:
            _obey(arguments)
        finally:
            flush_results()
    except KeyboardInterrupt:
        return INTERRUPTED
    except (RunHereError, OSError) as error:
        _explain(error)
        return FAILED
    except MemoryError:
        print_message("runhere: there is not enough memory")
        return FAILED
    finally:
        signal.signal(signal.SIGTERM, usual)
    return 0


def _obey(arguments: Sequence[str] | None) -> None:
    options = vars(parser().parse_args(arguments))
    from runhere.cli.commands import COMMANDS  # noqa: PLC0415

    COMMANDS[options.pop("command")](**options)


def _explain(error: RunHereError | OSError) -> None:
    with suppress(OSError):
        if isinstance(error, RunHereError):
            print_message(error)
        elif not isinstance(error, BrokenPipeError):
            print_message(f"{error.filename or 'runhere'}: {error.strerror or error}")
    drop_unwritable()


def parser() -> ArgumentParser:
    top = _Parser(
        "runhere",
        description="Run ZX Spectrum 48K programs, and build a site where they play in the page.",
        epilog="`runhere COMMAND --help` says more. The exit status is 0 for success, 1 for a bad "
        "file or a failed check, and 2 for bad usage.",
        allow_abbrev=False,
    )
    top.add_argument(
        "--version", action=_Version, nargs=0, default=SUPPRESS, help="show the version"
    )
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, more: str, example: str) -> Callable[..., Action]:
        return commands.add_parser(
            name,
            help=summary,
            description=fill(f"{summary[0].upper()}{summary[1:]}. {more}", 78),
            epilog=f"example:\n  runhere {name} {example}",
            formatter_class=RawDescriptionHelpFormatter,
            allow_abbrev=False,
        ).add_argument

    add = command(
        "run",
        "run a program and print its screen",
        "It is loaded, given the keys, and run until it stops or waits for another key, or for a "
        "minute of Spectrum time.",
        "three.tap --keys 14253 --save won.png",
    )
    add("program", metavar="PROGRAM", help=_PROGRAM)
    add(
        "--keys",
        metavar="TEXT",
        default="",
        type=_keys,
        help="what to type; {ENTER}, {BREAK}, {UP} and the like name keys, and {{ is a brace",
    )
    add(
        "--frames",
        metavar="N",
        type=_whole_number(10**9),
        help="run exactly N frames after the keys, 50 to a second: for a program that never waits",
    )
    add(
        "--save",
        metavar="FILE",
        action="append",
        default=[],
        type=_save_name,
        help="write the screen (.png .scr), the state (.z80 .szx), the sound (.wav) or what the "
        "program SAVEd (.tap); may be repeated",
    )
    add(
        "--json",
        dest="as_json",
        action="store_true",
        help="print screen, variables, report, frames and waiting as JSON",
    )
    add(
        "--seed",
        metavar="N",
        default=0,
        type=_whole_number(0xFFFF),
        help="decides what RND gives: 0 to 65535 (default: 0)",
    )
    add(
        "--engine",
        choices=("compiled", "python"),
        default="compiled",
        help="python runs the same core uncompiled, and slowly (default: compiled)",
    )

    add = command(
        "tap",
        "make a tape from a listing",
        "It holds what typing the listing into a Spectrum would store, and starts itself. "
        "Assembly source gets a BASIC loader.",
        "three.bas -o three.tap",
    )
    add("listing", metavar="LISTING", help="Sinclair BASIC, or Z80 assembly (.asm)")
    add(
        "-o",
        "--output",
        metavar="FILE",
        required=True,
        help="the .tap file to write; from assembly, a .bin gets the bare bytes",
    )
    add(
        "--dialect",
        choices=("plain", "zmakebas", "basin", "bas2tap", "skoolkit"),
        help="how the listing writes graphics and control codes (default: worked out from it)",
    )

    add = command(
        "list",
        "print the BASIC in a tape or snapshot",
        "`runhere tap` reads the listing back to the same lines.",
        "three.tap > three.bas",
    )
    add("program", metavar="PROGRAM", help=_PROGRAM)
    add(
        "--code",
        metavar="FROM-TO",
        type=_addresses,
        help="disassemble these addresses and all between, as in 32768-32799 or 0x8000-0x801f",
    )

    add = command(
        "new",
        "write a small course to start from",
        "It has two lessons and an exercise, and passes `runhere check`.",
        "lessons",
    )
    add("folder", metavar="FOLDER", type=_folder, help="a new folder, or one with no lessons in it")

    add = command(
        "check",
        "play every lesson's tries",
        "Each [[try]] that fails is shown with the real screen beside what it expected. A lesson "
        "that has not changed is not played again.",
        "lessons",
    )
    add(
        "folder", metavar="FOLDER", type=_folder, help="a course, or a section or one lesson's file"
    )
    add("--json", dest="as_json", action="store_true", help="print every verdict as JSON")
    add("--junit", metavar="FILE.xml", help="also write every verdict as JUnit XML")
    add("--update", action="store_true", help="first write the pictures that tries are to match")

    add = command(
        "site",
        "check the lessons and build a static site",
        "If anything fails, OUT stays as it was. Other files in OUT are left alone.",
        "lessons -o public",
    )
    add("folder", metavar="FOLDER", type=_folder, help=_FOLDER)
    add("-o", "--output", metavar="OUT", required=True, type=_folder, help="the folder to write")
    add("--scorm", metavar="FILE.zip", type=_zip_name, help="also write a SCORM 1.2 package")
    add("--verbose", action="store_true", help="list what is published, and what is left out")

    add = command(
        "serve",
        "show the site on this computer, and rebuild it on each save",
        "The open page reloads, or shows the errors over the last good site. Drafts are shown "
        "too, with a label. Ctrl-C stops it.",
        "lessons --port 8080",
    )
    add("folder", metavar="FOLDER", type=_folder, help=_FOLDER)
    add(
        "--port",
        metavar="N",
        default=8000,
        type=_whole_number(0xFFFF),
        help="if this one is taken, the next free one is used (default: 8000)",
    )

    command(
        "words",
        "print the pages' own words, to be translated",
        "Paste any of them at the end of course.toml, and change them there.",
        "> words.txt",
    )
    return top


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """The message may quote an argument."""
        super().error(as_text(message))


class _Version(Action):
    """Unlike argparse's own, this looks the version up only when asked, which is slow."""

    def __call__(self, parser: ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version  # noqa: PLC0415

        print_result(f"runhere {version('runhere')}")
        parser.exit()


def _whole_number(most: int) -> Callable[[str], int]:
    def convert(text: str) -> int:
        with suppress(ValueError):
            if 0 <= int(text) <= most:
                return int(text)
        raise ArgumentTypeError(f"{text[:40]!r} is not a whole number from 0 to {most:,}")

    return convert


def _addresses(text: str) -> range:
    numbers = (
        re.sub(r"^[$#](.*)|^(.*)h$", r"0x\1\2", it.strip()) for it in text.lower().split("-")
    )
    with suppress(ValueError):
        first, last = (int(each, 16 if each.startswith("0x") else 10) for each in numbers)
        if first <= last <= 0xFFFF:
            return range(first, last + 1)
    raise ArgumentTypeError(f"{text[:40]!r} is not FROM-TO: two addresses up to 65535, in order")


def _folder(name: str) -> Path:
    """A shell variable that was never set must not come to mean the current folder."""
    if not name:
        raise ArgumentTypeError("the folder's name is empty")
    return Path(name)


def _zip_name(name: str) -> str:
    """So that a slip cannot write over a lesson."""
    if not name.lower().endswith(".zip"):
        raise ArgumentTypeError(f"{name!r} does not end in .zip")
    return name


def _keys(text: str) -> str:
    return _accepted(presses, text)


def _save_name(name: str) -> str:
    from runhere.machine.saving import writer_for  # noqa: PLC0415

    return _accepted(writer_for, name)


def _accepted(check: Callable[[str], object], text: str) -> str:
    try:
        check(text)
    except RunHereError as error:
        raise ArgumentTypeError(str(error)) from None
    return text
