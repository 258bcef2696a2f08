"""What the document, the emulator and the panels need of a language.

Only `Language` is needed to play a program; its three other parts are fetched when they are first
wanted. Places in a text are its indexes.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from html import escape
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

from runhere.diagnostics import Diagnostic
from runhere.languages.bundles import Contents
from runhere.languages.endings import Ending
from runhere.machine.machine import Machine
from runhere.machine.rom48.reports import Report
from runhere.machine.tapes import Loadable
from runhere.messages import translate
from runhere.rows import Find


class NumberedLine(Protocol):
    """A line of a program in any language."""

    @property
    def number(self) -> int: ...


class ParsedProgram(Protocol):
    """What every language's program offers. Only its own language looks any deeper."""

    @property
    def lines(self) -> Sequence[NumberedLine]: ...
    def to_bytes(self) -> bytes:
        """Bytes that tell this program from any other."""


Own = TypeVar("Own", bound=ParsedProgram)
Given = TypeVar("Given", bound=ParsedProgram, contravariant=True)


Where = int | str  # a line's number, or any other word for a place, such as a label


class Breakpoint(NamedTuple):
    """A place to stop at, and any condition for that, in the program's own language."""

    where: Where
    condition: str = ""

    def __str__(self) -> str:
        return f"{self.where} if {self.condition}" if self.condition else str(self.where)


Breakpoints = frozenset[Breakpoint]
StepKind = Literal["into", "over", "out"]  # how a step treats calls
Stop = Literal["frame", "step", "breakpoint"]

_TITLES = {"added": "line_added", "replaced": "line_replaced"}


def in_hex(address: int) -> str:
    """An address as the debugger shows it, such as $8000."""
    return f"${address:04X}"


def line_id(line: Where) -> str:
    """The id of a line's element in the listing."""
    return f"line-{line}"


def line_html(line: Where, number: str, html: str, change: str = "") -> str:
    """A line's element in the listing. `change` is "added", "replaced" or ""."""
    kind = f' class="{change}" title="{escape(translate(_TITLES[change]))}"' if change else ""
    return (
        f'<div id="{escape(line_id(line))}"{kind}><span class="n" data-do="toggle_breakpoint"'
        f' data-line="{escape(str(line))}">{number} </span><code>{html}</code></div>'
    )


def report_html(report: Report, explanation: str) -> str:
    """One of BASIC's reports and its explanation, as a paragraph."""
    return f'<p lang="en"><b>{escape(str(report))}</b> {escape(explanation)}</p>'


class StepScope(NamedTuple):
    """What the debugger is to step into that it would usually pass over."""

    machine_code: bool = False  # in place of the program's own language
    rom: bool = False
    interrupts: bool = False


class Build(NamedTuple):
    """The result of building a source: a tape, and the way from that back to the source."""

    loadable: Loadable
    program: Any  # the language's own `ParsedProgram`
    warnings: tuple[Diagnostic, ...] = ()
    repeats: tuple[Diagnostic, ...] = ()  # rows that give an earlier row's line number again
    rows: Mapping[int, int] | None = None  # each line number's row, in a language that has them


class Coloured(NamedTuple):
    """A row of the editor as highlighted HTML, and how it differs from the original program."""

    html: str
    change: str  # "added", "replaced" or ""


class Rewritten(NamedTuple):
    """The editor's text and caret after a command, with a message on what the command did."""

    text: str
    caret: int
    message: str  # tells the learner what was done
    lines: Mapping[int, int] | None = None  # each line's new number, after renumbering


class Completions(NamedTuple):
    """The words that could complete the one before the caret."""

    start: int  # the index of the word that is being completed
    usage: dict[str, str]  # each word that it could become, with a line of help


class Place(NamedTuple):
    """Where execution is."""

    description: str
    line: Where
    running: frozenset[str]  # the ids of the listing's elements to highlight
    details: dict[str, str]  # the text for each of Watch's own elements
    next_data: frozenset[str] = frozenset()
    disassembly: str = ""  # as HTML
    callers: tuple[Where, ...] = ()  # the lines that called the macros that it is in
    row: tuple[str, int] | None = None  # its file and row, where lines are not numbered


class Value(NamedTuple):
    """A register or a variable as Watch shows it. `exact` is compared to detect a change."""

    text: str  # perhaps cut short
    exact: Hashable
    note: str = ""


class Assignment(NamedTuple):
    """A change to a register or a variable, which has been checked and is ready to apply."""

    apply: Callable[[Machine], None]
    between_steps: bool  # it would upset a step that is half done


