"""Reading and running the programs that the pages' blocks ask for, all in a few batches."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from runhere.course.checks.blocks import (
    AskPrediction,
    Request,
    RunProgram,
    ShowChanges,
    ShowListing,
    ShowOutput,
    ShowScreen,
)
from runhere.course.checks.captures import CELL, Capture, capture, cropped, read_listing
from runhere.course.checks.lesson_check import LessonCheck
from runhere.course.checks.predictions import Predict, prediction
from runhere.course.checks.steps import ProgramFile
from runhere.course.exhibits import Difference, Exhibit, Graphics, Media, Picture
from runhere.course.model import Prose, Shot
from runhere.course.prose.excerpts import excerpt
from runhere.course.prose.graphics import by_letter
from runhere.course.prose.outline import Mention
from runhere.course.questions import Question, question_id
from runhere.course.reading.attachments import Attachments
from runhere.course.reading.entries import Entry
from runhere.course.workers import Workers
from runhere.diagnostics import DiagnosticError
from runhere.errors import RunHereError
from runhere.hardware.monitor import HEIGHT, WIDTH

Job = TypeVar("Job")

CROP_ZOOM = 3  # for a crop that gives no zoom


class Requested(NamedTuple):
    """A block's request, with the page and the place that it comes from."""

    page: Entry
    prose: Prose
    mention: Mention
    request: Request

    @property
    def row(self) -> int:
        """Where the block opens, from 0."""
        return self.mention.place.row - 1

    def fulfil(self, exhibit: Exhibit) -> None:
        """Give the block what it is to show."""
        self.prose.exhibits[self.row] = exhibit

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Go on past a RunHereError, and report it at the block. A program's own comes with it."""
        try:
            yield
        except DiagnosticError as error:
            here = self.mention.place.saying("this program has a mistake")
            self.page.diagnostics.extend([*error.diagnostics, here])
        except RunHereError as error:
            self.page.diagnostics.extend([self.mention.place.saying(str(error))])


def add_question(page: Entry, prose: Prose, mention: Mention, question: Question) -> None:
    """Give a block its question, with an id that no other page's has."""
    question = question._replace(id=question_id(page.name, question.id))
    for row, other in prose.questions.items():
        if other.id == question.id:
            raise RunHereError(f"this question is the same as that at row {row + 1}")
    prose.questions[mention.place.row - 1] = question


def tries_shown(requests: list[Requested]) -> dict[Entry, set[int]]:
    """The tries whose screens each page shows."""
    shown: dict[Entry, set[int]] = {}
    for each in requests:
        if isinstance(each.request, ShowScreen) and isinstance(each.request.source, int):
            shown.setdefault(each.page, set()).add(each.request.source)
    return shown


class Exhibits:
    """Makes what the blocks show, once the lessons' own tries have been played."""

    def __init__(
        self,
        requests: list[Requested],
        lessons: dict[Entry, LessonCheck],
        attachments: Attachments,
        workers: Workers,
    ) -> None:
        self._requests = [each for each in requests if not isinstance(each.request, RunProgram)]
        self._lessons, self._attachments = lessons, attachments
        parts = [part for each in self._requests for part in each.request]
        files = [part for part in parts if isinstance(part, ProgramFile)]
        self._listing = _results(workers, read_listing, files)
        self._output = _results(workers, capture, [it for it in parts if isinstance(it, Capture)])
        asked = [part for part in parts if isinstance(part, Predict)]
        self._prediction = _results(workers, prediction, asked)

    def fulfil(self) -> None:
        """Give each block its exhibit, or its page an error."""
        for each in self._requests:
            with each.reporting():
                if isinstance(each.request, AskPrediction):
                    question = self._prediction(each.request.source)
                    add_question(each.page, each.prose, each.mention, question)
                elif exhibit := self._exhibit(each.request, each.page):
                    each.fulfil(exhibit)

    def _exhibit(self, request: Request, page: Entry) -> Exhibit | None:
        match request:
            case ShowListing(file, wanted):
                return excerpt(self._listing(file), wanted)
            case ShowChanges(old, new):
                return Difference(self._listing(old), self._listing(new))
            case ShowScreen(Capture() as job):
                return self._picture(self._output(job), request)
            case ShowScreen(int(index)) if page in self._lessons:
                played = self._lessons[page].played.get(index)  # or else the lesson has an error
                return played and self._picture(played.screen, request)
            case ShowOutput(job) if job.wanted == "sound":
                name = Path(job.file.name).with_suffix(".wav").name
                return Media("audio", self._attachments.publish(name, self._output(job)))
            case ShowOutput(job, letters):
                return _graphics(self._output(job), letters)
        return None

    def _picture(self, shot: Shot, request: ShowScreen) -> Picture:
        _, crop, zoom = request
        width, height = WIDTH, HEIGHT
        if crop:
            shot = cropped(shot, crop)
            width, height = (crop.right + 1 - crop.left) * CELL, (crop.bottom + 1 - crop.top) * CELL
        scale = zoom or (CROP_ZOOM if crop else 1)
        path = self._attachments.publish("screen.png", shot.png)
        return Picture(path, width * scale, height * scale, shot.text, not (crop or zoom))


def _results(
    workers: Workers, step: Callable[[Job], object], jobs: Sequence[Job]
) -> Callable[[Job], Any]:
    """Do all the jobs, and give a function that returns one's result or raises its error."""
    distinct = list(dict.fromkeys(jobs))
    results = dict(zip(distinct, workers.map(step, distinct, "Reading"), strict=True))

    def result_of(job: Job) -> object:
        if isinstance(result := results[job], RunHereError):
            raise result
        return result

    return result_of


def _graphics(graphics: bytes, letters: str) -> Graphics:
    udgs, at_first = by_letter(graphics), by_letter()
    if not (chosen := letters or [each for each in udgs if udgs[each] != at_first[each]]):
        raise RunHereError('the program defines no UDG. If it waits for a key first, give keys="…"')
    return Graphics({letter: udgs[letter] for letter in chosen})
