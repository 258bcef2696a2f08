"""`runhere new`: write a small course to start from."""

import shlex
from argparse import ArgumentParser
from pathlib import Path

from runhere.cli.arguments import folder_name
from runhere.console import print_result
from runhere.course import template

DESCRIPTION = "It has two lessons and an exercise, and passes `runhere check`."
EXAMPLE = "lessons"


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument(
        "folder",
        metavar="FOLDER",
        type=folder_name,
        help="a new folder, or one with no lessons in it",
    )


def run(folder: Path) -> None:
    """Write the course, and say how to see it."""
    template.write(folder)
    print_result(f"Wrote a course in {folder}. To see it: runhere serve {shlex.quote(str(folder))}")
