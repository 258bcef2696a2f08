"""Keeping the Spectrum's time by the page's clock, and its sound in step with the sound card's."""

from runhere.hardware.beeper import SAMPLE_RATE
from runhere.hardware.spectrum48 import SPECTRUM_48K

FRAME = 1000 / SPECTRUM_48K.frames_per_second  # milliseconds
MOST_OWED = 10  # frames. Time lost beyond this is let go, so that there is never a burst.

LEAD = 0.08  # seconds by which sound is sent ahead of its playing
LEAST_LEAD, MOST_LEAD = 0.005, 0.5
MOST_NUDGE = FRAME / 100


def _frames_between(due: float, now: float) -> int:
    # A timer is rounded to a millisecond, so it may be that much early.
    return max(int((now + 1 - due) // FRAME) + 1, 0)


class Pace:
    """Works out how many frames are due, and when their sound should play."""

    def __init__(self) -> None:
        self.due: float | None = None  # when the next frame should run
        self.next_sample: int | None = None  # its place on the sound card's clock
        self.quiet = 0  # frames, from `due` on, that show nothing and so may be run late

    def stop(self) -> None:
        """Stop the clock, so that no frames are owed for the time until it is next read."""
        self.due, self.next_sample, self.quiet = None, None, 0

    def frames_owed(self, now: float) -> int:
        """Return how many frames are due by `now`, and count them as run."""
        self.due = now if self.due is None else max(self.due, now - (MOST_OWED - 1) * FRAME)
        owed = _frames_between(self.due, now)
        self.due += owed * FRAME
        return owed

    def quiet_frames_owed(self, now: float) -> int:
        """Like `frames_owed`, for the quiet frames alone. None of their time is ever let go."""
        if self.due is None:
            return 0
        owed = min(_frames_between(self.due, now), self.quiet)
        self.due, self.quiet = self.due + owed * FRAME, self.quiet - owed
        return owed

    def schedule(self, samples: int, audio_now: float) -> float:
        """When to start the next samples, so that they follow on from the last without a gap."""
        lead = -1.0 if self.next_sample is None else self.next_sample / SAMPLE_RATE - audio_now
        if self.next_sample is None or not LEAST_LEAD < lead < MOST_LEAD:
            self.next_sample = round((audio_now + LEAD) * SAMPLE_RATE)
        elif self.due is not None:
            # No two clocks agree for long. Leaning on the frames keeps the lead where it began.
            self.due += max(-MOST_NUDGE, min((lead - LEAD) * 10, MOST_NUDGE))
        start, self.next_sample = self.next_sample, self.next_sample + samples
        return start / SAMPLE_RATE
