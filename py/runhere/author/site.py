"""Every file of a course's site."""

from collections.abc import Iterator

from runhere.author.console import progress, tell
from runhere.author.course.model import Course
from runhere.author.pages import site_files
from runhere.author.runtime import runtime
from runhere.cache import files_in


def contents(course: Course) -> Iterator[tuple[str, bytes]]:
    """Paths and bytes. The runtime comes first, so that no page is ever there without it."""
    built = runtime()
    tell(*built.notes)
    for file in files_in(built.folder):
        yield f"runtime/{built.name}/{file.relative_to(built.folder).as_posix()}", file.read_bytes()
    yield from progress(site_files(course, built.name), "Building", "files")
