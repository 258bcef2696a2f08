"""An exercise as it is marked, and the playing of one learner's program against it."""

from functools import lru_cache
from typing import NamedTuple, Self

from runhere.course.model import Lesson, Shot
from runhere.course.pages.starter import origin_of
from runhere.errors import RunHereError
from runhere.grading.judge import Check
from runhere.grading.model import Try
from runhere.grading.rules import Rule
from runhere.languages.endings import AssembledTape
from runhere.machine.machine import Machine
from runhere.machine.power import spare_machine
from runhere.machine.screen import Screen
from runhere.player.document.keys import DRAFT
from runhere.player.document.origins import Origin
from runhere.player.document.revision import Revision
from runhere.player.verdicts import Judge, or_default

NamedFiles = tuple[tuple[str, bytes], ...]


class Exercise(NamedTuple):
    """All of a lesson that decides a mark."""

    file_name: str
    data: bytes
    files: NamedFiles
    is_listing: bool
    dialect: str | None
    tries: tuple[Try, ...]  # with the private ones
    rules: tuple[Rule, ...]
    solution: str | None

    @classmethod
    def of(cls, lesson: Lesson) -> Self:
        """The exercise that a lesson sets."""
        tries = tuple(or_default(lesson.tries + lesson.private_tries))
        program = lesson.file_name, lesson.data, tuple(lesson.files.items()), lesson.is_listing
        return cls(*program, lesson.dialect, tries, lesson.program_rules, lesson.solution)

    @property
    def program(self) -> str:
        """How a work file names its draft."""
        return str(_home(self).key).removeprefix(DRAFT)


class Answer(NamedTuple):
    """A learner's program, with those of their own files that it includes."""

    text: str
    files: NamedFiles = ()


class Job(NamedTuple):
    """One program to be played. Equal jobs are played only once."""

    exercise: Exercise
    answer: Answer
    wants_screens: bool


class Verdict(NamedTuple):
    """How one try or rule went."""

    name: str
    why: str  # empty if it passed
    is_rule: bool = False
    screen: Shot | None = None


class Mark(NamedTuple):
    """One learner's result for one exercise: verdicts, or else the reason that there are none."""

    verdicts: tuple[Verdict, ...] = ()
    reason: str = ""

    @property
    def score(self) -> int:
        """The tries passed, from 0 to 100. A broken rule counts as one more that failed.

        A rule that is kept earns nothing, since an empty program would keep most.
        """
        counted = [each for each in self.verdicts if each.why or not each.is_rule]
        return 100 * sum(not each.why for each in counted) // max(len(counted), 1)

    @property
    def why_nothing(self) -> str:
        """Why it scores nothing, if it does."""
        first = next((each.why for each in self.verdicts if each.why), self.reason)
        return "" if self.score else first


def play(job: Job) -> Mark:
    """Judge a program as the page would. This is a step for `Workers`."""
    exercise, (text, files), home = job.exercise, job.answer, _home(job.exercise)
    origin = Origin(
        "file", home.key, home.base, text, varies=home, files=dict(exercise.files + files)
    )
    revision, starter = Revision(origin, text), Revision(home, home.source)
    if not text.strip():
        return Mark(reason="the program is empty")
    if errors := revision.build.errors:
        where = revision.about_mistake("no_tape_row", "no_tape_line", cause=errors[0].message)
        return Mark(reason=f"it cannot run: {where}")
    if not starter.build.errors and _product(revision) == _product(starter):
        return Mark(reason="it is the starter, unchanged")
    judge = Judge(home, exercise.tries, exercise.rules, exercise.solution)
    return Mark(tuple(_verdict(judge, revision, it, job.wants_screens) for it in judge.checks))


@lru_cache(4)
def _home(exercise: Exercise) -> Origin:
    name, data, files, is_listing, dialect, *_ = exercise
    return origin_of(name, data, dict(files), True, is_listing, dialect)


def _product(revision: Revision) -> object:
    """What a text makes. For assembly, an included file changes that and a comment does not."""
    build = revision.build
    if isinstance(build.loadable, AssembledTape):
        return build.loadable.blocks, build.loadable.code.names
    return build.program.to_bytes()


def _verdict(judge: Judge, revision: Revision, check: Check, wants_screen: bool) -> Verdict:
    machine, is_rule = spare_machine(), isinstance(check, Rule)
    try:
        *_, found = judge.judging(machine, revision, check)
    except RunHereError as error:
        return Verdict(check.name, str(error), is_rule)
    assert found
    screen = _shot(machine) if wants_screen and not is_rule else None
    return Verdict(check.name, found.why, is_rule, screen)


def _shot(machine: Machine) -> Shot:
    if machine.waiting:  # It may have printed since the beam passed.
        machine.computer.repaint()
    return Shot(Screen(machine).png(), Screen(machine).text)
