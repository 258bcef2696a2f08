"""Reading the programs that each lesson needs: its own, the step before, and its solution."""

from runhere.course.checks.lesson_check import LessonCheck
from runhere.course.checks.steps import ProgramFile, Source, read
from runhere.course.reading.entries import Entry
from runhere.course.reading.folder import Folder
from runhere.course.settings.schema import MAX_ERRORS
from runhere.course.workers import Workers
from runhere.diagnostics import DiagnosticError
from runhere.errors import RunHereError
from runhere.languages.file_names import dialect_for, is_assembly

Sources = dict[Entry, Source | RunHereError]


def read_programs(lessons: list[LessonCheck], folder: Folder, workers: Workers) -> None:
    """Give each lesson its programs. A file that several of them use is read once."""
    files: dict[Entry, ProgramFile] = {}
    sources: Sources = {}
    for lesson in (each.entry for each in lessons):
        for entry in filter(None, (lesson, lesson.previous, lesson.solution)):
            if entry.program and entry not in files:
                try:
                    files[entry] = program_file(entry, lesson, folder)
                except RunHereError as error:
                    sources[entry] = error
    sources |= zip(files, workers.map(read, list(files.values()), "Reading"), strict=True)

    for check in lessons:
        lesson = check.entry
        if _is_refused_on_purpose(lesson, sources[lesson]):
            check.refused = files[lesson]
        else:
            check.own = _own(lesson, sources[lesson])
        if (before := lesson.previous) and _is_refused_before(lesson, before, sources):
            check.previous_refused = files[before]
        else:
            check.previous = _other(lesson, "previous", before, sources)
        check.solution = _other(lesson, "solution", lesson.solution, sources)


def program_file(entry: Entry, named_by: Entry, folder: Folder) -> ProgramFile:
    """An entry's program. A file that is no lesson has the dialect of the lesson that names it."""
    assert entry.program
    chosen = (entry if entry.name else named_by).values.get("dialect")
    data, named = folder.files.read(entry.program), folder.includes(entry.program).named
    return ProgramFile(data, str(entry.program), dialect_for(entry.program.name, chosen), named)


def _is_refused_on_purpose(entry: Entry, source: Source | RunHereError | None) -> bool:
    return isinstance(source, DiagnosticError) and entry.is_broken


def _is_refused_before(lesson: Entry, previous: Entry, sources: Sources) -> bool:
    """A lesson may mend a listing that is wrong on purpose. A file has no settings to say so."""
    is_meant = previous.is_broken or not previous.name
    is_alike = is_assembly(str(previous.program)) == is_assembly(str(lesson.program))
    return is_meant and is_alike and isinstance(sources.get(previous), DiagnosticError)


def _own(lesson: Entry, source: Source | RunHereError) -> Source | None:
    if isinstance(source, Source):
        _add_warnings(lesson, source, lesson.is_broken)
        return source
    program = lesson.program
    lesson.diagnostics.add_error(program, source)
    if program and is_assembly(program.name) and program.with_suffix(".tap").exists():
        fix = f'add exclude = ["{program.name}"] to course.toml'
        lesson.report(program, f"to use the tape beside it instead, {fix}")
    if lesson.solution and isinstance(source, DiagnosticError):
        advice = "if the starter is wrong on purpose, add broken = true"
        lesson.report_setting(("solution",), advice)
    return None


def _other(lesson: Entry, key: str, other: Entry | None, sources: Sources) -> Source | None:
    if not other:
        return None
    source = sources.get(other)
    if _is_refused_on_purpose(other, source):
        lesson.report_setting((key,), "this listing is broken, so it cannot be compared with")
    elif isinstance(source, RunHereError):
        lesson.diagnostics.add_error(other.program, source)
    elif other.program and is_assembly(other.program.name) != is_assembly(str(lesson.program)):
        lesson.report_setting((key,), "one of the two is assembly and the other is not")
    elif not (source and (source.basic or source.code)):
        lesson.report_setting((key,), "this holds no BASIC program to compare with")
    else:
        _add_warnings(lesson, source, other.is_broken)
        return source
    return None


def _add_warnings(lesson: Entry, source: Source, is_broken: bool) -> None:
    """A line number that is given twice loses a line, so in a course it is an error."""
    repeats = () if is_broken else source.build.repeats[:MAX_ERRORS]
    lesson.diagnostics.extend(repeats or source.build.warnings)
