"""One lesson on its way through the checks."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from runhere.course.checks.steps import Outcome, Played, ProgramFile, Source
from runhere.course.reading.entries import Entry
from runhere.course.reading.folder import Folder
from runhere.grading.model import Try
from runhere.grading.rules import Rule


@dataclass(eq=False)
class LessonCheck:
    """A lesson that has a program, with what each stage has learned of it.

    A program that could not be read or played is None, and the entry's diagnostics say why.
    """

    entry: Entry
    tries: dict[int, Try]  # by their places in the settings
    pictured: Collection[int] = ()  # the tries whose screens are wanted as pictures
    # Filled in by `read_programs`
    own: Source | None = None
    refused: ProgramFile | None = None  # in place of that, a listing that is wrong on purpose
    previous: Source | None = None
    previous_refused: ProgramFile | None = None  # in place of that, likewise
    solution: Source | None = None
    rules: list[Rule] = field(default_factory=list)  # filled in by `add_rules`
    # Filled in by `play_programs`
    can_be_cheated: bool = False  # a program that only prints would pass
    outcome: Outcome | None = None  # of its own program
    played: dict[int, Played] = field(default_factory=dict)  # by the program that must pass them


def lessons_to_check(folder: Folder) -> list[LessonCheck]:
    """One for each of the folder's chosen lessons that has a program."""
    chosen = (entry for entry in folder.chosen if entry.program and not entry.is_page_game)
    return [LessonCheck(entry, _tries_of(entry)) for entry in chosen]


def _tries_of(lesson: Entry) -> dict[int, Try]:
    """A try that does not say whether keys are queued does as its lesson does."""
    tries = dict(lesson.settings.tries) if lesson.settings else {}
    if lesson.values.get("queue", True):
        return tries
    return {
        index: replace(attempt, queue=lesson.values["try"][index].get("queue", False))
        for index, attempt in tries.items()
    }
