from itertools import product

import pytest

from runhere import formats
from runhere.errors import RunHereError
from runhere.formats.tape import StopBlock
from support.files import (
    BODY,
    HEADER,
    RETURN,
    STOP_48K,
    call,
    generalised,
    jump,
    loop,
    pause,
    poke,
    pulses,
    pure,
    refusal,
    standard,
    tone,
    turbo,
    tzx,
)


def blocks(*parts):
    return formats.read(tzx(*parts), "t.tzx").blocks


@pytest.mark.parametrize(
    ("parts", "order"),
    [
        ([loop(3, tone(1)), tone(2)], [1, 1, 1, 2]),
        ([loop(0, tone(1))], [1]),
        ([loop(2, tone(1), loop(2, tone(2)))], [1, 2, 2, 1, 2, 2]),
        ([jump(3), tone(1), jump(3), tone(2), jump(-3)], [2, 1]),
        ([jump(2), b"\x30\x01x", tone(1)], [1]),
        ([call(5, 3, 5), tone(3), jump(5), tone(1), RETURN, tone(2), RETURN], [2, 1, 2, 3]),
        ([jump(3), tone(1), RETURN, loop(2, call(-3))], [1, 1]),
        ([call(), tone(1)], [1]),
    ],
)
def test_loops_jumps_and_calls_are_unrolled(parts, order):
    assert [block.lengths[0] for block in blocks(*parts)] == order


@pytest.mark.parametrize(
    "silent",
    [
        b"\x21\x02hi\x22",
        b"\x28\x05\x00\x01\x01\x00\x01a",
        b"\x30\x02hi",
        b"\x31\x05\x02hi",
        b"\x32\x05\x00\x01\x00\x02hi",
        b"\x33\x02\x00\x01\x00\x00\x03\x03",
        b"\x34" + bytes(8),
        b"\x35" + b"POKEs".ljust(16) + b"\x02\0\0\0hi",
        b"\x40\x00\x02\0\0hi",
        tzx(),
        b"\x77\x02\0\0\0hi",
        tone(5, 0) + pulses() + pure(b"") + standard(b"", pause=0),
    ],
)
def test_blocks_that_make_no_sound_are_dropped(silent):
    assert blocks(silent, standard(BODY)) == blocks(standard(BODY))


@pytest.mark.parametrize("stop", [pause(0), STOP_48K])
def test_the_tape_stops_only_after_the_last_pulse_has_ended(stop):
    before, middle, after = blocks(tone(1), stop, tone(2))
    assert (before.pause, middle, after.pause) == (2, StopBlock(), 2)


ROM = 2168, 667, 735, 855, 1710


def test_a_turbo_block_is_standard_just_if_the_rom_could_have_saved_it():
    assert blocks(turbo(BODY, ROM, pilot=3223))[0].standard
    odd = (
        turbo(BODY),
        turbo(BODY, ROM, pilot=200),
        turbo(BODY, ROM, 3223, used=7),
        turbo(b"", ROM, 3223),
    )
    assert [block.standard for block in blocks(*odd)] == [False] * 4


def test_a_protected_tape_s_header_may_lie():
    assert len(blocks(standard(HEADER), standard(b"\xffother length, no checksum"))) == 2


@pytest.mark.parametrize("size", [3, 5, 7])
def test_data_is_refused_just_if_it_uses_a_missing_symbol(size):
    width = (size - 1).bit_length()
    for first, second in product(range(1 << width), repeat=2):
        padding = 8 - 2 * width
        data = bytes([(first << width | second) << padding | (1 << padding) - 1])
        block = generalised(symbols=[(0, 1)] * size, data=data, count=2)
        if max(first, second) < size:
            assert blocks(block)[0].count == 2
        else:
            with pytest.raises(RunHereError, match="uses a symbol that it lacks"):
                blocks(block)


@pytest.mark.parametrize(
    ("data", "cause", "place"),
    [
        (b"ZXTape!\x1a\x02\x00", "version 2.00", "byte 8"),
        (b"not a tape\0at all", "not a TZX", "byte 0"),
        (tzx(tone(1), standard(BODY)[:-1]), "file is cut short", "block 2, byte 20"),
        (tzx(standard(HEADER)), 'ends before the data of "hi"', "block 2, byte 34"),
        (tzx(standard(HEADER), standard(poke(BODY, 3, 9))), "bad checksum", "block 2, byte 34"),
        (tzx(b"\x77oops"), "no block has the ID 0x77", "block 1, byte 10"),
        (tzx(b"\x33\x01\x00\x01\x03"), "does not run on a 48K", "block 1, byte 10"),
        (tzx(b"\x16"), "Commodore 64", "block 1, byte 10"),
        (tzx(b"\x18"), "CSW", "block 1, byte 10"),
        (tzx(tone(1), jump(2)), "jumps to block 4, and has 2", "block 2, byte 15"),
        (tzx(call(-1)), "jumps to block 0", "block 1, byte 10"),
        (tzx(b"\x25"), "never began", "block 1, byte 10"),
        (tzx(RETURN), "never began", "block 1, byte 10"),
        (tzx(jump(0)), "never ends", "block 1, byte 10"),
        (tzx(call(*[0] * 65535)), "never ends", "block 1, byte 10"),
        (tzx(loop(65535, loop(65535))), "50,000 blocks", "block 3, byte 16"),
        (tzx(loop(2000, tone(0, 65535))), "100,000,000 pulses", "block 2, byte 13"),
        (tzx(generalised(symbols=[(0,)], count=2**32 - 1)), "000 pulses", "block 1, byte 10"),
        (tzx(generalised([(0, 1)], [(0, 0)] * 100_000)), "100,000 symbols", "block 1, byte 29"),
        (tzx(generalised([(0, 1)], [(1, 1)])), "symbol that it lacks", "block 1, byte 29"),
        (tzx(generalised(count=9), tone(1) * 99), "block is cut short", "block 1, byte 29"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_tape_is_refused_with_its_cause_and_place(data, cause, place):
    message = refusal(data, "t.tzx")
    assert message.startswith("t.tzx: ")
    assert cause in message
    assert message.endswith(f"({place})")
