"""Watching a program: where it is and what it holds; stepping and rewinding."""

from typing import TYPE_CHECKING, Protocol

from runhere.errors import RunHereError
from runhere.languages.protocol import Place, StepKind, line_id
from runhere.messages import translate
from runhere.player.ide.watch.breakpoints import Stops
from runhere.player.ide.watch.variables import Variables
from runhere.player.page.view import Panel, View
from runhere.player.protocol import (
    Event,
    Focus,
    Inspect,
    IntoInterrupts,
    IntoRom,
    KeyDown,
    MachineCode,
    Reveal,
    Rewind,
    ScrollTo,
    Step,
    StepBack,
    StepOut,
    StepOver,
    Tick,
    ToggleSlow,
    ToggleWatch,
    WhatWrote,
)
from runhere.player.workspace import Workspace

if TYPE_CHECKING:
    from runhere.player.ide.watch.inspector.inspector import Inspector

LOOK_EVERY = 400  # milliseconds, at full speed. Each look has the browser lay the panel out again.
STEPS: dict[type[Event], StepKind] = {Step: "into", StepOver: "over", StepOut: "out"}
SHOWING_A_PLACE = (ToggleWatch, ToggleSlow, StepBack, MachineCode, *STEPS)


class Editor(Protocol):
    """What Watch needs of the editor."""

    open: bool

    def light(self, place: Place | None, *, follow: bool) -> bool:
        """Light a place's row, going to it if `follow`, and return whether it is shown."""


