"""The machine on a page: which program it has, and whether it runs, steps or stands still."""

import os
from time import monotonic

from runhere.errors import RunHereError
from runhere.formats import Snapshot, Tape
from runhere.machine.files.loading import load
from runhere.machine.machine import Machine
from runhere.machine.power import switch_on
from runhere.player.history import History
from runhere.player.pace import Pace

SLOW_STATEMENT = 300  # milliseconds
STEP_FRAMES = 50  # a step that takes longer than this goes on at true speed
BUSY_SECONDS = 0.04  # the most that one tick may take, so that keys are never kept waiting


class Runner:
    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.history, self.pace = History(machine), Pace()
        self.program: Tape | Snapshot | None = None  # with none, the machine is just switched on
        self.name = ""
        self.notice = ""
        self.fault = ""
        self.trouble = ""  # why there is no program: the fault, once someone tries to start it
        self.runs = 0  # counts starts, so that the other parts can tell when to begin afresh
        self.paused = self.unseen = False
        self.stepping = self.slow = False
        self.steered = False  # the joystick is pushed, or its release is yet to be seen
        self.breakpoints: set[int] = set()

    @property
    def state(self) -> str:
        if self.fault:
            return "error"
        if not self.runs:
            return "ready"
        return "paused" if self.paused or self.unseen else "running"

    def start(self, seed: int | None = None) -> None:
        """From the beginning, with different random numbers unless a seed is given."""
        if seed is None:
            seed = int.from_bytes(os.urandom(2), "little")
        before = self.machine.save()
        try:
            if self.program is None and self.trouble:
                raise RunHereError(self.trouble)
            if self.program is None:
                switch_on(self.machine)
            elif notes := load(self.machine, self.program, self.name, seed):
                self.notice = " ".join(notes)
        except RunHereError as error:
            self.machine.restore(before)
            self.fault = str(error)
            return
        self.runs, self.fault = self.runs + 1, ""
        self.stepping = False
        self.paused = self.machine.computer.in_frame and self._at_breakpoint()
        self.pace.stop()
        self.history.begin()

    def resume(self) -> None:
        self.history.go_on()
        self.paused = self.stepping = False
        self.fault = ""

    def step(self) -> None:
        self.resume()
        self.stepping = True
        for _ in range(STEP_FRAMES):
            if not self._frame():
                break

    def step_back(self) -> bool:
        self.paused, self.stepping = True, False
        moved = self.history.step_back()
        self.machine.computer.repaint()
        return moved

    def seek(self, frame: int) -> None:
        self.paused, self.stepping = True, False
        self.history.seek(frame)

    def advance(self, now: float) -> None:
        """Run the frames that are due by now. A tape that has to be played is hurried along."""
        deadline = monotonic() + BUSY_SECONDS
        for _ in range(self.pace.frames_owed(now)):
            if not self._frame():
                self.pace.due = now + SLOW_STATEMENT
                return
            if monotonic() > deadline:
                break
        while self.machine.deck.playing and monotonic() < deadline and self._frame():
            self.machine.sound.clear()
            self.pace.due = now

    def _frame(self) -> bool:
        traced = self.stepping or self.slow or self.breakpoints
        if not self.machine.run_frame(self._stops_here if traced else None):
            self.machine.computer.repaint()
            return False
        if not self.machine.deck.playing:
            self.history.record()
        if self.stepping and self.machine.report and self.machine.waiting:
            self.stepping = False  # no statement is left to stop at
        return True

    def _at_breakpoint(self) -> bool:
        line, statement = self.machine.statement
        return statement == 1 and line in self.breakpoints

    def _stops_here(self) -> bool:
        if self.stepping or self._at_breakpoint():
            self.paused, self.stepping = True, False
        return self.paused or self.slow
