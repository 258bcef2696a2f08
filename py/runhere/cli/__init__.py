"""The `runhere` command: choosing a subcommand, and how each kind of failure ends it.

Each subcommand is a module with `DESCRIPTION`, `EXAMPLE`, `add_arguments` and `run`. Only the one
that is asked for is imported, so that `run` does not wait for all that `site` needs.
"""

import gc
import signal
from argparse import SUPPRESS, Action, ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from textwrap import fill
from typing import Any, NoReturn

from runhere.console import (
    as_text,
    drop_unwritable,
    flush_results,
    prepare_streams,
    print_message,
    print_result,
)
from runhere.errors import RunHereError

FAILED, INTERRUPTED = 1, 130

COMMANDS = {
    "run": "run a program and print its screen",
    "tap": "make a tape from a listing",
    "list": "print the BASIC in a tape or snapshot",
    "new": "write a small course to start from",
    "check": "play every lesson's tries",
    "site": "check the lessons and build a static site",
    "serve": "show the site on this computer, and rebuild it on each save",
    "embed": "check the <run-here> elements in a site's HTML, and make them work",
    "mark": "mark a class's work, and write a sheet of marks",
    "words": "print the pages' own words, to be translated",
}
# A large course is many small objects that all stay alive, so Python's usual 700 wastes time.
OBJECTS_BETWEEN_COLLECTIONS = 50_000


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command line, and return its exit status."""
    prepare_streams()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that a build tidies up
    try:
        try:
            options = vars(parser().parse_args(arguments))
            import_module(f"{__name__}.{options.pop('command')}").run(**options)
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


def parser() -> ArgumentParser:
    """The parser of the whole command line."""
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
    commands = top.add_subparsers(
        dest="command", required=True, metavar="COMMAND", parser_class=_CommandParser
    )
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary, command=name)
    return top


def _explain(error: RunHereError | OSError) -> None:
    with suppress(OSError):
        if isinstance(error, RunHereError):
            print_message(error)
        elif not isinstance(error, BrokenPipeError):
            print_message(f"{error.filename or 'runhere'}: {error.strerror or error}")
    drop_unwritable()


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """The message may quote an argument, which must not drive the terminal."""
        super().error(as_text(message))


class _CommandParser(_Parser):
    """A subcommand's parser, which imports its module only once it has been chosen."""

    def __init__(self, command: str, **options: Any) -> None:
        super().__init__(formatter_class=RawDescriptionHelpFormatter, allow_abbrev=False, **options)
        self._command = command

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        module, summary = import_module(f"{__name__}.{self._command}"), COMMANDS[self._command]
        self.description = fill(f"{summary[0].upper()}{summary[1:]}. {module.DESCRIPTION}", 78)
        self.epilog = f"example:\n  runhere {self._command} {module.EXAMPLE}"
        module.add_arguments(self)
        return super().parse_known_args(args, namespace)


class _Version(Action):
    """Unlike argparse's own, this looks the version up only when asked, since that is slow."""

    def __call__(self, parser: ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version  # noqa: PLC0415

        print_result(f"runhere {version('runhere')}")
        parser.exit()
