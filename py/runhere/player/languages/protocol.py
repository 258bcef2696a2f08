"""What the document, the emulator and the panels need of a language.

Only `Language` is needed to play a program; its three other parts are fetched when they are first
wanted. Places in a text are its indexes.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import NamedTuple, Protocol, TypeVar

from runhere.basic.reports import Report
from runhere.machine.files.programs import Loadable
from runhere.machine.machine import Machine
from runhere.problems import Problem


class Line(Protocol):
    @property
    def number(self) -> int: ...


class Program(Protocol):
    """What a text means. The rest of it is its language's own affair."""

    @property
    def lines(self) -> Sequence[Line]: ...
    def to_bytes(self) -> bytes: ...


Own = TypeVar("Own", bound=Program)
Given = TypeVar("Given", bound=Program, contravariant=True)


def line_id(line: int) -> str:
    """Of a line's element in the listing."""
    return f"line-{line}"


class Build(NamedTuple):
    loadable: Loadable | None
    program: Program
    errors: tuple[Problem, ...] = ()
    warnings: tuple[Problem, ...] = ()


class Coloured(NamedTuple):
    html: str
    change: str  # "added", "replaced" or ""


class Rewritten(NamedTuple):
    text: str
    caret: int
    news: str  # for the learner
    lines: Mapping[int, int] | None = None  # the new number of each, if they have changed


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


class Editing(Protocol[Given]):
    def text_of(self, program: Given) -> str: ...
    def build(self, text: str, name: str, base: Loadable | None) -> Build:
        """With the rest of the base's tape. Raises ListingError with all that is wrong."""

    def is_program(self, pasted: str) -> bool: ...
    def with_line(self, text: str, pasted: str) -> str | None:
        """The text with a pasted line in it, unless that looks like a program of its own."""

    def colourer(self, text: str, original: Given) -> Callable[[str], Coloured]:
        """For the rows of this text, and of those that a little typing makes of it."""

    def merge(self, text: str, start: int, end: int, pasted: str) -> Rewritten | None:
        """None if what is pasted over the selection is only text."""

    def renumber(self, text: str, caret: int) -> Rewritten: ...
    def complete(self, row_so_far: str) -> Completions: ...


class Listing(Protocol[Given]):
    def compared_html(self, program: Given, original: Given, marks: Mapping[int, str]) -> str:
        """With its differences from the original marked or, if there are none, with `marks`."""

    def explain(self, report: Report, program: Given) -> tuple[str, frozenset[str]]:
        """As HTML, with the elements of the listing that are at fault."""


class Watching(Protocol[Given]):
    def place(self, machine: Machine, program: Given) -> Place: ...
    def variables(self, machine: Machine) -> dict[str, Value]: ...
    def as_typed(self, machine: Machine, name: str) -> tuple[str, str]:
        """A name and value that `assignment` would take, for one of `variables`."""

    def assignment(self, machine: Machine, name: str, value: str) -> Assignment: ...


class Language(Protocol[Own]):
    def program_on(self, loadable: Loadable | None) -> Own: ...
    def program_in(self, machine: Machine, *known: Own) -> Own:
        """What is in memory now: one of the known programs itself, if it is that."""

    def lines_lost(self, before: Own, after: Own) -> int:
        """How many were replaced or deleted."""

    def line_beginning(self, machine: Machine) -> int | None:
        """Where the machine has stopped between steps: the line that begins there, if one does."""

    def depth(self, machine: Machine) -> int:
        """How many calls have yet to return."""

    @property
    def editing(self) -> Editing[Own]: ...
    @property
    def listing(self) -> Listing[Own]: ...
    @property
    def watching(self) -> Watching[Own]: ...
