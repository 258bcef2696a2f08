"""`check --update`: writing the pictures that tries are to match."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from runhere.course.checks.programs import read_programs
from runhere.course.checks.runs import Plan, run
from runhere.course.checks.tries import picture_files, tries_of
from runhere.course.reading.files import suffix
from runhere.course.reading.folder import Folder
from runhere.course.settings.pictures import fingerprint
from runhere.course.workers import Workers
from runhere.disk import is_same_file, write_file
from runhere.errors import RunHereError


def update_pictures(folder: Folder, workers: Workers) -> Iterator[str]:
    """Says what it does. Whatever is wrong is left for the check that follows."""
    plans, files = {}, {}
    for lesson, programs in read_programs(folder, workers).items():
        tries = tries_of(lesson)
        if named := picture_files(lesson, tries, folder):
            files[lesson] = named
            plans[lesson] = Plan(programs, tries, named)
    done = set()
    programs_of = (each for it in folder.top.walk() for each in (it, it.previous, it.solution))
    sources = {path for each in programs_of if each for path in folder.includes(each.program).paths}
    for lesson, runs in run(plans, workers).items():
        for index, file in files[lesson].items():
            if not (played := runs.right.get(index)):
                yield f"Did not write {file}: there is no working program or solution to draw it"
            elif played.faults:
                yield f"Did not write {file}: its try fails anyway, as {played.faults[0].message}"
            else:
                data = played.screen.png if suffix(file) == ".png" else played.scr
                if _fingerprint_of(file, folder) == fingerprint(data, file.name):
                    pass
                elif any(is_same_file(file, source) for source in sources):
                    yield f"Did not write {file}: a program includes it"
                elif file.exists() and not _fingerprint_of(file, folder):
                    yield f"Did not write {file}: the file that is there is not a Spectrum's screen"
                elif file in done:
                    yield f"Did not write {file} again: two tries name it, and their screens differ"
                else:
                    file.parent.mkdir(parents=True, exist_ok=True)
                    write_file(file, data)
                    yield f"Wrote {file}"
                done.add(file)


def _fingerprint_of(file: Path, folder: Folder) -> str | None:
    with suppress(RunHereError):
        return fingerprint(folder.files.read(file), file.name)
    return None
