from itertools import accumulate

from skoolkit.loadtracer import get_edges
from skoolkit.tape import parse_tzx

from runhere import formats
from runhere.formats.signal import runs
from runhere.formats.tape import Data
from support.files import (
    BODY,
    HEADER,
    generalised,
    level,
    pause,
    played,
    pulses,
    pure,
    recording,
    standard,
    tone,
    turbo,
    tzx,
)


def play(*parts):
    return played(formats.read(tzx(*parts), "t.tzx"))


def sound(*parts):
    """The runs, without the two of the pause that closes the tape."""
    return play(*parts)[:-2]


def test_a_standard_block_has_the_rom_s_pulses():
    signal = list(runs(Data(b"\x80"), 0))
    assert [length for length, _ in signal] == [2168] * 3223 + [667, 735, 1710, 1710] + [855] * 14
    assert [each for _, each in signal] == [1, 0] * 1620 + [1]


def test_a_flag_below_128_has_the_long_pilot():
    assert [length for length, _ in runs(Data(b"\x7f"), 1)].count(2168) == 8063


def test_an_edge_ends_the_last_pulse_before_a_pause():
    assert play(tone(9, 1), pause(10)) == [(9, 0), (3500, 1), (31500, 0)]
    assert play(tone(9, 2), pause(10)) == [(9, 0), (9, 1), (3500, 0), (31500, 0)]
    assert play(recording(b"\0", used=1), pause(10)) == [(10, 0), (3500, 1), (31500, 0)]


def test_silence_stays_low_and_so_does_the_pulse_after_it():
    assert sound(pause(2), pause(1), tone(9)) == [(3500, 0)] * 3 + [(9, 0)]


def test_blocks_without_a_pause_join_with_an_edge():
    assert sound(tone(1), pulses(2, 3), tone(4)) == [(1, 0), (2, 1), (3, 0), (4, 1)]


def test_a_level_block_sets_the_next_pulse():
    assert sound(level(1), tone(5), level(1), tone(6)) == [(5, 1), (6, 1)]


def test_only_the_used_bits_of_the_last_byte_play():
    assert sound(pure(b"\x7f", used=2)) == [(10, 0), (10, 1), (20, 0), (20, 1)]


def test_a_pulse_after_a_recording_keeps_its_last_level():
    assert sound(recording(b"\xcc", used=5), tone(7)) == [(20, 1), (20, 0), (10, 1), (7, 1)]


def test_a_long_steady_recording_comes_in_pieces():
    assert sound(recording(bytes(2048), period=65535)) == [(8192 * 65535, 0)] * 2


def test_a_pulse_of_no_length_flips_the_level_in_one_t_state():
    assert sound(pulses(5, 0, 5)) == [(5, 0), (1, 1), (5, 0)]


def test_symbols_follow_their_polarity():
    symbols = [(0, 1, 0), (1, 2, 0), (2, 3, 0), (3, 4, 5)]
    data = bytes([0b00_01_00_01, 0b10_10_11_11])
    expected = [(1, 0), (2, 0), (1, 1), (2, 1), (3, 0), (3, 0), (4, 1), (5, 0), (4, 1), (5, 0)]
    assert sound(generalised(symbols=symbols, data=data, count=8)) == expected


def test_an_alphabet_may_have_one_symbol_or_256():
    assert sound(generalised(symbols=[(0, 7)], count=2)) == [(7, 0), (7, 1)]
    full = [(0, 1000 + n) for n in range(256)]
    assert sound(generalised(symbols=full, data=b"\xff\x01", count=2)) == [(1255, 0), (1001, 1)]


def test_generalised_data_can_spell_a_standard_block():
    pilot = [(0, 2168, 0), (0, 667, 735)], [(0, 3223), (1, 1)]
    bits = [(0, 855, 855), (0, 1710, 1710)]
    assert play(generalised(*pilot, bits, BODY, 8 * len(BODY), 1000)) == play(standard(BODY))


def test_skoolkit_puts_the_edges_in_the_same_places():
    parts = standard(HEADER, 0), turbo(BODY, used=5, pause=0), tone(99, 3), pulses(5, 6), pure(BODY)
    theirs = parse_tzx(tzx(*parts), timings=True).blocks
    for block in theirs:
        block.keys = None
    edges = get_edges(theirs, 0, 0)[0]
    assert list(accumulate((length for length, _ in sound(*parts)), initial=0)) == edges
