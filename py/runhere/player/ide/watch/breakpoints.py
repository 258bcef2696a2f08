"""Where the watched program is to stop: a field to type in, and the lines' own numbers."""

from runhere.languages.protocol import Where, line_id
from runhere.messages import translate
from runhere.player.page.view import View
from runhere.player.protocol import Breakpoints, Event, Fill, ToggleBreakpoint
from runhere.player.workspace import Workspace

LONGEST_NUMBER = 5  # digits


def _read(field: str) -> frozenset[Where]:
    words = field.replace(",", " ").split()
    return frozenset(
        int(it) if it.isdecimal() and len(it) <= LONGEST_NUMBER else it for it in words
    )


def _in_order(places: frozenset[Where]) -> list[str]:
    return [str(each) for each in sorted(places, key=lambda it: (isinstance(it, str), it))]


class Stops:
    """The part of Watch that edits the breakpoints and marks them in the listing."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.emulator = workspace, workspace.emulator
        self._field = ""

    def handle(self, event: Event) -> None:
        emulator = self.emulator
        match event:
            case ToggleBreakpoint() if emulator.watched:
                line = _read(str(event.line))
                there = {where for where, lines in self._lines().items() if lines & line}
                emulator.breakpoints ^= there or line
            case Breakpoints():
                self._field = event.value
                emulator.breakpoints = _read(event.value)

    def observe(self) -> None:
        if self.emulator.watched and self.emulator.breakpoints != _read(self._field):
            self._field = " ".join(_in_order(self.emulator.breakpoints))
            self.workspace.browser.ask(Fill("breakpoints", self._field, False))

    def draw(self, view: View) -> None:
        lines = self._lines()
        marked = frozenset(line_id(line) for each in lines.values() for line in each)
        for container in "listing", "disassembly":
            view.marks(container, "breakpoint", marked)
        idle = frozenset(where for where, each in lines.items() if not each)
        if self.emulator.watched:
            note = translate("breakpoints_absent", lines=", ".join(_in_order(idle))[:80])
            view.text("breakpoints-note", note if idle else "")

    def _lines(self) -> dict[Where, frozenset[Where]]:
        if not (self.emulator.watched and self.emulator.breakpoints):
            return {}
        revision = self.workspace.document.revision
        if self.emulator.runs:
            language, program = self.emulator.followed
        else:
            language, program = revision.origin.language, revision.build.program
        return {it: language.watching.lines_of(it, program) for it in self.emulator.breakpoints}
