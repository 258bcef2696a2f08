"""A folder's way to a verdict, or to every file of its site."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from runhere.author.checks import Check
from runhere.author.checks.reports import Report
from runhere.author.checks.updating import update_pictures
from runhere.author.console import tell
from runhere.author.course.files import Files
from runhere.author.course.folder import Folder
from runhere.author.course.model import Course
from runhere.author.pages import site_files
from runhere.author.runtime import runtime
from runhere.author.workers import Workers
from runhere.cache import files_in
from runhere.errors import RunHereError


def check(path: Path, update: bool) -> Report:
    """Of a course, or of the part of one that a section's folder or a lesson's file is."""
    try:
        folder = Folder.around(path)
        with Workers(folder.path) as workers:
            if update:
                for news in update_pictures(folder, workers):
                    tell(news)
                folder = Folder.around(path)
            return Check(folder, workers).report
    except RunHereError as error:
        return Report([str(error)])


class Build(NamedTuple):
    """A course that has passed its checks, and every file of its site."""

    course: Course
    files: dict[str, bytes]
    check: Check


def build(path: Path, seen: Files | None = None, *, drafts: bool = False) -> Build:
    """Raises RunHereError with all that is wrong with the course."""
    folder = Folder(path, seen, drafts=drafts)
    if whole := Folder.holding(path):
        cause = f"this is a section of the course in {whole.path}"
        tell(f"{path}: warning: {cause}, but is built alone, without that course's settings")
    with Workers(path) as workers:
        checked = Check(folder, workers)
        checked.report.insist()
        course = checked.course()
        return Build(course, dict(contents(course, workers)), checked)


def contents(course: Course, workers: Workers | None = None) -> Iterator[tuple[str, bytes]]:
    """Paths and bytes. The runtime comes first, so that no page is ever there without it."""
    built = runtime()
    tell(*built.notes)
    for file in files_in(built.folder):
        yield f"runtime/{file.relative_to(built.folder).as_posix()}", file.read_bytes()
    yield from site_files(course, built.name, workers)
