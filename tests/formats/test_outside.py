"""Files from other writers give what their SOURCE.txt says."""

import zlib
from dataclasses import replace

import pytest

from runhere import formats
from runhere.errors import RunHereError
from runhere.formats import tap
from runhere.formats.tape import Header, Kind, Timing, program_tape
from support.files import STATE, played, poke

CODE = bytes(range(256))


@pytest.fixture
def read(outside):
    def read(name):
        [path] = (outside / "data/formats").glob(f"*/{name}")
        return formats.read(path.read_bytes(), "unnamed")

    return read


def lengths(tape):
    """The pulses, without the two runs of the closing pause."""
    return [length for length, _ in played(tape)[:-2]]


def test_a_program_without_a_start_line(read):
    assert read("standard-tap.tap") == program_tape("Test", b'\0\x0a\x08\0\xf5"Test"\r')


@pytest.mark.parametrize("name", ["basic_prog1.tap", "basic_prog1.tzx"])
def test_a_program_saved_by_the_rom(read, name):
    program = b'\0\x0a\x14\0 \xf5"fq is the best!"\r\0\x14\x0a\0\xec10\x0e\0\0\x0a\0\0\r'
    assert tap.write(read(name)) == tap.write(program_tape("fqTestProg", program, autostart=10))


def test_loops_and_jumps(read):
    assert read("loop.tzx").blocks == ()
    assert lengths(read("loop2.tzx")) == [837] * 370
    assert lengths(read("jump.tzx")) == [303] * 678


def test_a_trailing_pause(read):
    [block] = read("trailing-pause-block.tzx").blocks
    assert (block.data, block.standard, block.pause) == (b"\xff", True, 1000)


def test_a_direct_recording(read):
    expected = [(40, 1), (40, 0), (40, 1), (40, 0), (10, 1), (10, 0), (20, 1)]
    assert played(read("raw-data-block.tzx"))[:-2] == expected


def test_generalised_data_without_a_pilot(read):
    assert played(read("no-pilot-gdb.tzx"))[:-2] == [(771, 1), (1542, 0)] * 16


def test_turbo_data(read):
    header, body = read("turbo.tzx").blocks
    assert header.header == Header(Kind.CODE, b"turbo     ", 256, 32768, 32768)
    assert (body.payload, body.timing) == (CODE, Timing(3000, 2100, (650, 720), 800, 1600))


def test_a_block_spelt_out_in_pulses(read):
    tape = read("pulses.tzx")
    bits = [bit for byte in b"\xff" + CODE + b"\xff" for bit in f"{byte:08b}"]
    data = [855 * (1 + int(bit)) for bit in bits for _ in range(2)]
    assert lengths(formats.Tape(tape.blocks[1:])) == [2168] * 3225 + [667, 735, *data]
    assert tape.blocks[-1].pause == 1000


@pytest.mark.parametrize("ending", [".sna", "-v1.z80", "-v2.z80", "-v3.z80", ".szx"])
def test_one_state_in_five_formats(read, ending):
    state = read(f"pattern{ending}")
    assert state == replace(STATE, ram=poke(STATE.ram, 0x5000, 1, 0xED, 0xED, 2, 0xED))
    assert zlib.crc32(state.ram) == 0x2F2DD785


def test_nearly_empty_snapshots(read):
    z80, szx = read("empty.z80"), read("empty.szx")
    assert (z80.pc, z80.sp, z80.iff1) == (0x1234, 0x8000, False)
    assert z80.ram == szx.ram == poke(bytes(49152), 0x3FFE, 0x34, 0x12)
    assert (szx.af, szx.af_) == (0x1234, 0x5678)


def test_uncompressed_pages(read):
    state = read("random.szx")
    assert (state.pc, state.sp, state.iy, state.i) == (0xFFFF, 0xFF46, 0x5C3A, 0x3F)
    assert (state.im, state.border, zlib.crc32(state.ram)) == (1, 7, 0x7D69E57C)


def test_a_plus_3_is_refused(read):
    with pytest.raises(RunHereError, match=r"\+3.*\(byte 34\)"):
        read("plus3.z80")
