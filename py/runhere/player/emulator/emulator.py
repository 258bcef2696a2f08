"""The machine on a page: which revision it runs, and whether it runs, steps or stands still."""

from collections.abc import Callable, Mapping
from typing import Any

from runhere.errors import RunHereError
from runhere.formats import Snapshot
from runhere.formats.tape import Data
from runhere.hardware.ula import ROM_END
from runhere.languages.endings import Ending
from runhere.languages.protocol import (
    Assignment,
    Breakpoint,
    Breakpoints,
    Language,
    ParsedProgram,
    StepKind,
    Stepper,
    StepScope,
)
from runhere.languages.table import machine_code
from runhere.machine.loading import SEEDS, deck_for, load, run_again, set_up
from runhere.machine.machine import Spans
from runhere.machine.power import new_machine, switch_on
from runhere.machine.tapes import CodeTape
from runhere.messages import translate
from runhere.player.document.revision import Revision
from runhere.player.emulator.history import History, Search
from runhere.player.emulator.input import Input
from runhere.player.emulator.pace import Pace
from runhere.player.emulator.screen_text import ScreenText
from runhere.player.page.browser import Browser
from runhere.player.protocol import TakeOver

SLOW_STEP = 300  # milliseconds
STEP_FRAMES = 50  # a step that takes longer than this goes on at true speed
BUSY_SECONDS = 0.04  # the most that one tick may take, so that keys are never kept waiting
FASTEST = 20  # times true speed
FAST_SECONDS = 0.012  # of each tick, which leaves time for the page's other players
LONGEST_SLEEP = 50  # frames. The key that ends a sleep must wait while they are run.


