import wave
from array import array
from cmath import exp
from itertools import pairwise
from math import cos, log10, pi
from random import Random

import pytest

from runhere import Spectrum
from runhere.hardware.beeper import LEVELS, SAMPLE_RATE, Beeper
from runhere.hardware.spectrum48 import SPECTRUM_48K

SPEAKER = 2


def sound(edges, frames):
    """The samples for a speaker that flips at each of these T-states."""
    beeper, samples, edges, bits = Beeper(SPECTRUM_48K), [], list(edges)[::-1], 0
    for start in range(0, frames * SPECTRUM_48K.t_per_frame, SPECTRUM_48K.t_per_frame):
        while edges and edges[-1] < start + SPECTRUM_48K.t_per_frame:
            bits ^= SPEAKER
            beeper.move(bits, edges.pop() - start)
        beeper.end_frame()
        samples += [0] * beeper.count if beeper.silent else beeper.samples[: beeper.count]
    return samples


def strength(samples, hertz):
    """One line of the spectrum, through a Hann window."""
    turn, window = -2j * pi * hertz / SAMPLE_RATE, 2 * pi / len(samples)
    return abs(sum(x * (1 - cos(window * n)) * exp(turn * n) for n, x in enumerate(samples)))


def test_beep_1_0_is_middle_c_for_a_second(tmp_path):
    (tmp_path / "beep.bas").write_text("10 PAUSE 20: BEEP 1,0\n")
    Spectrum.open(tmp_path / "beep.bas").save(tmp_path / "beep.wav")
    with wave.open(str(tmp_path / "beep.wav")) as file:
        samples = array("h", file.readframes(file.getnframes()))[SAMPLE_RATE // 4 :]
    rises = [n for n, (a, b) in enumerate(pairwise(samples)) if a < 2000 <= b]
    hertz = (len(rises) - 1) * SAMPLE_RATE / (rises[-1] - rises[0])
    assert hertz == pytest.approx(261.6, abs=0.2)
    assert len(rises) / hertz == pytest.approx(1, abs=0.005)


@pytest.mark.parametrize("half_period", [1747, 563, 331])
def test_overtones_that_fold_back_into_hearing_are_60_db_down(half_period):
    samples = sound(range(0, 12 * SPECTRUM_48K.t_per_frame, half_period), 12)[-4800:]
    pitch = SPECTRUM_48K.t_per_second / half_period / 2
    overtones = [pitch * n for n in range(1, int(110_000 / pitch), 2)]
    folded = [abs(hertz - SAMPLE_RATE * round(hertz / SAMPLE_RATE)) for hertz in overtones]
    aliases = [
        hertz
        for hertz in folded
        if hertz < 16_000 and min(abs(hertz - real) for real in overtones) > 40
    ]
    loudest = max(strength(samples, hertz) for hertz in aliases)
    assert 20 * log10(loudest / strength(samples, pitch)) < -60


def test_the_count_of_samples_never_drifts():
    beeper, total = Beeper(SPECTRUM_48K), 0
    for frames in range(1, 20_000):
        beeper.end_frame()
        total += beeper.count
        assert total == frames * SPECTRUM_48K.t_per_frame * SAMPLE_RATE // SPECTRUM_48K.t_per_second


def test_an_edge_at_the_end_of_a_frame_is_as_any_other():
    late = SPECTRUM_48K.t_per_frame - 1
    whole_samples = 875 * 40  # T-states: 480 samples
    assert sound([late], 3)[480:] == sound([late - whole_samples], 3)[:-480]


def test_a_level_that_is_held_dies_away_before_the_silence():
    samples = sound([100], 10)
    assert max(samples) > 0.95 * LEVELS[SPEAKER]
    assert not any(samples[-4000:])


def test_the_wildest_noise_does_not_clip():
    random = Random(0)
    edges = sorted(random.sample(range(0, 4 * SPECTRUM_48K.t_per_frame, 11), 4000))
    assert max(map(abs, sound(edges, 4))) < 20_000
