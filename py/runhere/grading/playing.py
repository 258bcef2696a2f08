"""Playing a try. A lesson's tries often begin alike, and what they share is played only once."""

from functools import lru_cache
from typing import NamedTuple

from runhere.grading import calls
from runhere.grading.machine_code import names_in
from runhere.grading.model import Try, resolved
from runhere.hardware.keyboard.keyboard import is_ordinary
from runhere.hardware.keyboard.presses import Press
from runhere.machine.key_text import presses
from runhere.machine.loading import load, set_up
from runhere.machine.machine import WAIT_LIMIT, Machine, Spans, State
from runhere.machine.script import type_presses
from runhere.machine.tapes import Loadable

MOST_STATES = 64  # kept for one start, at about 120 kB each
SHARED_FRAMES = WAIT_LIMIT // 2  # so early that no limit on waiting can have played a part

# The machine when it is ready for another key after these presses, or with None as it was loaded
States = dict[tuple[Press, ...] | None, State]


class Start(NamedTuple):
    """Everything that decides how a try runs, apart from its keys."""

    program: Loadable
    seed: int
    queue: bool
    poke: Spans
    hide_file_names: bool
    routine: object  # all that `calls.begin` goes by


class PlayOutcome(NamedTuple):
    """Whether the program read all of a try's keys, and whether it was still busy at the end."""

    keys_read: bool
    busy: bool
    taken: int = 0  # T-states, if the try limits them


def play(machine: Machine, program: Loadable, name: str, attempt: Try, hide: bool) -> PlayOutcome:
    """Load a program and play a try on it. With `hide`, each name that LOAD prints is wiped."""
    names = names_in(program)
    typed, poke = tuple(presses(attempt.keys_for(names))), resolved(attempt.poke, names)
    is_timed = attempt.max_tstates is not None
    start = Start(
        program, attempt.seed, attempt.queue, poke, hide, (attempt.call, attempt.given, is_timed)
    )
    states = _states(start, bool(typed))
    machine.hide_file_names = hide
    try:
        if not states:
            load(machine, program, name, attempt.seed)
            calls.begin(machine, program, attempt)
            set_up(machine, attempt.queue, poke, bool(typed))
            states[None] = machine.save()
        # Bare CODE, or a snapshot of the editor, has yet to be started by the try's keys.
        machine.restore(states[None])
        to_the_stop = not machine.report
        if is_timed:  # and so it has no keys
            machine.sound.clear()
            taken = calls.time_taken(machine, program)
            return PlayOutcome(True, not machine.settle(), taken)
        # Sound is no part of a state, so a try that listens cannot begin from another's keys.
        beginnings: States = {None: states[None]} if attempt.listens else states
        keys_read = _type(machine, typed, beginnings, to_the_stop)
        if attempt.frames is None:
            return PlayOutcome(keys_read, busy=not machine.settle())
        machine.run(attempt.frames)
        return PlayOutcome(keys_read, busy=False)
    finally:
        machine.hide_file_names = False


@lru_cache(2)
def _states(_start: Start, _has_keys: bool) -> States:
    return {}


def _type(machine: Machine, typed: tuple[Press, ...], states: States, to_the_stop: bool) -> bool:
    # While ordinary keys wait their turn, it makes no difference which they are.
    ordinary = all(map(is_ordinary, typed))
    beginnings = [typed[:count] for count in range(min(len(typed), MOST_STATES)) if ordinary]
    shared = next((keys for keys in reversed(beginnings) if keys in states), None)
    machine.restore(states[shared])
    machine.sound.clear()
    keyboard = machine.keyboard
    keyboard.queue.clear()

    left_over = False

    def on_change() -> None:
        nonlocal left_over
        if to_the_stop and machine.report:
            left_over |= not all(map(keyboard.queue.is_wait, range(len(keyboard.queue))))
            keyboard.clear()
        ready = keyboard.seen_up and not keyboard.down and keyboard.queue
        if ready and ordinary and len(states) < MOST_STATES and machine.frames < SHARED_FRAMES:
            done = typed[: -len(keyboard.queue)]
            if done not in states:
                states[done] = machine.save()

    return type_presses(machine, typed[len(shared or ()) :], on_change) and not left_over