class Emulator:
    """Runs one revision on a machine in real time, with pausing, stepping and rewinding."""

    def __init__(
        self, browser: Browser, engine: str, program: ParsedProgram, *, queue: bool
    ) -> None:
        self._browser, self._queue = browser, queue
        self._is_compiled = engine == "compiled"
        if not self._is_compiled:
            new_machine()  # in plain Python the ROM's start-up would look like a stall
        self.machine = new_machine(engine)
        self.history, self.pace = History(self.machine, browser.rewind_budget), Pace()
        self.input = Input(self.machine, self.history, self.resume)
        self.screen = ScreenText(self.machine)
        self.revision: Revision | None = None  # the one that is running
        self.runs = 0  # counts starts, so that panels can tell when to begin afresh
        self.notes: list[str] = []  # messages about how this run was loaded
        self.program = self.loaded = program  # in memory at the last look, and at the start
        self.paused = False
        self.watched = self.slow = self.fast = False
        self.breakpoints: Breakpoints = frozenset()  # they stop it only while it is watched
        self.reach = StepScope()
        self.stepping = False
        self._stepper: Stepper | None = None
        self._saved_before: tuple[Data, ...] = ()
        self._looked: object = None
        self._lines_typed = 0

    @property
    def followed(self) -> tuple[Language[Any], ParsedProgram]:
        """The language and the program that are stepped through and watched."""
        if self.reach.machine_code or not self.revision:
            return (language := machine_code()), language.program_on(None)
        return self.revision.origin.language, self.program

    @property
    def moment(self) -> tuple[int, int]:
        """The run and its clock, which together tell this moment from any other."""
        return self.runs, self.machine.clock

    @property
    def is_hurrying(self) -> bool:
        """Whether it is going fast now. A held key would repeat, and a wait has nothing to skip."""
        return self.fast and not (self.input.held or self.machine.waiting)

    @property
    def runs_bare_code(self) -> bool:
        """Whether the Z80 is in machine code that came with no source."""
        tape = self.revision and self.revision.build.loadable
        return self.machine.cpu.pc >= ROM_END and not isinstance(tape, CodeTape)

    @property
    def stepper(self) -> Stepper:
        if not self._stepper:
            language, program = self.followed
            self._stepper = language.stepper(self.machine, program, self.reach)
        return self._stepper

    @property
    def ending(self) -> Ending | None:
        language = self.revision and self.revision.origin.language
        return language.ending(self.machine, self.program) if language else None

    @property
    def diverged(self) -> bool:
        """Whether the program in memory differs from the one that was started."""
        return self.program is not self.loaded

    @property
    def saved(self) -> tuple[Data, ...]:
        """What SAVE wrote, in the last run in which it wrote anything."""
        return self.machine.saved or self._saved_before

    def start(self, revision: Revision, seed: int | None = None) -> None:
        """From the beginning, with different random numbers unless a seed is given.

        If the revision does not load, this raises RunHereError and changes nothing.
        """
        machine, build, saved = self.machine, revision.build, self.saved
        before, notes = machine.save(), []
        is_again = seed is None and self.revision and self.revision.origin is revision.origin
        if seed is None:
            seed = self._browser.chance.choice(SEEDS)
        try:
            if build.loadable:
                notes = load(machine, build.loadable, revision.origin.name, seed)
                if is_again and isinstance(build.loadable, Snapshot):
                    run_again(machine, revision.origin.name)
                if revision.origin.kind == "file":
                    notes += [str(each).partition("\n")[0] for each in build.warnings[:3]]
            elif revision.origin.load_error:
                raise RunHereError(revision.origin.load_error)
            else:
                switch_on(machine)
        except RunHereError:
            machine.restore(before)
            raise
        if not self._queue and revision.origin.of_lesson:
            machine.reset_keyboard(queue=False)
        self._begin(revision, notes, saved)

    def take_over(self, revision: Revision, run: TakeOver) -> None:
        """Go on with a run of this revision that the page began by itself."""
        machine, program = self.machine, revision.build.loadable
        deck = deck_for(program).with_position(run.deck)
        machine.restore(machine.save()._replace(core=run.data, deck=deck))
        self._begin(revision, run.notes, ())
        self._lines_typed = 0  # any that were typed meanwhile are yet to be looked at
        self.paused, self.pace.due, self.pace.next_sample = run.paused, run.due, run.next_sample

    def _begin(self, revision: Revision, notes: list[str], saved: tuple[Data, ...]) -> None:
        machine = self.machine
        if self.revision and self.revision.origin.key != revision.origin.key:
            self.breakpoints, self.reach = frozenset(), self.reach._replace(machine_code=False)
        elif self.revision and self.breakpoints and self.revision != revision:
            language = revision.origin.language
            self.move_breakpoints(language.lines_moved(self.loaded, revision.build.program))
        self.revision, self.runs, self.notes = revision, self.runs + 1, notes
        self.program = self.loaded = revision.build.program
        self._saved_before, self.stepping, self._stepper = saved, False, None
        self._lines_typed = machine.lines_typed
        may_stop = self.watched and self.breakpoints and machine.computer.in_frame
        self.paused = bool(may_stop) and self.stepper.at_breakpoint(self.breakpoints)
        self.pace.stop()
        self.history.begin()
        self.input.begin()
        self.screen.begin()

    def move_breakpoints(self, lines: Mapping[int, int | None]) -> None:
        """Keep the breakpoints with their lines, given each one's new number, or None if gone."""
        moved = (
            (lines.get(where, where) if isinstance(where, int) else where, condition)
            for where, condition in self.breakpoints
        )
        self.breakpoints = frozenset(Breakpoint(at, test) for at, test in moved if at is not None)

    def play(self, keys: str, *, queue: bool, poke: Spans) -> None:
        """Make the run that has just begun a try, as it is played for its verdict."""
        set_up(self.machine, queue, poke, has_keys=bool(keys))
        self.history.begin()
        self.input.play_script(keys)

    def adopt(self, revision: Revision) -> None:
        """Record that the document has taken the program in memory as this revision."""
        self.revision, self.loaded = revision, self.program

    def pause(self) -> None:
        """Stop running frames, and abandon any step."""
        self.paused, self.stepping = True, False

    def resume(self) -> None:
        """Run on from this moment, forgetting any future that was rewound."""
        self.history.go_on()
        self.paused = self.stepping = False
        if self.watched and self.revision:
            self.stepper.begin("into")

    def watch(self, watched: bool) -> None:
        """Turn debugging on or off. Turning it off also ends slow motion and any step."""
        self.watched = watched
        if not watched:
            self.slow, self.stepping, self._stepper = False, False, None

    def set_slow(self, slow: bool) -> None:
        """Turn slow motion on or off."""
        self.slow, self.fast = slow, self.fast and not slow
        self.pace.stop()

    def set_fast(self, fast: bool) -> None:
        """Turn fast-forward on or off."""
        self.fast, self.slow = fast, self.slow and not fast
        self.pace.stop()

    def set_reach(self, reach: StepScope) -> None:
        """Choose what stepping goes into. Raises RunHereError if that cannot be loaded."""
        if reach.machine_code != self.reach.machine_code:
            machine_code()
            self.breakpoints = frozenset()  # a number would mean something else
        self.reach, self._stepper = reach, None

    def step(self, how: StepKind = "into") -> None:
        """Run one step. A long one carries on in real time after this returns."""
        self.resume()
        self.stepping = True
        self.stepper.begin(how)
        for _ in range(STEP_FRAMES):
            if not self._frame():
                break

    def step_back(self) -> bool:
        """Go back one step and pause. Returns False if no earlier step is remembered."""
        self.stepper.begin("into")
        return self.go_back(self.stepper)

    def go_back(
        self, search: Search, *, or_stay: bool = False, gives_up: Callable[[], bool] = lambda: False
    ) -> bool:
        """Pause, and go back as `History.go_back` does."""
        moved = self._go_back(
            lambda: self.history.go_back(search, or_stay=or_stay, gives_up=gives_up)
        )
        if moved:
            self.machine.computer.repaint()
        return bool(moved)

    def seek(self, frame: int) -> None:
        """Go to a remembered frame, and pause there."""
        self._go_back(lambda: self.history.seek(frame))

    def play_on_from(self, frame: int) -> None:
        """Resume from an earlier frame, as if no key had been down then or since."""
        self.seek(frame)
        self.resume()
        self.machine.reset_keyboard(queue=bool(self.machine.keyboard.queued))
        self.history.checkpoint()

    def assign(self, assignment: Assignment) -> None:
        """Change a variable while paused. The past stays, and what came after is forgotten."""
        machine = self.machine
        self.history.go_on()
        between = machine.computer.in_frame or (machine.report and machine.waiting)
        if assignment.between_steps and not between:
            before = machine.save()
            if all(machine.run_frame(lambda: True) for _ in range(STEP_FRAMES)):
                machine.restore(before)
                raise RunHereError(translate("step_first"))
        try:
            assignment.apply(machine)
        finally:
            machine.sound.clear()
            self.history.checkpoint()

    def advance(self) -> None:
        """Run the frames that are due by now. A tape that has to be played is hurried along."""
        now, stopwatch = self._browser.now, self._browser.stopwatch
        if not self._catch_up():
            return
        start = stopwatch()
        deadline, owed = start + BUSY_SECONDS, self.pace.frames_owed(now)
        self.input.before_frames()
        for _ in range(owed):
            if not self._frame():
                self.pace.due = now + SLOW_STEP
                return
            if stopwatch() > deadline:
                break
        for _ in range(owed * (FASTEST - 1) if self.fast else 0):
            if not (self.is_hurrying and stopwatch() < start + FAST_SECONDS):
                break
            if not self._frame():
                return
        while self.machine.deck.playing and stopwatch() < deadline and self._frame():
            self.machine.sound.clear()
            self.pace.due = now

    def sleep(self) -> None:
        """Look ahead for frames that show nothing, and so need no tick of their own.

        They are still run, only later. So FRAMES, a loop's counter and rewind all stay true.
        """
        machine, pace = self.machine, self.pace
        may_stop = self.stepping or self.slow or (self.watched and self.breakpoints)
        if pace.quiet or may_stop or self.input.scripted or not self._is_compiled:
            return
        if machine.keyboard.idle and self.screen.is_current and not self.is_hurrying:
            pace.quiet = machine.quiet_frames_ahead(LONGEST_SLEEP)

    def wake(self) -> None:
        """End any sleep, and bring the machine up to now. Call this before changing anything."""
        self._catch_up()
        self.pace.quiet = 0

    def take_sound(self, audio_now: float | None) -> tuple[float, bytes] | None:
        """When to play the latest samples, by the sound card's clock, if there is any to hear."""
        frames, pace = self.machine.sound, self.pace
        while frames and pace.next_sample is None and not frames[0].strip(b"\0"):
            frames.popleft()  # silence ahead of a new sound would only make it late
        samples = b"".join(frames)
        frames.clear()
        if samples.strip(b"\0") and audio_now is not None and not self.fast:
            return pace.schedule(len(samples) // 2, audio_now), samples
        if samples:
            pace.next_sample = None
        return None

    def rest(self) -> None:
        """The time that passes from now until the next frame is not owed."""
        self.pace.stop()

    def look(self) -> bool:
        """Read the screen and the program. True if lines typed on the Spectrum changed that."""
        if not self.revision:
            return False
        machine, before = self.machine, self.program
        self.screen.look(at_once=self.paused)
        typed, self._lines_typed = self._lines_typed != machine.lines_typed, machine.lines_typed
        at_rest = machine.clock + 1 if self.paused else machine.waiting
        looked, self._looked = self._looked, (self.runs, at_rest)
        if typed or (at_rest and looked != self._looked):
            self.program = self.revision.origin.language.program_in(machine, self.loaded, before)
        return typed and self.program is not before

    def _catch_up(self) -> bool:
        """Run the quiet frames that are due by now. Returns False if the debugger stopped them."""
        return all(self._frame() for _ in range(self.pace.quiet_frames_owed(self._browser.now)))

    def _go_back(self, move: Callable[[], object]) -> object:
        self.pause()
        self.input.end_script()
        moved = move()
        self._lines_typed = self.machine.lines_typed  # which went back too
        return moved

    def _frame(self) -> bool:
        machine = self.machine
        breakpoints = self.breakpoints if self.watched else frozenset()
        each_step = self.stepping or self.slow
        if not (self.watched or each_step):
            machine.run_frame()
        elif (stop := self.stepper.run_frame(breakpoints, each_step=each_step)) != "frame":
            if self.stepping or stop == "breakpoint":
                self.pause()
            machine.computer.repaint()
            return False
        self.screen.after_frame()
        if not machine.deck.playing:
            self.history.record()
        if self.stepping and machine.waiting and (machine.report or self.ending):
            self.resume()  # nothing is left to stop at
        return True
