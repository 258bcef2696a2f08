"""`runhere mark`: mark a class's work."""

from argparse import ArgumentParser
from pathlib import Path

from runhere.cli.arguments import folder_name
from runhere.cli.targets import check_target
from runhere.console import print_message, print_result
from runhere.course.publish.output import publish, written_in
from runhere.course.reading.names import SERVICE_WORKER
from runhere.disk import write_file
from runhere.errors import RunHereError, counted
from runhere.teaching.marks import mark_class
from runhere.teaching.report import report_files
from runhere.teaching.sheet import sheet
from runhere.teaching.submissions import listed

DESCRIPTION = (
    "Every try is played again, private ones too. Work that is missing or damaged scores nothing, "
    "with the reason, and the rest is still marked."
)
EXAMPLE = "lessons class.zip -o marks.csv --report report"


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("course", metavar="COURSE", type=folder_name, help="the course's folder")
    parser.add_argument(
        "work",
        metavar="FOLDER",
        type=folder_name,
        help="holds hand-in files, or a folder for each learner with files named as the lessons "
        "are; or a ZIP of either",
    )
    parser.add_argument(
        "-o", "--output", metavar="FILE.csv", help="write the sheet here, instead of printing it"
    )
    parser.add_argument(
        "--report",
        metavar="FOLDER",
        type=folder_name,
        help="also write pages about the class and each learner",
    )


def run(course: Path, work: Path, output: str | None, report: Path | None) -> None:
    """Write the sheet and the report, and say what was wrong with anyone's files."""
    if output is not None:
        check_target(output, ".csv")
    if report:
        _check_report_target(report, course, work)
    marks = mark_class(course, work, wants_screens=bool(report))
    for row in marks.rows:
        print_message(*(f"{row.submission.learner}: {remark}" for remark in row.remarks()))
    if marks.left_out:
        print_message(
            f"Left out, as no hand-in and in no learner's folder: {listed(marks.left_out)}"
        )
    if output is None:
        print_result(*sheet(marks).splitlines())
    else:
        write_file(output, sheet(marks).encode("utf-8-sig"))  # which Excel takes for UTF-8
    if report:
        publish(report_files(marks), report)
    learners, exercises = counted(len(marks.rows), "learner"), len(marks.exercises)
    where = " and ".join(map(str, filter(None, (output, report and report / "index.html"))))
    print_message(
        f"Marked {learners} on {counted(exercises, 'exercise')}{where and ': see '}{where}"
    )


def _check_report_target(report: Path, *inputs: Path) -> None:
    """A report would replace a site, and marks must not be published with one."""
    folders = (report.resolve(), *report.resolve().parents)
    if site := next((it for it in folders if it / SERVICE_WORKER in written_in(it)), None):
        raise RunHereError(f"{report}: {site} is a built site: choose a folder outside it")
    if report.resolve() in map(Path.resolve, inputs):
        raise RunHereError(f"{report}: the report needs a folder of its own")
