"""Playing each lesson's own program, and its solution."""

from collections.abc import Collection
from typing import NamedTuple

from runhere.course.checks.programs import Programs
from runhere.course.checks.steps import Outcome, Play, Played, play
from runhere.course.checks.tries import Tries
from runhere.course.reading.entries import Entry
from runhere.course.workers import Workers
from runhere.errors import RunHereError
from runhere.grading.model import it_runs
from runhere.languages.basic.tape import with_basic
from runhere.machine.tapes import as_listing


class Plan(NamedTuple):
    programs: Programs
    tries: Tries
    pictured: Collection[int]  # the tries whose screens are wanted


class Runs(NamedTuple):
    own: Outcome | None
    right: dict[int, Played]  # each try, played by the program that has to pass it, if one has


def run(plans: dict[Entry, Plan], workers: Workers) -> dict[Entry, Runs]:
    jobs: dict[tuple[Entry, Entry], Play] = {}  # by the lesson, and whose program it is
    for lesson, (programs, tries, pictured) in plans.items():
        attempts, name = tuple(tries.values()), str(lesson.program)
        places = tuple(place for place, index in enumerate(tries) if index in pictured)
        base = programs.own.program if programs.own else None
        if base and lesson.is_listing:
            base = as_listing(base)
        if base and lesson.is_exercise:
            jobs[lesson, lesson] = Play(base, name, attempts or (it_runs(""),))
        elif base:
            jobs[lesson, lesson] = Play(base, name, attempts, places)
        if lesson.solution and (solution := programs.solution):
            tape = solution.program
            if solution.basic and not solution.code:
                tape = with_basic(base, solution.basic, name)  # as the page builds it
            jobs[lesson, lesson.solution] = Play(tape, name, attempts, places)
    outcomes = dict(zip(jobs, workers.map(play, list(jobs.values()), "Checking"), strict=True))

    def outcome(lesson: Entry, whose: Entry | None) -> Outcome | None:
        found = outcomes.get((lesson, whose)) if whose else None
        if whose and isinstance(found, RunHereError):
            lesson.errors.append(str(found) if whose is lesson else f"{whose.program}: {found}")
        return found if isinstance(found, Outcome) else None

    def runs(lesson: Entry, tries: Tries) -> Runs:
        own = outcome(lesson, lesson)
        right = outcome(lesson, lesson.solution) if lesson.is_exercise else own
        return Runs(own, dict(zip(tries, right.tries, strict=True)) if right else {})

    return {lesson: runs(lesson, plan.tries) for lesson, plan in plans.items()}
