"""`runhere serve`: show the site on this computer, and rebuild it on each save."""

from argparse import ArgumentParser
from pathlib import Path

from runhere.cli.arguments import COURSE, folder_name, whole_number
from runhere.course.publish.server import serve

DESCRIPTION = (
    "The open page reloads, or shows the errors over the last good site. Drafts are shown "
    "too, with a label. Ctrl-C stops it."
)
EXAMPLE = "lessons --port 8080"


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("folder", metavar="FOLDER", type=folder_name, help=COURSE)
    parser.add_argument(
        "--port",
        metavar="N",
        default=8000,
        type=whole_number(0xFFFF),
        help="if this one is taken, the next free one is used (default: 8000)",
    )


def run(folder: Path, port: int) -> None:
    """Serve the course until Ctrl-C."""
    serve(folder, port)
