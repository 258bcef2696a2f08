"""Where the watched program is to stop: a field to type in, and the lines' own numbers."""

import re
from collections.abc import Iterator

from runhere.errors import RunHereError
from runhere.languages.protocol import Breakpoint, Where, line_id
from runhere.messages import translate
from runhere.player.ide.watch.subject import watched_program
from runhere.player.page.view import View
from runhere.player.protocol import Breakpoints, Event, Fill, ToggleBreakpoint
from runhere.player.workspace import Workspace

LONGEST_NUMBER = 5  # digits
LONGEST_QUOTED = 80  # characters of the field, in a note

_PLACE = r"(?i)([^\s,]+)(\s+if\b)?"
_PART_OF_CONDITION = r""""[^"]*"|'.'|."""
_DEPTHS = {"(": 1, ")": -1}


def _where(word: str) -> Where:
    """A number with a zero in front, such as 0038, is left for the language to read."""
    is_number = word.isdecimal() and len(word) <= LONGEST_NUMBER
    return int(word) if is_number and str(int(word)) == word else word


def _condition(text: str) -> str:
    """The start of a text, as far as a comma that is outside all brackets and quotes."""
    depth = 0
    for part in re.finditer(_PART_OF_CONDITION, text):
        depth += _DEPTHS.get(part[0], 0)
        if part[0] == "," and depth <= 0:
            return text[: part.start()]
    return text


def _read(field: str) -> Iterator[Breakpoint]:
    """The field's breakpoints. An `if` with nothing after it gets a space for its condition."""
    while field and (found := re.search(_PLACE, field)):
        field = field[found.end() :]
        condition = _condition(field) if found[2] else ""
        yield Breakpoint(_where(found[1]), condition.strip() or (" " if found[2] else ""))
        field = field[len(condition) :]


def _in_order(points: frozenset[Breakpoint]) -> list[Breakpoint]:
    return sorted(points, key=lambda it: (isinstance(it.where, str), *it))


def _written(points: frozenset[Breakpoint]) -> str:
    separator = ", " if any(each.condition for each in points) else " "
    return separator.join(str(each).strip() for each in _in_order(points))


class Stops:
    """The part of Watch that edits the breakpoints and marks them in the listing."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.emulator = workspace, workspace.emulator
        self._typed = frozenset[Breakpoint]()  # what the field says
        self._reviewed: object = None  # the breakpoints and the program that these two are for:
        self._lines: dict[Breakpoint, frozenset[Where]] = {}
        self._notes: list[str] = []
        self._steppers_note = ""

    def handle(self, event: Event) -> None:
        emulator = self.emulator
        match event:
            case ToggleBreakpoint() if emulator.watched:
                line = _where(str(event.line))
                there = {point for point, lines in self._lines.items() if line in lines}
                emulator.breakpoints ^= there or {Breakpoint(line)}
            case Breakpoints():
                emulator.breakpoints = self._typed = frozenset(_read(event.value))

    def observe(self) -> None:
        emulator = self.emulator
        if emulator.watched and emulator.breakpoints != self._typed:
            self._typed = emulator.breakpoints
            self.workspace.browser.ask(Fill("breakpoints", _written(self._typed), False))
        if not (emulator.watched and emulator.breakpoints):
            self._reviewed, self._lines, self._notes, self._steppers_note = None, {}, [], ""
            return
        if self._reviewed != (subject := (emulator.breakpoints, watched_program(self.workspace))):
            self._reviewed = subject
            self._review()
        self._steppers_note = emulator.stepper.note if emulator.runs else ""

    def _review(self) -> None:
        """Find each breakpoint's lines, and anything that the learner should know of it."""
        (language, program), points = watched_program(self.workspace), self.emulator.breakpoints
        self._lines = {it: language.watching.lines_of(it.where, program) for it in points}
        self._notes = []
        if idle := [str(it.where) for it in _in_order(points) if not self._lines[it]]:
            absent = ", ".join(idle)[:LONGEST_QUOTED]
            self._notes.append(translate("breakpoints_absent", lines=absent))
        for point in _in_order(points):
            if (in_hex := f"${point.where}") in self._lines[point]:
                note = translate("breakpoint_in_hex", number=point.where, address=in_hex)
                self._notes.append(note)
            try:
                if point.condition.isspace():
                    raise RunHereError(translate("condition_missing"))
                if point.condition:
                    language.watching.check_condition(point.condition, program)
            except RunHereError as error:
                quoted, cause = str(point).strip()[:LONGEST_QUOTED], str(error).rstrip(".?")
                self._notes.append(translate("condition_refused", breakpoint=quoted, cause=cause))

    def draw(self, view: View) -> None:
        marked = frozenset(line_id(line) for each in self._lines.values() for line in each)
        for container in "listing", "disassembly":
            view.marks(container, "breakpoint", marked)
        if self.emulator.watched:
            view.text("breakpoints-note", " ".join(self._notes) or self._steppers_note)
