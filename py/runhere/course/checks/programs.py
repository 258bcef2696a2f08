"""Reading the programs that each lesson needs: its own, the step before, and its solution."""

from typing import NamedTuple

from runhere.course.checks.steps import Written, read
from runhere.course.reading.entries import Entry
from runhere.course.reading.folder import Folder
from runhere.course.settings.schema import MAX_FAULTS
from runhere.course.sources import Source
from runhere.course.workers import Workers
from runhere.diagnostics import ListingError
from runhere.errors import RunHereError
from runhere.languages.file_names import is_assembly


class Programs(NamedTuple):
    """Any that could not be read is None, and the lesson's errors say why."""

    own: Source | None
    refused: Written | None  # in place of that, a listing that is wrong on purpose
    previous: Source | None
    solution: Source | None


def read_programs(folder: Folder, workers: Workers) -> dict[Entry, Programs]:
    lessons = [entry for entry in folder.chosen if entry.program and not entry.is_page_game]
    files: dict[Entry, Written] = {}
    sources: dict[Entry, Source | RunHereError] = {}
    for lesson in lessons:
        for entry in filter(None, (lesson, lesson.previous, lesson.solution)):
            if entry.program and entry not in files:
                # A file that is no lesson has no settings of its own.
                dialect = (entry if entry.name else lesson).values.get("dialect")
                try:
                    data = folder.files.read(entry.program)
                    named = folder.includes(entry.program).named
                    files[entry] = Written(data, str(entry.program), dialect, named)
                except RunHereError as error:
                    sources[entry] = error
    sources |= zip(files, workers.map(read, list(files.values()), "Reading"), strict=True)

    def programs(lesson: Entry) -> Programs:
        on_purpose = _refused_on_purpose(lesson, sources[lesson])
        return Programs(
            own=None if on_purpose else _own(lesson, sources[lesson]),
            refused=files[lesson] if on_purpose else None,
            previous=_other(lesson, "previous", lesson.previous, sources),
            solution=_other(lesson, "solution", lesson.solution, sources),
        )

    return {lesson: programs(lesson) for lesson in lessons}


def _refused_on_purpose(entry: Entry, source: Source | RunHereError | None) -> bool:
    return isinstance(source, ListingError) and entry.is_broken


def _own(lesson: Entry, source: Source | RunHereError) -> Source | None:
    if isinstance(source, Source):
        _add_doubts(lesson, source, lesson.is_broken)
        return source
    lesson.errors.append(str(source))
    program = lesson.program
    if program and is_assembly(program.name) and program.with_suffix(".tap").exists():
        fix = f'add exclude = ["{program.name}"] to course.toml'
        lesson.errors.append(f"{program}: to use the tape beside it instead, {fix}")
    if lesson.solution and isinstance(source, ListingError):
        lesson.fault(("solution",), "if the starter is wrong on purpose, add broken = true")
    return None


def _other(
    lesson: Entry, key: str, other: Entry | None, sources: dict[Entry, Source | RunHereError]
) -> Source | None:
    if not other:
        return None
    source = sources.get(other)
    if _refused_on_purpose(other, source):
        lesson.fault((key,), "this listing is broken, so it cannot be compared with")
    elif isinstance(source, RunHereError):
        lesson.errors.append(str(source))
    elif other.program and is_assembly(other.program.name) != is_assembly(str(lesson.program)):
        lesson.fault((key,), "one of the two is assembly and the other is not")
    elif not (source and (source.lines or source.code)):
        lesson.fault((key,), "this holds no BASIC program to compare with")
    else:
        _add_doubts(lesson, source, other.is_broken)
        return source
    return None


def _add_doubts(lesson: Entry, source: Source, is_broken: bool) -> None:
    """A line number that is given twice loses a line, so in a course it is an error."""
    if source.repeats and not is_broken:
        lesson.errors += source.repeats[:MAX_FAULTS]
    else:
        lesson.warnings += source.warnings
