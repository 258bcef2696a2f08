"""Reading the programs that each lesson needs: its own, the step before, and its solution."""

from runhere.course.checks.lesson_check import LessonCheck
from runhere.course.checks.steps import ProgramFile, Source, read
from runhere.course.reading.entries import Entry
from runhere.course.reading.folder import Folder
from runhere.course.settings.schema import MAX_ERRORS
from runhere.course.workers import Workers
from runhere.diagnostics import DiagnosticError
from runhere.errors import RunHereError
from runhere.languages.file_names import is_assembly

Sources = dict[Entry, Source | RunHereError]


def read_programs(lessons: list[LessonCheck], folder: Folder, workers: Workers) -> None:
    """Give each lesson its programs. A file that several of them use is read once."""
    files: dict[Entry, ProgramFile] = {}
    sources: Sources = {}
    for lesson in (each.entry for each in lessons):
        for entry in filter(None, (lesson, lesson.previous, lesson.solution)):
            if entry.program and entry not in files:
                # A file that is no lesson has no settings of its own.
                dialect = (entry if entry.name else lesson).values.get("dialect")
                try:
                    data = folder.files.read(entry.program)
                    named = folder.includes(entry.program).named
                    files[entry] = ProgramFile(data, str(entry.program), dialect, named)
                except RunHereError as error:
                    sources[entry] = error
    sources |= zip(files, workers.map(read, list(files.values()), "Reading"), strict=True)

    for check in lessons:
        lesson = check.entry
        if _is_refused_on_purpose(lesson, sources[lesson]):
            check.refused = files[lesson]
        else:
            check.own = _own(lesson, sources[lesson])
        check.previous = _other(lesson, "previous", lesson.previous, sources)
        check.solution = _other(lesson, "solution", lesson.solution, sources)


def _is_refused_on_purpose(entry: Entry, source: Source | RunHereError | None) -> bool:
    return isinstance(source, DiagnosticError) and entry.is_broken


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
