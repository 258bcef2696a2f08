"""The machine's recent past: a whole state every half second, and the input in between.

The machine is deterministic, so any moment can be had again by replaying from the state before it.
"""

import zlib
from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple, Protocol

from runhere.machine.machine import Machine, State
from runhere.player.page.budget import Budget

SPACING = 25  # frames
MOST_STATES = 2 * 60 * 2  # two minutes


class Search(Protocol):
    """Looks for moments of some kind, such as the starts of steps, as the past is run again."""

    def replay(self, until: int, *, is_first: bool) -> Iterator[int]:
        """Run part of a frame, not past the clock `until`, and yield the last one's clock.

        `is_first` says that the machine has just been put back to the start of a stretch.
        """


class Change(NamedTuple):
    """The state of the keyboard and joystick after an input, and the clock at that time."""

    clock: int
    keyboard: bytes  # compressed
    joystick: int


def _xor(data: bytes, other: bytes) -> bytes:
    number = int.from_bytes(data, "little") ^ int.from_bytes(other[: len(data)], "little")
    return number.to_bytes(len(data), "little")


class Stretch:
    """A compressed state of the machine, and the inputs from then until the next one."""

    def __init__(self, machine: Machine, first: bytes, idle: bool) -> None:
        """Most memory never changes, so only the difference from the `first` state is kept."""
        state, self._first = machine.save(), first
        self._packed = state._replace(core=zlib.compress(_xor(state.core, first), 1))
        self.clock, self.frames = machine.clock, machine.frames
        self.idle = idle  # the program had stopped, and nothing was typed
        self.size = len(self._packed.core)
        self.inputs: list[Change] = []

    @property
    def state(self) -> State:
        return self._packed._replace(core=_xor(zlib.decompress(self._packed.core), self._first))


class History:
    """Records a run, so that the machine can be taken back to any recent moment."""

    def __init__(self, machine: Machine, budget: Budget) -> None:
        self.machine, self._budget = machine, budget
        budget.holders.add(self)
        self.stretches: deque[Stretch] = deque()
        self.newest: int | None = None  # the clock that we went back from, while in the past
        self._first = b""  # the core's state when the recording began

    @property
    def size(self) -> int:
        return sum(stretch.size for stretch in self.stretches)

    @property
    def frames(self) -> tuple[int, int]:
        """The first and last frames that `seek` can reach."""
        last = (self.newest or self.machine.clock) // self.machine.model.t_per_frame
        return self.stretches[0].frames if self.stretches else last, last

    @property
    def in_past(self) -> bool:
        return self.newest is not None

    def begin(self) -> None:
        """Forget the past, and start recording from the machine's present state."""
        self.stretches.clear()
        self.newest, self._first = None, self.machine.save().core
        self.record()

    def record(self) -> None:
        """Call this after each frame."""
        machine, stretches = self.machine, self.stretches
        if stretches and machine.frames < stretches[-1].frames + SPACING:
            return
        idle = bool(machine.report) and machine.waiting
        if idle and len(stretches) > 1 and stretches[-1].idle and stretches[-2].idle:
            stretches.pop()  # the time taken to read an error must not push out what led to it
        stretches.append(Stretch(machine, self._first, idle))
        self._trim()

    def checkpoint(self) -> None:
        """Call this after a change that no replay would make."""
        if self.stretches[-1].clock == self.machine.clock:
            self.stretches.pop()
        self.stretches.append(Stretch(self.machine, self._first, idle=False))
        self._trim()

    def record_input(self) -> None:
        """Call this after each change to the keyboard or the joystick."""
        machine, last = self.machine, self.stretches[-1]
        if last.inputs and last.inputs[-1].clock == machine.clock:
            last.size -= len(last.inputs.pop().keyboard)
        keyboard = zlib.compress(machine.save_keyboard(), 1)
        last.inputs.append(Change(machine.clock, keyboard, machine.ula.joystick))
        last.size += len(keyboard)
        last.idle = False
        self._trim()

    def go_on(self) -> None:
        """Make the moment that we went back to the present, and forget what came after it."""
        if self.newest is None:
            return
        self.newest, now = None, self.machine.clock
        while self.stretches[-1].clock > now:
            self.stretches.pop()
        last = self.stretches[-1]
        last.inputs = [each for each in last.inputs if each.clock <= now]
        self.machine.keyboard.queue.clear()
        self.machine.keyboard.release()
        self.record_input()

    def seek(self, frame: int) -> None:
        """Put the machine at a frame, or as near to it as is remembered."""
        self.newest = self.newest or self.machine.clock
        target = min(frame * self.machine.model.t_per_frame, self.newest)
        earlier = [each for each in self.stretches if each.frames <= frame]
        self._go_to(earlier[-1] if earlier else self.stretches[0], target)

    def go_back(
        self, search: Search, *, or_stay: bool = False, gives_up: Callable[[], bool] = lambda: False
    ) -> bool:
        """Go to the last earlier moment that a search finds, and return whether there was one.

        With `or_stay`, the present moment counts too. `gives_up` is asked after each stretch.
        """
        now, present = self.machine.clock, self.machine.save()
        until = now + or_stay
        for stretch in reversed([each for each in self.stretches if each.clock < until]):
            found = [clock for clock in self._replay(stretch, until, search) if clock < until]
            until = stretch.clock
            if gives_up():
                break
            if found:
                self.newest = self.newest or now
                self._go_to(stretch, found[-1])
                return True
        self.machine.restore(present)
        return False

    def forget_oldest(self) -> bool:
        """Drop the first stretch and return True, unless the machine stands within it."""
        can_spare = len(self.stretches) > 1 and self.stretches[1].clock <= self.machine.clock
        if can_spare:
            self.stretches.popleft()
        return can_spare

    def _go_to(self, stretch: Stretch, clock: int) -> None:
        for _ in self._replay(stretch, clock, None):
            pass

    def _replay(self, stretch: Stretch, until: int, search: Search | None) -> Iterator[int]:
        """Run a stretch again as far as `until`, giving the clocks that the search finds."""
        machine, inputs = self.machine, deque(stretch.inputs)
        machine.restore(stretch.state)
        is_first = True
        while machine.clock < until and machine.frames < stretch.frames + SPACING:
            while inputs and inputs[0].clock <= machine.clock:
                _, keyboard, machine.ula.joystick = inputs.popleft()
                machine.restore_keyboard(zlib.decompress(keyboard))
            limit = min(until, inputs[0].clock) if inputs else until
            if search:
                yield from search.replay(limit, is_first=is_first)
            else:
                machine.run_frame_until(limit)
            is_first = False
        machine.sound.clear()

    def _trim(self) -> None:
        if len(self.stretches) > MOST_STATES:
            self.forget_oldest()
        self._budget.enforce()
