"""A course that has been read and checked: all that its pages are made from."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from runhere.course.exhibits import Exhibit
from runhere.course.questions import Question
from runhere.games.table import page_game
from runhere.grading.model import Try
from runhere.grading.rules import Rule
from runhere.machine.rom48.program import BasicProgram, lines_of


class Shot(NamedTuple):
    """A Spectrum's screen, as a picture and as text."""

    png: bytes = b""
    text: str = ""

    @property
    def path(self) -> str:
        return asset_path("screen.png", self.png)


class Snippet(NamedTuple):
    """The program of a `<run-here>` element, with its attributes as they are written."""

    name: str  # from `snippet_name`, or else its file's
    text: str  # a code block's, or else the path of its file in the site
    buttons: str = ""
    pad: str = ""
    keys: str = ""
    data: bytes = b""  # that file

    @property
    def identity(self) -> str:
        """All that its head start depends on. The element's script makes the same text."""
        return "\0".join([self.text, self.buttons, self.pad, self.keys])


class Prose(NamedTuple):
    """A page's Markdown, with what each of its references leads to."""

    text: str  # as Markdown
    titled: bool  # the settings give a title, so only a top-level heading is taken for one
    heading: str  # the one that was
    addresses: dict[str, str]  # from the site's top, for each link and picture within the course
    players: dict[str, str]  # the lesson that a `run` block's argument names, if it is one
    exhibits: dict[int, Exhibit]  # what the block or the fence that opens at each row shows
    questions: dict[int, Question]  # and what it asks


class SourceFiles(NamedTuple):
    """What an assembly lesson has beside its own text."""

    texts: dict[str, list[str]]  # as `Assembled` has them, unless it is wrong on purpose
    files: dict[str, bytes]  # that it or its solution names
    previous: list[str]
    tape: bytes


@dataclass(frozen=True, kw_only=True)
class Page:
    """What a lesson, a section and the course all have."""

    name: str  # its folder in the site, such as "loops/for"
    title: str
    summary: str = ""
    description: str = ""  # for search engines and link previews
    prose: Prose | None = None
    is_draft: bool = False  # only `serve` shows such a page

    @property
    def questions(self) -> list[Question]:
        return list(self.prose.questions.values()) if self.prose else []


@dataclass(frozen=True, kw_only=True)
class Lesson(Page):
    """A lesson that has passed its checks: a program, a game in the page, or prose alone."""

    rules: str | None = None
    buttons: str = ""  # as typed text
    pad: dict[str, str] = field(default_factory=dict)  # each control's key, likewise
    tries: tuple[Try, ...] = ()
    private_tries: tuple[Try, ...] = ()  # which no page has
    program_rules: tuple[Rule, ...] = ()
    file_name: str = ""  # of the program in its folder; the match and a page of prose have none
    data: bytes = b""  # that file
    basic: bytes = b""  # its lines as they are stored, which are quick to keep and to compare
    previous_basic: bytes = b""
    text: str = ""  # as its author wrote it, if it is a BASIC listing
    previous_text: str = ""  # in place of `previous_basic`, if the Spectrum would refuse that
    graphics: bytes = b""  # its UDGs
    source: SourceFiles | None = None  # in place of those five
    dialect: str | None = None  # of assembly, if the author chose one
    previous_name: str = ""  # if `previous` is a lesson of this course
    picture: bytes = b""  # the first screen, as a PNG
    screen: str = ""  # the same, as text
    shots: dict[int, Shot] = field(default_factory=dict)  # after those tries that a page shows
    is_listing: bool = False  # its tape was made from a listing, or it is an exercise
    queue: bool = True
    hints: tuple[str, ...] = ()
    solution: str | None = None  # an exercise's, as a listing
    broken: bool = False  # wrong on purpose. If the Spectrum refuses it, its file is a `.bas`.

    @property
    def program(self) -> BasicProgram | None:
        return BasicProgram(lines_of(self.basic)) if self.basic else None

    @property
    def previous(self) -> BasicProgram | None:
        return BasicProgram(lines_of(self.previous_basic)) if self.previous_basic else None

    @property
    def files(self) -> dict[str, bytes]:
        return self.source.files if self.source else {}

    @property
    def program_path(self) -> str:
        return program_path(self.file_name, self.data)

    @property
    def plays(self) -> bool:
        return bool(self.file_name) or bool(page_game(self.rules))

    @property
    def is_exercise(self) -> bool:
        """Whether the learner has work to do."""
        return self.broken or self.solution is not None


@dataclass(frozen=True, kw_only=True)
class Section(Page):
    """A folder of lessons and further sections."""

    children: tuple[Lesson | Section, ...] = ()

    def walk(self) -> Iterator[Lesson | Section]:
        """This section and all that is below it, in order."""
        yield self
        for child in self.children:
            yield from child.walk() if isinstance(child, Section) else [child]

    @cached_property
    def lessons(self) -> tuple[Lesson, ...]:
        return tuple(page for page in self.walk() if isinstance(page, Lesson))


@dataclass(frozen=True, kw_only=True)
class Course(Section):
    """The top section, with the settings and the files that the whole site shares."""

    language: str = "en"
    url: str = ""  # where the site is published, ending in /
    words: dict[str, str] = field(default_factory=dict)
    logo: str = ""  # these two are among the files
    stylesheet: str = ""
    files: dict[str, bytes] = field(default_factory=dict)  # the author's, by their site's paths
    snippets: tuple[tuple[Snippet, Shot], ...] = ()  # that can have a head start, with a picture

    @property
    def has_exercises(self) -> bool:
        return any(lesson.is_exercise for lesson in self.lessons)


def asset_path(name: str, content: bytes) -> str:
    """A path in the site that changes with the content, so that a host may cache it for ever."""
    return f"assets/{_hash(content)}-{name}"


def program_path(name: str, content: bytes) -> str:
    """The path of the copy of a program that pages run. It ends in the name that drafts go by."""
    return f"assets/{_hash(name.encode() + content)}/{name}"


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:10]
