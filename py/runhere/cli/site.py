"""`runhere site`: check the lessons and build a static site."""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path

from runhere.cli.arguments import COURSE, folder_name
from runhere.cli.targets import check_scorm_target
from runhere.console import print_result
from runhere.course import building
from runhere.course.publish.offline import with_offline
from runhere.course.publish.output import publish
from runhere.course.publish.scorm import package
from runhere.disk import write_file
from runhere.errors import counted

DESCRIPTION = "If anything fails, OUT stays as it was. Other files in OUT are left alone."
EXAMPLE = "lessons -o public"


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("folder", metavar="FOLDER", type=folder_name, help=COURSE)
    parser.add_argument(
        "-o", "--output", metavar="OUT", required=True, type=folder_name, help="the folder to write"
    )
    parser.add_argument(
        "--scorm", metavar="FILE.zip", type=_zip_name, help="also write a SCORM 1.2 package"
    )
    parser.add_argument(
        "--verbose", action="store_true", help="list what is published, and what is left out"
    )


def run(folder: Path, output: Path, scorm: str | None, verbose: bool) -> None:
    """Build the site, and write it only once all of it has passed."""
    if scorm is not None:
        check_scorm_target(scorm)
    course, files, checked = built = building.build(folder)
    inventory = checked.inventory()
    if scorm is not None:
        write_file(scorm, package(course, building.without_url(built, folder)))
    publish(with_offline(files).items(), output)
    if verbose:
        print_result(*inventory.details())
    print_result(f"Built {counted(len(course.lessons), 'lesson')} in {output}")
    if scorm is not None:
        print_result(f"Wrote a SCORM 1.2 package to {scorm}")
    print_result(inventory.summary())


def _zip_name(name: str) -> str:
    """Require the extension, so that a slip cannot write over a lesson."""
    if not name.lower().endswith(".zip"):
        raise ArgumentTypeError(f"{name!r} does not end in .zip")
    return name