class Editing(Protocol[Given]):
    """What the editor needs of a language."""

    def text_of(self, program: Given) -> str:
        """A program as text to edit."""

    def is_program(self, pasted: str) -> bool:
        """Whether pasted text is source code, and not input for the running program."""

    def number_of(self, row: str, /) -> int | None:
        """The line number that a row begins with, if it has one."""

    def with_lines(self, text: str, pasted: str, /) -> str | None:
        """The text with pasted lines in it, unless they look like a program of its own."""

    def colourer(self, text: str, original: Given, /) -> Callable[[str], Coloured]:
        """A highlighter for the rows of this text, which stays good after a little typing."""

    def merge(self, text: str, start: int, end: int, pasted: str, /) -> Rewritten | None:
        """Merge lines pasted over a selection by number, or return None for a plain paste."""

    def renumber(self, text: str, caret: int) -> Rewritten:
        """Give the lines new numbers, keeping the caret in its row."""

    def complete(self, row_so_far: str) -> Completions:
        """The completions for the word at the end of `row_so_far`."""

    def differences(self, mine: str, other: str) -> Iterator[tuple[str | None, str | None]]:
        """Pair each row that only `mine` has with the row of `other` that would replace it."""


class Rendering(Protocol[Given]):
    """What the listing panel needs of a language."""

    def compared_html(self, program: Given, original: Given, marks: Mapping[int, str]) -> str:
        """A listing with its changes from the original marked or, if none, with `marks`."""

    def explain(self, report: Report, program: Given, /) -> tuple[str, frozenset[str]]:
        """Explain a report as HTML, and give the ids of the listing's elements to blame."""


class Watching(Protocol[Given]):
    """What the Watch panel needs of a language."""

    def place(self, machine: Machine, program: Given, /, *, is_still: bool) -> Place:
        """Where execution is. `is_still` says that the machine is not running."""

    def lines_of(self, where: Where, program: Given, /) -> frozenset[Where]:
        """The lines to mark for a breakpoint. There are none if it could never be reached."""

    def check_condition(self, condition: str, program: Given, /) -> None:
        """Raise RunHereError if a breakpoint's condition is wrong."""

    def address_of(self, text: str, program: Given, /) -> int:
        """The address that the learner means. Raises RunHereError if the text is not one."""

    def symbols(self, program: Given, /) -> Mapping[str, int]:
        """The value of each name that was fixed when the program was built."""

    def definition_of(self, name: str, program: Given, /) -> Where | None:
        """The line that defines one of the symbols, if that can be found."""

    def registers(self, machine: Machine, reach: StepScope, /) -> dict[str, Value]:
        """The registers to show, by name."""

    def variables(self, machine: Machine, program: Given, /) -> dict[str, Value]:
        """The program's variables, by name."""

    def editable_value(self, machine: Machine, program: Given, name: str, /) -> tuple[str, str]:
        """A variable's name and present value, in the form that `assignment` takes."""

    def assignment(self, machine: Machine, program: Given, name: str, value: str, /) -> Assignment:
        """Prepare a change that the learner typed. Raises RunHereError if it is wrong."""


class Stepper(Protocol):
    """Runs one program on one machine, stopping at steps and breakpoints.

    It passes a breakpoint whose condition is wrong.
    """

    note: str  # what it has to say of the breakpoints, such as why a condition had no value

    def begin(self, how: StepKind) -> None:
        """Prepare a step into, over or out of a call, from where the machine stands."""

    def run_frame(self, breakpoints: Breakpoints, *, each_step: bool) -> Stop:
        """Run to the end of the frame, a breakpoint or (with `each_step`) a step; say which."""

    def at_breakpoint(self, breakpoints: Breakpoints) -> bool:
        """Whether the machine already stands at a breakpoint, as it may when a run starts."""

    def replay(self, until: int, *, is_first: bool) -> Iterator[int]:
        """Run part of a frame, not past the clock `until`, and yield the last step's clock."""


class Language(Protocol[Own]):
    """A programming language: how to build its source, and how to edit, show and debug it."""

    name: str  # the page's stylesheet uses this to show the language's own controls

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

    def contents(self, text: str, name: str, find: Find, /) -> Contents:
        """A text's main file and every file that it names, whether or not it has mistakes."""

    def program_on(self, loadable: Loadable | None) -> Own:
        """The program in a tape or a snapshot, or an empty one if there is none."""

    def program_in(self, machine: Machine, /, *known: Own) -> Own:
        """The program that is in memory now. If it matches one of `known`, that one is returned."""

    def lines_lost(self, before: Own, after: Own) -> int:
        """How many lines of `before` were replaced or deleted in `after`."""

    def lines_moved(self, before: Own, after: Own, /) -> Mapping[int, int | None]:
        """The new number of each line that may have another, or None if it has gone."""

    def ending(self, machine: Machine, program: Own, /) -> Ending | None:
        """How the program ended, if there is more to say than BASIC's report does."""

    def stepper(self, machine: Machine, program: Own, reach: StepScope, /) -> Stepper:
        """Make a stepper for a program that is loaded in this machine."""

    @property
    def editing(self) -> Editing[Own]: ...
    @property
    def listing(self) -> Rendering[Own]: ...
    @property
    def watching(self) -> Watching[Own]: ...