class WatchPanel(Panel):
    """The debugger: it steps and rewinds the program, and shows where execution is."""

    def __init__(self, workspace: Workspace, editor: Editor) -> None:
        self.workspace, self.emulator = workspace, workspace.emulator
        self.browser, self._editor = workspace.browser, editor
        self._variables, self._stops = Variables(workspace), Stops(workspace)
        self._inspector: Inspector | None = None  # until it is first used
        self._was_asked = False  # this event's answer is the place, which must be in view
        self._ticked = False
        self._looked_at = 0.0
        self._changing = False  # there may be more to show, even if the screen stays as it is
        self._place: Place | None = None
        self._past = (0, 0)  # frames: how many are remembered, and how far back we are
        self._followed: object = None
        self._oldest: int | None = None  # the clock at which Step back found nothing earlier
        self._stop = (0, 0)  # the run, and its clock, when it last stood still
        self._t_states = ""  # from the stop before that
        self._error = ""  # why machine code cannot be watched
        self._has_focus = False  # one of our controls was used last

    def handle(self, event: Event) -> None:
        emulator = self.emulator
        self._variables.handle(event)
        self._stops.handle(event)
        self._inspect(event)
        was_found = isinstance(event, WhatWrote) and bool(self._finding)
        self._was_asked = was_found or isinstance(event, SHOWING_A_PLACE)
        self._ticked = isinstance(event, Tick)
        match event:
            case ToggleWatch():
                emulator.watch(not emulator.watched)
                if emulator.watched and emulator.runs_bare_code:
                    self._reach(machine_code=True)
            case MachineCode():
                self._reach(machine_code=event.checked)
            case IntoRom():
                self._reach(rom=event.checked)
            case IntoInterrupts():
                self._reach(interrupts=event.checked)
            case Step() | StepOver() | StepOut():
                self._step(STEPS[type(event)])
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

    def _inspect(self, event: Event) -> None:
        if not self._inspector and isinstance(event, Inspect | WhatWrote):
            from runhere.player.ide.watch.inspector import inspector  # noqa: PLC0415

            self._inspector = inspector.Inspector(self.workspace)
        if self._inspector:
            self._inspector.handle(event)

    @property
    def _finding(self) -> str:
        return self._inspector.finding if self._inspector else ""

    def _reach(self, **changes: bool) -> None:
        self._place, self._error = None, ""
        try:
            self.emulator.set_reach(self.emulator.reach._replace(**changes))
        except RunHereError as error:
            self._error = str(error)

    def _step(self, how: StepKind) -> None:
        emulator, started = self.emulator, self.emulator.runs
        self.workspace.resume()
        if not started:
            emulator.pause()
            return
        emulator.step(how)
        if emulator.stepping and emulator.machine.waiting:
            self.browser.ask(Focus("screen"))

    def observe(self) -> None:
        looked_at, followed = self._looked_at, self._followed
        self._stops.observe()
        self._look()
        # Unasked, the editor is never moved under someone who is changing the text.
        has_moved = followed != self._followed and not self.workspace.out_of_date
        still_at = self._place if self._followed else None
        is_lit = self._editor.light(still_at, follow=self._was_asked or has_moved)
        if not self.emulator.watched:
            return
        if self._inspector and (looked_at != self._looked_at or not self._ticked):
            self._inspector.look()
        if self._was_asked:
            in_editor = is_lit or (self._editor.open and not (still_at and still_at.running))
            self._bring_into_view("sheet" if in_editor else "listing")

    def _bring_into_view(self, source: str) -> None:
        """Scroll to each part from the lowest up, so that all are in view if they can be."""
        place = self._place
        parts = [
            "" if self._variables.has_registers else "variables-box",
            "disassembly" if place and place.disassembly else "",
            source,
            "steps",
        ]
        for part in filter(None, parts):
            self.browser.ask(ScrollTo(part))

    def _look(self) -> None:
        emulator, machine = self.emulator, self.emulator.machine
        if not (emulator.watched and emulator.revision):
            self._place = self._followed = None
            return
        leisurely = emulator.paused or emulator.slow
        if self._place and not leisurely and self.browser.now + 1 < self._looked_at + LOOK_EVERY:
            self._changing = self._changing or not machine.waiting
            return
        self._looked_at = self.browser.now
        self._changing = self._variables.look() or not machine.waiting
        language, program = emulator.followed
        self._place = language.watching.place(machine, program, is_still=leisurely)
        if leisurely and self._stop != emulator.moment:
            run, clock = self._stop
            went_on = run == emulator.runs and machine.clock >= clock
            self._t_states = f"{machine.clock - clock:,}" if went_on else ""
            self._stop = emulator.moment
        first, last = emulator.history.frames
        self._past = last - first, last - machine.frames
        followed = emulator.moment if leisurely else None
        if followed not in (None, self._followed) and self._place.running:
            self.browser.ask(Reveal(line_id(self._place.line)))
        self._followed = followed

    def draw(self, view: View) -> None:
        emulator, place, none = self.emulator, self._place, frozenset[str]()
        view.show("watch", emulator.watched)
        view.aria("watch-button", "expanded", emulator.watched)
        view.flag("desk", "watching", emulator.watched)
        view.html("disassembly", place.disassembly if place else "")
        self._stops.draw(view)
        for container in "listing", "disassembly":
            view.marks(container, "running", place.running if place else none)
        view.marks("listing", "calling", frozenset(map(line_id, place.callers if place else ())))
        view.marks("listing", "next", place.next_data if place else none)
        view.flag("ide", "machine-code", emulator.watched and emulator.reach.machine_code)
        if self._inspector:
            self._inspector.draw(view)
        if not emulator.watched:
            return
        if self._changing and emulator.pace.quiet:
            view.wake_at(self._looked_at + LOOK_EVERY)
        self._variables.draw(view)
        view.set("machine-code", "checked", emulator.reach.machine_code)
        view.text("t-states", self._t_states)
        view.aria("slow", "pressed", emulator.slow)
        status = self._status(place) if place else translate("watch_not_started")
        view.text("place", self._error or f"{status} {self._finding}".strip())
        for element, text in place.details.items() if place else ():
            view.text(element, text)
        remembered, back = self._past
        ago = translate(
            "rewind_ago" if back else "rewind_now",
            seconds=f"{back / self.emulator.machine.model.frames_per_second:.1f}",
        )
        view.set("rewind", "min", -max(remembered, 1))  # With no range, "now" is at the left.
        view.set("rewind", "value", -back)
        view.set("rewind", "@aria-valuetext", ago)
        view.text("ago", ago)

    def _status(self, place: Place) -> str:
        """The status line. It is read aloud, so it stays the same while the program runs."""
        emulator, machine = self.emulator, self.emulator.machine
        oldest = f"{translate('watch_oldest')} " if self._oldest == machine.clock else ""
        if machine.report and not emulator.reach.machine_code:
            return oldest + translate("watch_stopped")
        if emulator.paused:
            return oldest + translate("watch_paused", place=place.description)
        wants_keys = machine.waiting and not machine.exit_tracer.loops.idle_frames
        if emulator.stepping and wants_keys and isinstance(place.line, int):
            return translate("watch_waiting", line=place.line)
        return translate("watch_running")
