"""What the document, the emulator and the panels need of a language.

Only `Language` is needed to play a program; its three other parts are fetched when they are first
wanted. Places in a text are its indexes.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from html import escape
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

from runhere.diagnostics import Diagnostic
from runhere.languages.endings import Ending
from runhere.machine.machine import Machine
from runhere.machine.rom48.reports import Report
from runhere.machine.tapes import Loadable
from runhere.messages import translate
from runhere.rows import Find


class NumberedLine(Protocol):
    @property
    def number(self) -> int: ...


class ParsedProgram(Protocol):
    """What a text means. The rest of it is its language's own affair."""

    @property
    def lines(self) -> Sequence[NumberedLine]: ...
    def to_bytes(self) -> bytes: ...


Own = TypeVar("Own", bound=ParsedProgram)
Given = TypeVar("Given", bound=ParsedProgram, contravariant=True)


Where = int | str  # a line's number, or any other word for a place, such as a label
Breakpoints = frozenset[Where]
How = Literal["into", "over", "out"]  # a step goes, with regard to calls
Stop = Literal["frame", "step", "breakpoint"]

_TITLES = {"added": "line_added", "replaced": "line_replaced"}


def line_id(line: Where) -> str:
    """Of a line's element in the listing."""
    return f"line-{line}"


def line_html(line: Where, number: str, html: str, change: str = "") -> str:
    """That element. `change` is "added" or "replaced"."""
    kind = f' class="{change}" title="{escape(translate(_TITLES[change]))}"' if change else ""
    return (
        f'<div id="{escape(line_id(line))}"{kind}><span class="n" data-do="toggle_breakpoint"'
        f' data-line="{escape(str(line))}">{number} </span><code>{html}</code></div>'
    )


def report_html(report: Report, explanation: str) -> str:
    return f'<p lang="en"><b>{escape(str(report))}</b> {escape(explanation)}</p>'


class Reach(NamedTuple):
    """What is stepped through, that as a rule is passed over."""

    machine_code: bool = False  # in place of the program's own language
    rom: bool = False
    interrupts: bool = False


class Build(NamedTuple):
    """What a program's source comes to: a tape, and the way from that back to the source."""

    loadable: Loadable
    program: Any  # the language's own `ParsedProgram`
    warnings: tuple[Diagnostic, ...] = ()
    repeats: tuple[Diagnostic, ...] = ()  # rows that give an earlier row's line number again
    rows: Mapping[int, int] | None = None  # of each line, where lines have numbers of their own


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
    line: Where
    running: frozenset[str]  # elements of the listing
    details: dict[str, str]  # the text for each of Watch's own elements
    next_data: frozenset[str] = frozenset()
    disassembly: str = ""  # as HTML


class Value(NamedTuple):
    text: str  # perhaps cut short
    exact: Hashable
    note: str = ""


class Assignment(NamedTuple):
    apply: Callable[[Machine], None]
    between_steps: bool  # it would upset a step that is half done


class Editing(Protocol[Given]):
    def text_of(self, program: Given) -> str: ...
    def is_program(self, pasted: str) -> bool: ...
    def with_line(self, text: str, pasted: str, /) -> str | None:
        """The text with a pasted line in it, unless that looks like a program of its own."""

    def colourer(self, text: str, original: Given, /) -> Callable[[str], Coloured]:
        """For the rows of this text, and of those that a little typing makes of it."""

    def merge(self, text: str, start: int, end: int, pasted: str, /) -> Rewritten | None:
        """None if what is pasted over the selection is only text."""

    def renumber(self, text: str, caret: int) -> Rewritten: ...
    def complete(self, row_so_far: str) -> Completions: ...
    def differences(self, mine: str, other: str) -> Iterator[tuple[str | None, str | None]]:
        """In order, each row that would go with the row that would come in its place."""


class Rendering(Protocol[Given]):
    def compared_html(self, program: Given, original: Given, marks: Mapping[int, str]) -> str:
        """With its differences from the original marked or, if there are none, with `marks`."""

    def explain(self, report: Report, program: Given, /) -> tuple[str, frozenset[str]]:
        """As HTML, with the elements of the listing that are at fault."""


class Watching(Protocol[Given]):
    def place(self, machine: Machine, program: Given, /, *, is_still: bool) -> Place: ...
    def lines_of(self, where: Where, program: Given, /) -> frozenset[Where]:
        """Those to mark for a breakpoint. There are none if it could never be reached."""

    def registers(self, machine: Machine, /) -> dict[str, Value]: ...
    def variables(self, machine: Machine, program: Given, /) -> dict[str, Value]: ...
    def as_typed(self, machine: Machine, program: Given, name: str, /) -> tuple[str, str]:
        """A name and value that `assignment` would take, for one of those."""

    def assignment(
        self, machine: Machine, program: Given, name: str, value: str, /
    ) -> Assignment: ...


class Stepper(Protocol):
    """Takes one machine through one program."""

    def begin(self, how: How) -> None:
        """The machine is about to go on from where it stands."""

    def run_frame(self, breakpoints: Breakpoints, *, each_step: bool) -> Stop: ...
    def at_breakpoint(self, breakpoints: Breakpoints) -> bool:
        """For the start of a run."""

    def replay(self, until: int, *, is_first: bool) -> Iterator[int]:
        """Run some of a frame, not past a clock, and give the clock of the last step on the way."""


class Language(Protocol[Own]):
    name: str  # by which the page's style shows what belongs to it

    def build(
        self,
        text: str,
        name: str,
        *,
        base: Loadable | None = None,
        find: Find = ...,
        dialect: str | None = None,
    ) -> Build:
        """Make a tape that goes on with the rest of `base`. Raises DiagnosticError for mistakes."""

    def program_on(self, loadable: Loadable | None) -> Own: ...
    def program_in(self, machine: Machine, /, *known: Own) -> Own:
        """What is in memory now: one of the known programs itself, if it is that."""

    def lines_lost(self, before: Own, after: Own) -> int:
        """How many were replaced or deleted."""

    def lines_moved(self, before: Own, after: Own, /) -> Mapping[int, int | None]:
        """The new number of each line that may have another, or None if it has gone."""

    def ending(self, machine: Machine, program: Own, /) -> Ending | None:
        """How the program ended, if there is more to say than BASIC's report does."""

    def stepper(self, machine: Machine, program: Own, reach: Reach, /) -> Stepper: ...

    @property
    def editing(self) -> Editing[Own]: ...
    @property
    def listing(self) -> Rendering[Own]: ...
    @property
    def watching(self) -> Watching[Own]: ...
