"""Putting together the course that has passed its checks."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from runhere.course.checks.programs import Programs
from runhere.course.checks.runs import Plan, Runs
from runhere.course.checks.steps import blank_screen
from runhere.course.model import Lesson, Prose, Section, SourceFiles
from runhere.course.reading.entries import Entry
from runhere.course.reading.files import suffix
from runhere.course.sources import Source
from runhere.languages.assembly.assembler.assembled import Assembled
from runhere.languages.basic.listing.lister import listing
from runhere.languages.file_names import ASSEMBLY, extension_of, is_assembly
from runhere.player.pad import JOYSTICK
from runhere.rows import read_rows


@dataclass
class Parts:
    prose: dict[Entry, Prose | None]
    plans: dict[Entry, Plan]
    runs: dict[Entry, Runs]

    def page(self, entry: Entry) -> dict[str, Any]:
        """The fields that the course, a section and a lesson share."""
        prose, values = self.prose[entry], entry.values
        unnamed = entry.stem or _name_of(entry.folder) or "Lessons"
        return {
            "name": entry.name,
            "title": values.get("title") or (prose and prose.heading) or unnamed,
            "summary": values.get("summary", ""),
            "prose": prose,
            "is_draft": entry.is_draft,
        }

    def children(self, section: Entry) -> tuple[Lesson | Section, ...]:
        return tuple(
            Section(**self.page(each), children=self.children(each))
            if each.is_section
            else self._lesson(each)
            for each in section.children or ()
        )

    def _lesson(self, entry: Entry) -> Lesson:
        values = entry.values
        if entry not in self.plans:
            return Lesson(**self.page(entry), rules=values.get("rules"))
        (programs, tries, _), runs = self.plans[entry], self.runs[entry]
        extension, data = _file(programs)
        first = runs.own.first if runs.own else blank_screen()
        return Lesson(
            **self.page(entry),
            rules=values.get("rules"),
            buttons=values.get("buttons", ""),
            pad=JOYSTICK if values.get("pad") == "joystick" else values.get("pad", {}),
            tries=tuple(tries.values()),
            file_name=entry.stem + extension,
            data=data,
            basic=programs.own.lines if programs.own else b"",
            previous_basic=programs.previous.lines if programs.previous else b"",
            source=_source(programs) if extension == ASSEMBLY else None,
            previous_name=entry.previous.name if entry.previous else "",
            picture=first.png,
            screen=first.text,
            shots={index: each.screen for index, each in runs.right.items() if each.screen.png},
            is_listing=entry.is_listing,
            queue=values.get("queue", True),
            hints=tuple(values.get("hints", ())),
            solution=_text(programs.solution),
            broken=entry.is_broken,
        )


def _file(programs: Programs) -> tuple[str, bytes]:
    """What the page runs: its extension and its bytes."""
    if file := programs.refused:
        text = "\n".join(read_rows(file.data, file.name))
        if file.dialect and not is_assembly(file.name):  # the page has no settings to read
            text = f"{text.rstrip()}\n# dialect: {file.dialect}\n"
        return extension_of(file.name), text.encode()
    assert programs.own  # or there would have been an error
    if code := programs.own.code:
        return ASSEMBLY, code.text.encode()
    return suffix(Path(programs.own.name)).replace(".bas", ".tap"), programs.own.data


def _text(source: Source | None) -> str | None:
    if source and source.code:
        return source.code.text
    return listing(source.basic) if source and source.basic else None


def _source(programs: Programs) -> SourceFiles:
    own, previous, solution = (
        (each and each.code) or Assembled()
        for each in (programs.own, programs.previous, programs.solution)
    )
    named = programs.refused.named if programs.refused else ()
    files = solution.files | own.files | {name: it for name, it in named if isinstance(it, bytes)}
    return SourceFiles(own.texts, files, previous.rows, programs.own.data if programs.own else b"")


def _name_of(folder: Path) -> str:
    """With ? for each byte that is not UTF-8."""
    return folder.resolve().name.encode(errors="replace").decode()
