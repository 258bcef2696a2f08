"""Marking a whole class."""

from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from runhere.course.building import checked_course
from runhere.course.model import Course, Lesson
from runhere.course.reading.folder import Folder
from runhere.course.workers import Workers
from runhere.disk import is_inside
from runhere.errors import RunHereError
from runhere.teaching.exercises import Answer, Exercise, Job, Mark, play
from runhere.teaching.submissions import Sorter, Submission, listed
from runhere.teaching.uploads import uploads_in

NO_WORK = Mark(reason="no work was handed in")


class Row(NamedTuple):
    """One submission, with its mark for each exercise."""

    submission: Submission
    marks: dict[str, Mark]  # by the lessons' names, in the course's order

    @property
    def mean(self) -> float:
        return fmean(mark.score for mark in self.marks.values())

    def remarks(self) -> Iterator[str]:
        """All that the teacher should know, apart from which tries failed."""
        yield from self.submission.notes
        if missing := [name for name, mark in self.marks.items() if mark == NO_WORK]:
            yield f"no work for {listed(missing) if self.submission.answers else 'any exercise'}"
        for name, mark in self.marks.items():
            if mark != NO_WORK and (why := mark.why_nothing):
                yield f"{name} scores nothing: {why}"


class ClassMarks(NamedTuple):
    """The result of marking."""

    course: Course
    exercises: list[Lesson]
    rows: list[Row]
    left_out: list[str]  # the files that are no learner's


def mark_class(course_folder: Path, work: Path, wants_screens: bool) -> ClassMarks:
    """Raises RunHereError if the course is wrong or there is no work, but never for one's work."""
    _check_apart(course_folder, work)
    with uploads_in(work) as uploads, Workers(course_folder) as workers:
        course = checked_course(course_folder, workers)
        lessons = [lesson for lesson in course.lessons if lesson.is_exercise]
        if not lessons:
            raise RunHereError(f"{course_folder}: no lesson is an exercise, with a solution")
        exercises = {lesson.name: Exercise.of(lesson) for lesson in lessons}
        sorter = Sorter(course.title, exercises)
        if not (submissions := sorter.submissions(uploads)):
            wanted = "hand-in files, or a folder for each learner"
            raise RunHereError(f"{work}: there is no learner's work here: it should hold {wanted}")
        # By exercise, so that a worker can go on using what its solution gave.
        jobs = {
            (name, answer): Job(exercise, answer, wants_screens)
            for name, exercise in exercises.items()
            for each in submissions
            if isinstance(answer := each.answers.get(name), Answer)
        }
        results = workers.map(play, list(jobs.values()), "Marking", "programs")
    played = dict(zip(jobs, results, strict=True))

    def mark_of(name: str, answer: Answer | str | None) -> Mark:
        result = played[name, answer] if isinstance(answer, Answer) else answer
        return result if isinstance(result, Mark) else Mark(reason=str(result or NO_WORK.reason))

    rows = [
        Row(each, {name: mark_of(name, each.answers.get(name)) for name in exercises})
        for each in submissions
    ]
    return ClassMarks(course, lessons, rows, [*map(str, sorter.left_out)])


def _check_apart(course_folder: Path, work: Path) -> None:
    """Work that the course reads would be checked as lessons, and published with them."""
    entries = Folder(course_folder).top.walk() if is_inside(work, course_folder) else ()
    if file := next((it for each in entries for it in each.files if is_inside(it, work)), None):
        cause = f"it is inside the course, so {file} would be a lesson"
        raise RunHereError(f"{work}: {cause}: keep the learners' work in another folder")
