"""Turning the entries of a course that has passed its checks into the frozen `Course` model."""

from pathlib import Path

from runhere.course.checks.lesson_check import LessonCheck
from runhere.course.checks.steps import Source, blank_screen
from runhere.course.model import Lesson, Page, Prose, Section, SourceFiles
from runhere.course.reading.entries import Entry
from runhere.course.reading.files import suffix
from runhere.languages.assembly.assembler.assembled import Assembled
from runhere.languages.basic.listing.lister import listing
from runhere.languages.file_names import ASSEMBLY, extension_of, is_assembly
from runhere.player.pad import JOYSTICK
from runhere.rows import read_rows


def section_of(
    entry: Entry, prose: dict[Entry, Prose | None], lessons: dict[Entry, LessonCheck]
) -> Section:
    """A section's entry as a `Section`, with all that is below it."""
    children = tuple(
        section_of(child, prose, lessons)
        if child.is_section
        else _lesson(child, prose[child], lessons.get(child))
        for child in entry.children or ()
    )
    return Section(**vars(_page(entry, prose[entry])), children=children)


def _page(entry: Entry, prose: Prose | None) -> Page:
    unnamed = entry.stem or _name_of(entry.folder) or "Lessons"
    return Page(
        name=entry.name,
        title=entry.values.get("title") or (prose and prose.heading) or unnamed,
        summary=entry.values.get("summary", ""),
        description=entry.values.get("description", ""),
        prose=prose,
        is_draft=entry.is_draft,
    )


def _lesson(entry: Entry, prose: Prose | None, check: LessonCheck | None) -> Lesson:
    values, page = entry.values, vars(_page(entry, prose))
    if not check:
        return Lesson(**page, rules=values.get("rules"))
    extension, data = _file(check)
    first = check.outcome.first if check.outcome else blank_screen()
    public = [index for index, attempt in check.tries.items() if not attempt.private]
    shots = (check.played[index].screen for index in public if index in check.played)
    return Lesson(
        **page,
        rules=values.get("rules"),
        buttons=values.get("buttons", ""),
        pad=JOYSTICK if values.get("pad") == "joystick" else values.get("pad", {}),
        tries=tuple(check.tries[index] for index in public),
        private_tries=tuple(attempt for attempt in check.tries.values() if attempt.private),
        program_rules=tuple(check.rules),
        file_name=entry.stem + extension,
        data=data,
        basic=check.own.lines if check.own else b"",
        previous_basic=check.previous.lines if check.previous else b"",
        text=check.own.written if check.own else "",
        previous_text="" if extension == ASSEMBLY else "\n".join(_refused_before(check)),
        graphics=check.outcome.graphics if check.outcome else b"",
        source=_source(check) if extension == ASSEMBLY else None,
        dialect=values.get("dialect") if extension == ASSEMBLY else None,
        previous_name=entry.previous.name if entry.previous else "",
        picture=first.png,
        screen=first.text,
        shots={number: shot for number, shot in enumerate(shots) if shot.png},
        is_listing=entry.is_listing,
        queue=values.get("queue", True),
        hints=tuple(values.get("hints", ())),
        solution=_text(check.solution),
        broken=entry.is_broken,
    )


def _file(lesson: LessonCheck) -> tuple[str, bytes]:
    """What the page runs: its extension and its bytes."""
    if file := lesson.refused:
        if is_assembly(file.name):  # whose page is told the dialect, so that no edit can lose it
            file = file._replace(dialect=None)
        return extension_of(file.name), file.text_for_a_page().encode()
    assert lesson.own  # or there would have been an error
    if code := lesson.own.code:
        return ASSEMBLY, code.text.encode()
    return suffix(Path(lesson.own.program.name)).replace(".bas", ".tap"), lesson.own.data


def _text(source: Source | None) -> str | None:
    if source and source.code:
        return source.code.text
    return listing(source.basic) if source and source.basic else None


def _source(lesson: LessonCheck) -> SourceFiles:
    own, previous, solution = (
        (each and each.code) or Assembled()
        for each in (lesson.own, lesson.previous, lesson.solution)
    )
    named = lesson.refused.named if lesson.refused else ()
    files = solution.files | own.files | {name: it for name, it in named if isinstance(it, bytes)}
    before = previous.rows or _refused_before(lesson)
    return SourceFiles(own.texts, files, before, lesson.own.data if lesson.own else b"")


def _refused_before(lesson: LessonCheck) -> list[str]:
    file = lesson.previous_refused
    return read_rows(file.data, file.name) if file else []


def _name_of(folder: Path) -> str:
    """A folder's name, with ? for each byte that is not UTF-8."""
    return folder.resolve().name.encode(errors="replace").decode()
