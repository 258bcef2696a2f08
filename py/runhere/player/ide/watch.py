"""Watching a program: its running statement, its calls and DATA; stepping and rewinding."""

from runhere.core.timing import FRAMES_PER_SECOND
from runhere.player.languages.protocol import Place, line_id
from runhere.player.protocol import (
    Breakpoints,
    Event,
    Fill,
    Focus,
    KeyDown,
    Reveal,
    Rewind,
    Step,
    StepBack,
    StepOver,
    ToggleBreakpoint,
    ToggleSlow,
    ToggleWatch,
)
from runhere.player.view import Panel, View
from runhere.player.workspace import Workspace

LONGEST_LINE_NUMBER = 5  # digits
NOT_STARTED = "Press Step to begin, or a line's number to stop there."


class Watch(Panel):
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.emulator = workspace, workspace.emulator
        self.browser = workspace.browser
        self._place: Place | None = None
        self._past = (0, 0)  # frames: how many are remembered, and how far back we are
        self._followed: object = None
        self._oldest: int | None = None  # the clock at which Step back found nothing earlier
        self._not_numbers: list[str] = []
        self._has_focus = False  # one of our controls was used last

    def handle(self, event: Event) -> None:
        emulator = self.emulator
        match event:
            case ToggleWatch():
                emulator.watch(not emulator.watched)
            case Step() | StepOver():
                self._step(over=isinstance(event, StepOver))
            case StepBack() if emulator.runs:
                self.workspace.dismiss()
                self._oldest = None if emulator.step_back() else emulator.machine.clock
            case ToggleSlow():
                emulator.set_slow(not emulator.slow)
                self.workspace.resume()
            case Rewind() if emulator.runs:
                emulator.seek(emulator.history.frames[1] + event.value)
                self._has_focus = True
            case KeyDown() if self._has_focus and not emulator.paused:
                self._has_focus = False  # so that Enter and the arrows are the program's too
                self.browser.ask(Focus("screen"))
            case ToggleBreakpoint() if emulator.watched:
                emulator.set_breakpoints(emulator.breakpoints ^ {event.line})
                self._not_numbers = []
                lines = " ".join(map(str, sorted(emulator.breakpoints)))
                self.browser.ask(Fill("breakpoints", lines, False))
            case Breakpoints():
                words = event.value.replace(",", " ").split()
                numbers = {w for w in words if w.isdecimal() and len(w) <= LONGEST_LINE_NUMBER}
                self._not_numbers = [word for word in words if word not in numbers]
                emulator.set_breakpoints(frozenset(map(int, numbers)))

    def _step(self, over: bool) -> None:
        emulator, started = self.emulator, self.emulator.runs
        self.workspace.resume()
        if not started:
            emulator.pause()
            return
        emulator.step(over=over)
        if emulator.stepping and emulator.machine.waiting:
            self.browser.ask(Focus("screen"))

    def observe(self) -> None:
        emulator, machine = self.emulator, self.emulator.machine
        if not (emulator.watched and emulator.revision):
            self._place = self._followed = None
            return
        if not emulator.watch_due:
            return
        self._place = emulator.revision.origin.language.place(machine, emulator.program)
        first, last = emulator.history.frames
        self._past = last - first, last - machine.frames
        followed = (emulator.runs, machine.clock) if emulator.paused or emulator.slow else None
        if followed not in (None, self._followed) and self._place.running:
            self.browser.ask(Reveal(line_id(self._place.line)))
        self._followed = followed

    def draw(self, view: View) -> None:
        emulator, place, none = self.emulator, self._place, frozenset[str]()
        view.show("watch", emulator.watched)
        view.aria("watch-button", "expanded", emulator.watched)
        view.flag("ide", "watching", emulator.watched)
        stops = frozenset(map(line_id, emulator.breakpoints)) if emulator.watched else none
        view.marks("listing", "breakpoint", stops)
        view.marks("listing", "running", place.running if place else none)
        view.marks("listing", "next", place.next_data if place else none)
        if not emulator.watched:
            return
        view.aria("slow", "pressed", emulator.slow)
        view.text("breakpoints-note", self._idle_breakpoints())
        view.text("place", self._status(place) if place else NOT_STARTED)
        for element, text in place.details.items() if place else ():
            view.text(element, text)
        remembered, back = self._past
        ago = f"{back / FRAMES_PER_SECOND:.1f} s ago" if back else "now"
        view.set("rewind", "min", -remembered)
        view.set("rewind", "value", -back)
        view.set("rewind", "@aria-valuetext", ago)
        view.text("ago", ago)

    def _idle_breakpoints(self) -> str:
        emulator = self.emulator
        if not (emulator.breakpoints or self._not_numbers):
            return ""
        program = (
            emulator.program if emulator.runs else self.workspace.document.revision.build.program
        )
        absent = sorted(emulator.breakpoints - {line.number for line in program.lines})
        idle = [*map(str, absent), *self._not_numbers]
        return f"It has no line {', '.join(idle)[:80]} to stop at." if idle else ""

    def _status(self, place: Place) -> str:
        """This is read out, so it stays the same while the program runs."""
        emulator, machine = self.emulator, self.emulator.machine
        if machine.report:
            return "The program has stopped."
        if emulator.paused:
            oldest = "No earlier statement is remembered. " * (self._oldest == machine.clock)
            return f"{oldest}Paused at {place.words}."
        if emulator.stepping and machine.waiting:
            return f"Line {place.line} is waiting for you to type."
        return "Running."
