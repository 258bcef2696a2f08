"""A course that has been read and checked: all that its pages are made from."""

from dataclasses import dataclass

from runhere.basic.program import Program
from runhere.lesson.tries import Try


@dataclass(frozen=True, kw_only=True)
class Lesson:
    name: str
    title: str
    summary: str = ""
    rules: str | None = None
    buttons: str = ""  # as typed text
    tries: tuple[Try, ...] = ()
    file_name: str = ""  # of the program on the site; the match has none
    data: bytes = b""  # that file
    program: Program | None = None  # its BASIC
    previous: Program | None = None
    previous_name: str = ""  # if `previous` is a lesson of this course
    picture: bytes = b""  # the first screen, as a PNG
    screen: str = ""  # the same, as text
    clear: bool = False  # a listing starts on a clear screen
    queue: bool = True
    hints: tuple[str, ...] = ()
    solution: str | None = None  # an exercise's, as a listing
    broken: bool = False  # wrong on purpose. If the Spectrum refuses it, its file is a `.bas`.

    @property
    def mending(self) -> bool:
        """The learner has work to do."""
        return self.broken or self.solution is not None


@dataclass(frozen=True)
class Course:
    title: str
    lessons: tuple[Lesson, ...]
