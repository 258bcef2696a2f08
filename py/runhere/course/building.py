"""From a course's folder to a report on it, or to every file of its site."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from runhere.cache import files_in
from runhere.console import print_message
from runhere.course.checks import CourseCheck
from runhere.course.checks.pictures import update_pictures
from runhere.course.checks.reports import CheckReport
from runhere.course.model import Course
from runhere.course.pages import site_files
from runhere.course.reading.files import WatchedFiles
from runhere.course.reading.folder import Folder
from runhere.course.workers import Workers
from runhere.diagnostics import Diagnostics
from runhere.errors import RunHereError
from runhere.runtime import runtime


def check(path: Path, update: bool) -> CheckReport:
    """Check a course, or the part of one that a section's folder or a lesson's file is."""
    try:
        folder = Folder.around(path)
        with Workers(folder.path) as workers:
            if update:
                for message in update_pictures(folder, workers):
                    print_message(message)
                folder = Folder.around(path)
            return CourseCheck(folder, workers).report
    except RunHereError as error:
        found = Diagnostics()
        found.add_error(path, error)
        return CheckReport(found)


class BuiltSite(NamedTuple):
    """A course that has passed its checks, and every file of its site."""

    course: Course
    files: dict[str, bytes]
    check: CourseCheck


def build(path: Path, seen: WatchedFiles | None = None, *, drafts: bool = False) -> BuiltSite:
    """Raises RunHereError with all that is wrong with the course."""
    folder = Folder(path, seen, drafts=drafts)
    if whole := Folder.holding(path):
        cause = f"this is a section of the course in {whole.path}"
        print_message(
            f"{path}: warning: {cause}, but is built alone, without that course's settings"
        )
    with Workers(path) as workers:
        checked = CourseCheck(folder, workers)
        checked.report.raise_errors()
        course = checked.course()
        return BuiltSite(course, dict(contents(course, workers)), checked)


def checked_course(path: Path, workers: Workers) -> Course:
    """A course without its site. Raises RunHereError with all that is wrong with it."""
    checked = CourseCheck(Folder(path), workers)
    checked.report.raise_errors()
    return checked.course()


def without_url(site: BuiltSite, path: Path) -> dict[str, bytes]:
    """A site's files for a package, which is not served from the course's `url`."""
    if not site.course.url:
        return site.files
    with Workers(path) as workers:
        return dict(contents(replace(site.course, url=""), workers))


def contents(course: Course, workers: Workers | None = None) -> Iterator[tuple[str, bytes]]:
    """The site's paths and bytes. The runtime comes first, so no page is ever there without it."""
    name, files = runtime_files()
    yield from files.items()
    yield from site_files(course, name, workers)


def runtime_files() -> tuple[str, dict[str, bytes]]:
    """The runtime's name, and its files by their paths in a site."""
    built = runtime()
    print_message(*built.notes)
    paths = {file.relative_to(built.folder).as_posix(): file for file in files_in(built.folder)}
    return built.name, {f"runtime/{path}": file.read_bytes() for path, file in paths.items()}
