"""The speaker, as band-limited samples.

A square edge has overtones that no sample rate holds, and sampling it plainly folds them back as
whistles. So each edge adds a smooth step instead, placed to a fraction of a sample, and the end of
the frame sums the steps.
"""

from array import array
from math import cos, gcd, pi, sin

from runhere.hardware.timing import T_PER_FRAME, T_PER_SECOND

SAMPLE_RATE = 48_000

# Time is counted in ticks, of which both a T-state and a sample take a whole number.
TICKS_PER_T = SAMPLE_RATE // gcd(SAMPLE_RATE, T_PER_SECOND)
TICKS_PER_SAMPLE = T_PER_SECOND // gcd(SAMPLE_RATE, T_PER_SECOND)
MOST_SAMPLES = T_PER_FRAME * TICKS_PER_T // TICKS_PER_SAMPLE + 1

LEVELS = (0, 1100, 11500, 12000)  # for the speaker and MIC bits, as an Issue 3 board's voltages
TAPS, PHASES, PRECISION = 16, 32, 12
TAIL = TAPS + 2  # how far a frame's last edge can reach into the next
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


class Beeper:
    def __init__(self) -> None:
        self.level = 0
        self.ticks = 0  # left over from the last frame
        self.rises = array("i", [0]) * (MOST_SAMPLES + TAIL)
        self.total = 0
        self.ringing = 0  # frames until silence
        self.count = 0  # the last frame's length in samples
        self.silent = True  # if so, `samples` was not filled
        self.samples = array("h", [0]) * MOST_SAMPLES

    def move(self, bits: int, t: int) -> None:
        change = LEVELS[bits] - self.level
        if change:
            self.level += change
            self.ringing = RING_FRAMES
            ticks = self.ticks + t * TICKS_PER_T
            first = ticks // TICKS_PER_SAMPLE
            step = ticks % TICKS_PER_SAMPLE * PHASES // TICKS_PER_SAMPLE * TAPS
            for tap in range(TAPS):
                self.rises[first + tap] += change * STEPS[step + tap]

    def end_frame(self) -> None:
        ticks = self.ticks + T_PER_FRAME * TICKS_PER_T
        self.count, self.ticks = ticks // TICKS_PER_SAMPLE, ticks % TICKS_PER_SAMPLE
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
