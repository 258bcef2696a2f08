"""Watching a program: its running statement, its calls and DATA; stepping and rewinding."""

from runhere.core.timing import FRAMES_PER_SECOND
from runhere.player.ide.watch.variables import Variables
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
from runhere.words import say

LOOK_EVERY = 200  # milliseconds, at full speed
LONGEST_LINE_NUMBER = 5  # digits


def _read(field: str) -> tuple[frozenset[int], list[str]]:
    """The line numbers in a text, and its other words."""
    words = field.replace(",", " ").split()
    numbers = {word for word in words if word.isdecimal() and len(word) <= LONGEST_LINE_NUMBER}
    return frozenset(map(int, numbers)), [word for word in words if word not in numbers]


class Watch(Panel):
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.emulator = workspace, workspace.emulator
        self.browser = workspace.browser
        self._variables = Variables(workspace)
        self._looked_at = 0.0
        self._place: Place | None = None
        self._past = (0, 0)  # frames: how many are remembered, and how far back we are
        self._followed: object = None
        self._oldest: int | None = None  # the clock at which Step back found nothing earlier
        self._field = ""  # what "Stop at lines" holds
        self._has_focus = False  # one of our controls was used last

    def handle(self, event: Event) -> None:
        emulator = self.emulator
        self._variables.handle(event)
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
            case Breakpoints():
                self._field = event.value
                emulator.set_breakpoints(_read(event.value)[0])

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
        if emulator.watched and emulator.breakpoints != _read(self._field)[0]:
            self._field = " ".join(map(str, sorted(emulator.breakpoints)))
            self.browser.ask(Fill("breakpoints", self._field, False))
        if not (emulator.watched and emulator.revision):
            self._place = self._followed = None
            return
        leisurely = emulator.paused or emulator.slow
        if self._place and not leisurely and self.browser.now < self._looked_at + LOOK_EVERY:
            return
        self._looked_at = self.browser.now
        self._variables.look()
        self._place = emulator.revision.origin.language.watching.place(machine, emulator.program)
        first, last = emulator.history.frames
        self._past = last - first, last - machine.frames
        followed = (emulator.runs, machine.clock) if leisurely else None
        if followed not in (None, self._followed) and self._place.running:
            self.browser.ask(Reveal(line_id(self._place.line)))
        self._followed = followed

    def draw(self, view: View) -> None:
        emulator, place, none = self.emulator, self._place, frozenset[str]()
        view.show("watch", emulator.watched)
        view.aria("watch-button", "expanded", emulator.watched)
        view.flag("body", "watching", emulator.watched)
        stops = frozenset(map(line_id, emulator.breakpoints)) if emulator.watched else none
        view.marks("listing", "breakpoint", stops)
        view.marks("listing", "running", place.running if place else none)
        view.marks("listing", "next", place.next_data if place else none)
        if not emulator.watched:
            return
        self._variables.draw(view)
        view.aria("slow", "pressed", emulator.slow)
        view.text("breakpoints-note", self._idle_breakpoints())
        view.text("place", self._status(place) if place else say("watch_not_started"))
        for element, text in place.details.items() if place else ():
            view.text(element, text)
        remembered, back = self._past
        ago = say("rewind_ago" if back else "rewind_now", seconds=f"{back / FRAMES_PER_SECOND:.1f}")
        view.set("rewind", "min", -remembered)
        view.set("rewind", "value", -back)
        view.set("rewind", "@aria-valuetext", ago)
        view.text("ago", ago)

    def _idle_breakpoints(self) -> str:
        emulator = self.emulator
        if not self._field:
            return ""
        program = (
            emulator.program if emulator.runs else self.workspace.document.revision.build.program
        )
        absent = sorted(emulator.breakpoints - {line.number for line in program.lines})
        idle = [*map(str, absent), *_read(self._field)[1]]
        return say("breakpoints_absent", lines=", ".join(idle)[:80]) if idle else ""

    def _status(self, place: Place) -> str:
        """This is read out, so it stays the same while the program runs."""
        emulator, machine = self.emulator, self.emulator.machine
        if machine.report:
            return say("watch_stopped")
        if emulator.paused:
            paused = say("watch_paused", place=place.words)
            return f"{say('watch_oldest')} {paused}" if self._oldest == machine.clock else paused
        if emulator.stepping and machine.waiting:
            return say("watch_waiting", line=place.line)
        return say("watch_running")
