"""A lesson's tries, each by its place in the file, with all that the course says about them."""

from dataclasses import replace
from pathlib import Path

from runhere.course.reading.entries import Entry
from runhere.course.reading.folder import Folder
from runhere.course.settings.pictures import fingerprint
from runhere.errors import RunHereError
from runhere.grading.judge import Try

Tries = dict[int, Try]


def tries_of(lesson: Entry) -> Tries:
    """The lesson's tries, with its `queue` setting and without their pictures."""
    queue = lesson.values.get("queue", True)
    return {
        index: replace(attempt, queue=lesson.values["try"][index].get("queue", queue))
        for index, attempt in (lesson.settings.tries.items() if lesson.settings else ())
    }


def picture_files(lesson: Entry, tries: Tries, folder: Folder) -> dict[int, Path]:
    files = {}
    for index in tries:
        if name := lesson.values["try"][index].get("picture"):
            with lesson.noting_errors(("try", index, "picture")):
                files[index] = folder.place(name, lesson.folder)
    return files


def with_pictures(lesson: Entry, tries: Tries, folder: Folder) -> Tries:
    pictured = dict(tries)
    for index, file in picture_files(lesson, tries, folder).items():
        with lesson.noting_errors(("try", index, "picture")):
            if not folder.files.exists(file):
                raise RunHereError(f"there is no {file}: `runhere check --update` writes it")
            wanted = fingerprint(folder.files.read(file), str(file))
            pictured[index] = replace(tries[index], picture=wanted)
    return pictured
