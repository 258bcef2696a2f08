"""The speaker, as band-limited samples.

A square edge has overtones that no sample rate holds, and sampling it plainly folds them back as
whistles. So each edge adds a smooth step instead, placed to a fraction of a sample, and the end of
the frame sums the steps.
"""

from array import array
from math import cos, gcd, pi, sin
from typing import NamedTuple

from runhere.hardware.model import Model

SAMPLE_RATE = 48_000
LEVELS = (0, 1100, 11500, 12000)  # for the speaker and MIC bits, as an Issue 3 board's voltages
TAPS, PHASES, PRECISION = 16, 32, 12
TAIL = TAPS + 2  # how far a frame's last edge can reach into the next
LOGGED_FRAMES = 32
RING_FRAMES = 8  # by then the level has leaked away to nothing


def _step(phase: int) -> list[int]:
    """The rise at each sample: a windowed sinc that cuts off at 0.4 of the sample rate."""
    places = [tap - TAPS / 2 + 1 - (phase + 0.5) / PHASES for tap in range(TAPS)]
    shape = [sin(0.8 * pi * x) / x * cos(pi * x / TAPS) ** 2 for x in places]
    scale = (1 << PRECISION) / sum(shape)
    rises = [round(height * scale) for height in shape]
    rises[TAPS // 2] += (1 << PRECISION) - sum(rises)
    return rises


STEPS = tuple(rise for phase in range(PHASES) for rise in _step(phase))


class Ticks(NamedTuple):
    """Lengths of time in ticks, of which both a T-state and a sample take a whole number."""

    t_state: int
    sample: int


class Beeper:
    """Turns the speaker's movements into one frame of 16-bit samples at a time."""

    def __init__(self, model: Model) -> None:
        common = gcd(SAMPLE_RATE, model.t_per_second)
        self.model, self.ticks_per = (
            model,
            Ticks(SAMPLE_RATE // common, model.t_per_second // common),
        )
        most_samples = model.t_per_frame * SAMPLE_RATE // model.t_per_second + 1
        self.level = 0
        self.ticks = 0  # left over from the last frame
        self.rises = array("i", [0]) * (most_samples + TAIL)
        self.total = 0
        self.ringing = 0  # frames until silence
        self.count = 0  # the last frame's length in samples
        self.silent = True  # A silent frame does not fill `samples`.
        self.samples = array("h", [0]) * most_samples

    def move(self, bits: int, t: int) -> None:
        """Set the speaker and MIC bits at T-state `t`."""
        change = LEVELS[bits] - self.level
        if change:
            self.level += change
            self.ringing = RING_FRAMES
            ticks = self.ticks + t * self.ticks_per.t_state
            first = ticks // self.ticks_per.sample
            step = ticks % self.ticks_per.sample * PHASES // self.ticks_per.sample * TAPS
            for tap in range(TAPS):
                self.rises[first + tap] += change * STEPS[step + tap]

    def end_frame(self) -> None:
        """Sum the frame's steps into `samples`, unless the frame was silent."""
        ticks = self.ticks + self.model.t_per_frame * self.ticks_per.t_state
        self.count, self.ticks = ticks // self.ticks_per.sample, ticks % self.ticks_per.sample
        self.silent = not self.ringing
        if self.silent:
            return
        self.ringing -= 1
        total = self.total
        for place in range(self.count):
            total += self.rises[place]
            total -= total >> 9  # a speaker cannot hold a level: this leaks it away below 15 Hz
            self.samples[place] = total >> PRECISION
            self.rises[place] = 0
        self.total = total
        for place in range(TAIL):
            self.rises[place], self.rises[self.count + place] = self.rises[self.count + place], 0


class SoundLog:
    """The samples of up to LOGGED_FRAMES frames, so that they can all be run in one call."""

    def __init__(self, beeper: Beeper) -> None:
        self.beeper = beeper
        self.counts = array("i", [0]) * LOGGED_FRAMES  # negative for a silent frame
        self.samples = array("h", [0]) * (LOGGED_FRAMES * len(beeper.samples))

    def record(self, slot: int) -> None:
        """Copy the frame that has just ended into a slot, which is as long as any frame."""
        beeper, start = self.beeper, slot * len(self.beeper.samples)
        self.counts[slot] = -beeper.count if beeper.silent else beeper.count
        for place in range(0 if beeper.silent else beeper.count):
            self.samples[start + place] = beeper.samples[place]
