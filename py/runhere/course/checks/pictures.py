"""The pictures that tries are to match: reading them, and writing them for `check --update`."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from runhere.course.checks.lesson_check import LessonCheck, lessons_to_check
from runhere.course.checks.programs import read_programs
from runhere.course.checks.runs import play_programs
from runhere.course.reading.files import suffix
from runhere.course.reading.folder import Folder
from runhere.course.settings.pictures import fingerprint
from runhere.course.workers import Workers
from runhere.disk import is_same_file, write_file
from runhere.errors import RunHereError


def add_pictures(lesson: LessonCheck, folder: Folder) -> None:
    """Give each try that names a picture the fingerprint of that file."""
    for index, file in _picture_files(lesson, folder).items():
        with lesson.entry.reading_setting(("try", index, "picture")):
            if not folder.files.exists(file):
                raise RunHereError(f"there is no {file}: `runhere check --update` writes it")
            wanted = fingerprint(folder.files.read(file), str(file))
            lesson.tries[index] = replace(lesson.tries[index], picture=wanted)


def update_pictures(folder: Folder, workers: Workers) -> Iterator[str]:
    """Write each picture that has changed, and say so. Errors are left to the next check."""
    files = {lesson: _picture_files(lesson, folder) for lesson in lessons_to_check(folder)}
    lessons = [lesson for lesson in files if files[lesson]]
    for lesson in lessons:
        lesson.pictured = files[lesson]
    read_programs(lessons, folder, workers)
    play_programs(lessons, workers)

    programs = (each for it in folder.top.walk() for each in (it, it.previous, it.solution))
    sources = {path for each in programs if each for path in folder.includes(each.program).paths}
    done = set()
    for lesson in lessons:
        for index, file in files[lesson].items():
            if not (played := lesson.played.get(index)):
                yield f"Did not write {file}: there is no working program or solution to draw it"
                continue
            data = played.screen.png if suffix(file) == ".png" else played.scr
            present = _fingerprint_of(file, folder)
            if played.mismatches:
                why = played.mismatches[0].message
                yield f"Did not write {file}: its try fails anyway, as {why}"
            elif present == fingerprint(data, file.name):
                done.add(file)
            elif any(is_same_file(file, source) for source in sources):
                yield f"Did not write {file}: a program includes it"
            elif file.exists() and not present:
                yield f"Did not write {file}: the file that is there is not a Spectrum's screen"
            elif file in done:
                yield f"Did not write {file} again: two tries name it, and their screens differ"
            else:
                file.parent.mkdir(parents=True, exist_ok=True)
                write_file(file, data)
                done.add(file)
                yield f"Wrote {file}"


def _picture_files(lesson: LessonCheck, folder: Folder) -> dict[int, Path]:
    files, entry = {}, lesson.entry
    for index in lesson.tries:
        if name := entry.values["try"][index].get("picture"):
            with entry.reading_setting(("try", index, "picture")):
                files[index] = folder.place(name, entry.folder)
    return files


def _fingerprint_of(file: Path, folder: Folder) -> str | None:
    with suppress(RunHereError):
        return fingerprint(folder.files.read(file), file.name)
    return None
