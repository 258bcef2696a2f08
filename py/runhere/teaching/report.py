"""The teacher's pages: the class at a glance, and one page for each learner."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from statistics import fmean
from typing import NamedTuple
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from runhere.course.exhibits import Listing
from runhere.course.model import Lesson
from runhere.course.pages.content import in_words
from runhere.course.pages.rendering import without_control_codes
from runhere.course.prose.colouring import coloured_rows, pre
from runhere.languages.bundles import MARK
from runhere.languages.file_names import extension_of
from runhere.player.document.links import fragment_of
from runhere.runtime import WEB
from runhere.teaching.exercises import Answer
from runhere.teaching.marks import ClassMarks

MOST_FAILURES = 15  # in the list of those that most failed
MOST_SHOWN = 40_000  # characters of one program

_FOLDER = WEB / "report"


class Failure(NamedTuple):
    """A try or a rule that some learners failed."""

    lesson: Lesson
    name: str
    count_failed: int
    count_played: int
    commonest: str  # of the reasons


def report_files(marks: ClassMarks) -> Iterator[tuple[str, bytes]]:
    """Each file of the report, with its path."""
    pages = Environment(
        loader=FileSystemLoader(_FOLDER), autoescape=True, undefined=StrictUndefined
    )
    means = [fmean(row.marks[it.name].score for row in marks.rows) for it in marks.exercises]
    shared = marks._asdict() | {"in_words": in_words, "listing": cache(_listing), "link": _link}

    def page(template: str, **values: object) -> bytes:
        html = pages.get_template(template).render(shared | values)
        return without_control_codes(html).encode(errors="replace")

    yield "report.css", (_FOLDER / "report.css").read_bytes()
    yield "index.html", page("class.html", means=means, failures=_most_failed(marks))
    for number, row in enumerate(marks.rows, 1):
        yield f"learner-{number}.html", page("learner.html", row=row, number=number)
    verdicts = (it for row in marks.rows for mark in row.marks.values() for it in mark.verdicts)
    yield from {each.screen.path: each.screen.png for each in verdicts if each.screen}.items()


def _most_failed(marks: ClassMarks) -> list[Failure]:
    found = []
    for lesson in marks.exercises:
        outcomes = defaultdict[str, Counter[str]](Counter)
        for verdict in (each for row in marks.rows for each in row.marks[lesson.name].verdicts):
            outcomes[verdict.name][verdict.why] += 1
        for name, whys in outcomes.items():
            played = whys.total()
            if failed := played - whys.pop("", 0):
                found.append(Failure(lesson, name, failed, played, whys.most_common(1)[0][0]))
    return sorted(found, key=lambda each: -each.count_failed)[:MOST_FAILURES]


def _listing(file_name: str, answer: Answer) -> Markup:
    text = answer.text[:MOST_SHOWN].replace(MARK, "") + "\n…" * (len(answer.text) > MOST_SHOWN)
    extension = extension_of(file_name)
    return pre(extension, coloured_rows(Listing(extension, text)))


def _link(site: str, lesson: Lesson, answer: Answer) -> str:
    """A share link to the published lesson, or nothing if there can be none."""
    if not site or len(answer.text) > MOST_SHOWN:
        return ""
    return f"{site}{quote(lesson.name)}/#{fragment_of(answer.text, lesson.file_name)}"
