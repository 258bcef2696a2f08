from itertools import pairwise

import pytest

from runhere.hardware.beeper import SAMPLE_RATE
from runhere.player.emulator.pace import FRAME, LEAD, MOST_OWED, Pace


@pytest.mark.parametrize("hertz", [24, 30, 60, 75, 144, 1000])
def test_the_spectrum_keeps_its_own_time_however_often_it_is_asked(hertz):
    pace = Pace()
    frames = sum(pace.frames_owed(tick * 1000 / hertz) for tick in range(100 * hertz))
    assert frames == pytest.approx(5008, abs=3)


def test_lost_time_is_not_caught_up():
    pace = Pace()
    pace.frames_owed(0)
    assert pace.frames_owed(MOST_OWED * FRAME) == MOST_OWED
    assert pace.frames_owed(60_000) == MOST_OWED
    assert pace.frames_owed(60_000 + FRAME) == 1


@pytest.mark.parametrize("sound_clock", [0.998, 1, 1.002])
def test_ten_minutes_of_sound_have_no_gap_though_the_clocks_differ(sound_clock):
    pace, now, frames, sent, pieces = Pace(), 0.0, 0, 0, []
    while now < 600_000:
        frames += pace.frames_owed(now)
        samples = round(frames * FRAME * SAMPLE_RATE / 1000) - sent
        sent += samples
        heard = now / 1000 * sound_clock
        start = pace.schedule(samples, heard)
        pieces.append((round(start * SAMPLE_RATE), samples))
        assert abs(start - heard - LEAD) < 0.03
        now = pace.due + frames % 7
    assert all(start + length == after for (start, length), (after, _) in pairwise(pieces))
