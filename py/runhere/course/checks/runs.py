"""Playing each lesson's own program, and its solution."""

from collections.abc import Iterator

from runhere.course.checks.lesson_check import LessonCheck
from runhere.course.checks.steps import Play, play
from runhere.course.reading.entries import Entry
from runhere.course.workers import Workers
from runhere.errors import RunHereError
from runhere.grading.model import default_try
from runhere.languages.basic.tape import with_basic
from runhere.machine.tapes import as_listing


def play_programs(lessons: list[LessonCheck], workers: Workers) -> None:
    """Give each lesson the outcome of its own program, and of its tries."""
    jobs = {(lesson, whose): job for lesson in lessons for whose, job in _jobs(lesson)}
    outcomes = workers.map(play, list(jobs.values()), "Checking")
    for (lesson, whose), outcome in zip(jobs, outcomes, strict=True):
        entry = lesson.entry
        if isinstance(outcome, RunHereError):
            entry.diagnostics.add_error(whose.program, outcome)
            continue
        if whose is entry:
            lesson.outcome = outcome
        if whose is (entry.solution if entry.is_exercise else entry):
            lesson.played = dict(zip(lesson.tries, outcome.tries, strict=True))
            lesson.can_be_cheated = outcome.can_be_cheated


def _jobs(lesson: LessonCheck) -> Iterator[tuple[Entry, Play]]:
    """Each program to be played, with the entry whose program it is."""
    entry, tries, name = lesson.entry, tuple(lesson.tries.values()), str(lesson.entry.program)
    pictured = tuple(at for at, index in enumerate(lesson.tries) if index in lesson.pictured)
    own = lesson.own.build.loadable if lesson.own else None
    if own and entry.is_listing:
        own = as_listing(own)
    solution = None
    if entry.solution and (source := lesson.solution):
        # As in the page, a solution in BASIC goes on to load the rest of the starter's tape.
        solution = with_basic(own, source.basic, name) if source.basic else source.build.loadable
    if own and entry.is_exercise:
        compared = solution if any(each.compare for each in tries) else None
        yield entry, Play(own, name, tries or (default_try(""),), solution=compared)
    elif own:
        yield entry, Play(own, name, tries, pictured)
    if entry.solution and solution:
        yield entry.solution, Play(solution, name, tries, pictured, rules=tuple(lesson.rules))
