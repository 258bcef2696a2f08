"""Pages whose Python never comes. The head start plays their programs, so they cost no start."""

from contextlib import contextmanager

from runhere.course.pages import site_files
from runhere.course.reading.folder import Folder
from support.courses import checked_course
from support.host import serve

NO_PYTHON = "Worker = class { postMessage() {} terminate() {} };"


def built(lessons, folder):
    """The files of a course's site, but for its runtime."""
    for name, text in lessons.items():
        (folder / name).write_text(text)
    return dict(site_files(checked_course(Folder(folder)), "hash"))


@contextmanager
def served(files, folder):
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)
    with serve(folder) as host:
        yield host.url
