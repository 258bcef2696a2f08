"""Putting together the course that has passed its checks."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from runhere.author.checks.playing import blank_screen
from runhere.author.checks.trials import Trial
from runhere.author.course.entries import Entry
from runhere.author.course.files import suffix
from runhere.author.course.model import Lesson, Prose, Section
from runhere.basic.lister import listing
from runhere.basic.source import read_rows


@dataclass
class Parts:
    trials: dict[Entry, Trial]
    prose: dict[Entry, Prose | None]

    def page(self, entry: Entry) -> dict[str, Any]:
        """The fields that the course, a section and a lesson share."""
        prose, values = self.prose[entry], entry.values
        unnamed = entry.stem or entry.folder.resolve().name or "Lessons"
        return {
            "name": entry.name,
            "title": values.get("title") or (prose and prose.heading) or unnamed,
            "summary": values.get("summary", ""),
            "prose": prose,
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
        if not (trial := self.trials.get(entry)):
            return Lesson(**self.page(entry), rules=values.get("rules"))
        extension, data = _file(trial)
        first = trial.own.first if trial.own else blank_screen()
        return Lesson(
            **self.page(entry),
            rules=values.get("rules"),
            buttons=values.get("buttons", ""),
            tries=tuple(trial.tries.values()),
            file_name=entry.stem + extension,
            data=data,
            basic=trial.source.lines if trial.source else b"",
            previous_basic=trial.previous,
            previous_name=entry.previous.name if entry.previous else "",
            picture=first.png,
            screen=first.text,
            shots={index: each.screen for index, each in trial.judged.items() if each.screen.png},
            clear=trial.clear,
            queue=values.get("queue", True),
            hints=tuple(values.get("hints", ())),
            solution=trial.solution and listing(trial.solution),
            broken=values.get("broken", False),
        )


def _file(trial: Trial) -> tuple[str, bytes]:
    """What the page runs: its extension and its bytes."""
    if file := trial.refused:
        return ".bas", "\n".join(read_rows(file.data, file.name)).encode()
    assert trial.source  # or there would have been an error
    return suffix(Path(trial.source.name)).replace(".bas", ".tap"), trial.source.data
