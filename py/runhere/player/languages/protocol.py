"""What the document, the editor and Watch need of a language. Places in a text are its indexes."""

from collections.abc import Callable, Hashable, Mapping
from typing import NamedTuple, Protocol

from runhere.basic.problems import Problem
from runhere.basic.program import Program
from runhere.basic.reports import Report
from runhere.machine.machine import Machine


def line_id(line: int) -> str:
    """Of a line's element in the listing."""
    return f"line-{line}"


class Coloured(NamedTuple):
    html: str
    change: str  # "added", "replaced" or ""


class Rewritten(NamedTuple):
    text: str
    caret: int
    news: str  # for the learner


class Completions(NamedTuple):
    start: int  # of the word that is being completed
    usage: dict[str, str]  # for each word that it could become


class Place(NamedTuple):
    """Where execution is."""

    words: str
    line: int
    running: frozenset[str]  # elements of the listing
    next_data: frozenset[str]
    details: dict[str, str]  # the text for each of Watch's own elements


class Value(NamedTuple):
    text: str  # perhaps cut short
    exact: Hashable
    note: str = ""


class Assignment(NamedTuple):
    apply: Callable[[Machine], None]
    between_steps: bool  # it would upset a step that is half done


class Language(Protocol):
    # For the document
    def text_of(self, program: Program) -> str: ...
    def build(self, text: str, name: str) -> tuple[Program, tuple[Problem, ...]]:
        """The program and any warnings. Raises ListingError with all that is wrong."""

    def is_program(self, pasted: str) -> bool: ...

    # For the editor
    def colourer(self, text: str, original: Program) -> Callable[[str], Coloured]:
        """For the rows of this text, and of those that a little typing makes of it."""

    def merge(self, text: str, start: int, end: int, pasted: str) -> Rewritten | None:
        """None if what is pasted over the selection is only text."""

    def renumber(self, text: str, caret: int) -> Rewritten: ...
    def complete(self, row_so_far: str) -> Completions: ...

    # For the listing
    def listing_html(self, program: Program, original: Program, marks: Mapping[int, str]) -> str:
        """With its differences from the original marked or, if there are none, with `marks`."""

    def explain(self, report: Report, program: Program) -> tuple[str, frozenset[str]]:
        """As HTML, with the elements of the listing that are at fault."""

    # For Watch
    def line_beginning(self, machine: Machine) -> int | None: ...
    def depth(self, machine: Machine) -> int:
        """How many calls have yet to return."""

    def place(self, machine: Machine, program: Program) -> Place: ...
    def variables(self, machine: Machine) -> dict[str, Value]: ...
    def as_typed(self, machine: Machine, name: str) -> tuple[str, str]:
        """A name and value that `assignment` would take, for one of `variables`."""

    def assignment(self, machine: Machine, name: str, value: str) -> Assignment: ...
