"""`runhere check`: play every lesson's tries."""

from argparse import ArgumentParser
from pathlib import Path

from runhere.cli.arguments import folder_name
from runhere.cli.targets import check_junit_target
from runhere.console import print_result
from runhere.course import building
from runhere.disk import write_file

DESCRIPTION = (
    "Each [[try]] that fails is shown with the real screen beside what it expected. A lesson "
    "that has not changed is not played again."
)
EXAMPLE = "lessons"


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument(
        "folder",
        metavar="FOLDER",
        type=folder_name,
        help="a course, or a section or one lesson's file",
    )
    parser.add_argument(
        "--json", dest="as_json", action="store_true", help="print every verdict as JSON"
    )
    parser.add_argument("--junit", metavar="FILE.xml", help="also write every verdict as JUnit XML")
    parser.add_argument(
        "--update", action="store_true", help="first write the pictures that tries are to match"
    )


def run(folder: Path, as_json: bool, junit: str | None, update: bool) -> None:
    """Report on the course. Raises RunHereError if it does not pass."""
    if junit is not None:
        check_junit_target(junit)
    report = building.check(folder, update)
    if junit is not None:
        write_file(junit, report.junit())
    if as_json:
        print_result(report.json())
    report.raise_errors()
    if not as_json:
        print_result(*report.rows())
