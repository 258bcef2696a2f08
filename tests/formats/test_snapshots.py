import zlib
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from skoolkit.snapshot import Snapshot as SkoolKit

from runhere.formats import read, szx, z80
from runhere.formats.snapshot import Snapshot
from support import files
from support.files import RAM, SAMPLES, SNA, STATE, chunk, poke, refusal, szx_page, z80_page

PAIRS = ["af", "bc", "de", "hl", "af_", "bc_", "de_", "hl_", "ix", "iy", "sp", "pc"]

# Runs of ED and of other bytes, around the lengths at which packing changes, across a page's end.
stretches = st.tuples(
    st.sampled_from(b"\xed\xed\0\n"), st.sampled_from([1, 2, 4, 5, 255, 256, 257])
)
memories = st.builds(
    lambda parts, at: poke(RAM, at, *b"".join(bytes([byte]) * count for byte, count in parts)),
    st.lists(stretches, max_size=8),
    st.sampled_from([0, 0x3FFC, 0x3FFF, 0x7F00]),
)
kept_by_both = dict.fromkeys(PAIRS, st.integers(0, 0xFFFF)) | {
    "i": st.integers(0, 255),
    "r": st.integers(0, 255),
    "im": st.integers(0, 2),
    "iff1": st.booleans(),
    "iff2": st.booleans(),
    "border": st.integers(0, 7),
    "tstates": st.integers(0, 69887),
    "ram": memories,
}
states = st.builds(Snapshot, **kept_by_both)


@pytest.mark.parametrize("name", [name for name in SAMPLES if name[-3:] in ("sna", "z80", "szx")])
def test_every_format_gives_the_same_state(name):
    assert read(SAMPLES[name], name) == STATE


@settings(max_examples=50)
@given(states)
def test_z80_keeps_all_that_it_has_a_place_for(state):
    assert z80.read(z80.write(state), "s") == replace(state, port_fe=state.border)


@settings(max_examples=30)
@given(states, st.integers(0, 0xFFFF), st.integers(0, 255), st.booleans(), st.booleans())
def test_szx_keeps_everything(state, memptr, port_fe, after_ei, flags_changed):
    state = replace(
        state, memptr=memptr, port_fe=port_fe, after_ei=after_ei, flags_changed=flags_changed
    )
    assert szx.read(szx.write(state), "s") == state


@pytest.mark.parametrize(("writer", "extension"), [(z80, "z80"), (szx, "szx")])
@settings(max_examples=20)
@given(state=states)
def test_skoolkit_reads_what_is_written(writer, extension, state):
    theirs = SkoolKit.get(writer.write(state), extension)
    theirs.af, theirs.af2 = theirs.a << 8 | theirs.f, theirs.a2 << 8 | theirs.f2
    theirs.ram = bytes(theirs.ram())
    for name in kept_by_both:
        assert getattr(theirs, name.replace("_", "2")) == getattr(state, name), name


def test_the_byte_after_a_lone_ed_is_not_packed():
    written = z80.write(replace(STATE, ram=poke(RAM, 0, 0xED, *bytes(6), 0xED, 0xED, 1)))
    assert written[89:].startswith(bytes.fromhex("ed00 eded0500 eded02ed 01"))


HALTED = replace(STATE, pc=0x8076, halted=True)  # RAM counts up from 8000, so 8076 holds a HALT


@pytest.mark.parametrize(
    ("tstates", "iff1", "pc"), [(31, True, 0x8077), (32, True, 0x8076), (0, False, 0x8076)]
)
def test_z80_repeats_a_halt_unless_its_interrupt_is_due(tstates, iff1, pc):
    assert z80.read(z80.write(replace(HALTED, tstates=tstates, iff1=iff1)), "s").pc == pc


@pytest.mark.parametrize("pc", [0x8076, 0x8077])
def test_a_halted_pc_rests_on_the_halt_whoever_wrote_it(pc):
    assert read(files.szx(flags=2, pc=pc), "s") == HALTED == read(szx.write(HALTED), "s")


def test_szx_fields_count_from_the_version_that_added_them():
    old, middle, new = (read(files.szx(minor=n, flags=5, memptr=9), "s") for n in (0, 3, 5))
    assert (old.after_ei, middle.after_ei, middle.memptr) == (False, True, 0)
    assert (new.after_ei, new.halted, new.flags_changed, new.memptr) == (True, False, True, 9)


@pytest.mark.parametrize(("version", "af"), [(b"0.5.0", 0x450A), (b"1.0.0", 0x0A45)])
def test_old_libspectrum_s_swapped_a_and_f_are_put_right(version, af):
    assert read(files.szx(chunk(b"CRTR", bytes(36) + b"libspectrum: " + version)), "s").af == af


def test_a_t_state_count_is_always_inside_the_frame():
    assert read(files.szx(tstates=69890), "s").tstates == 2
    assert read(poke(files.z80(), 55, 0xFF, 0xFF), "s").tstates == 69664


def test_a_16k_snapshot_opens():
    small = replace(STATE, ram=bytes(0x4000) + b"\xff" * 0x8000)
    assert read(poke(files.z80(pages=[8]), 37, 0x80), "s") == small
    assert read(files.szx(machine=0, pages=[5]), "s") == small


def test_the_z80_format_s_oddities_are_accepted():
    assert read(files.z80_v1()[:-4], "s.z80") == STATE
    assert read(files.z80(pages=[4, 5]) + b"\xff\xff\x08" + RAM[:0x4000], "s") == STATE
    assert read(files.z80(hardware=3) + z80_page(0, b"a ROM"), "s") == STATE
    assert read(poke(files.z80_v1(False), 12, 0xFF), "s") == replace(STATE, border=0, port_fe=0)


def test_an_sna_s_stack_wraps_at_the_top_of_memory():
    state = read(poke(SNA, 23, 0xFE, 0xFF), "s.sna")
    assert (state.pc, state.sp) == (0x5500, 0)


UNFINISHED = chunk(b"RAMP", b"\1\0\5" + zlib.compress(bytes(0x4000))[:-4])


@pytest.mark.parametrize(
    ("name", "data", "cause", "place"),
    [
        ("s.sna", SNA[:-1], "cut short", "byte 27"),
        ("s.sna", SNA + b"x", "a 48K SNA has 49179", "byte 49179"),
        ("s.sna", SNA.ljust(131103), "128K", "byte 49179"),
        ("s.sna", poke(SNA, 25, 3), "interrupt mode 3", "byte 25"),
        ("s.sna", poke(SNA, 23, 0xFF, 0x3F), "in the ROM", "byte 23"),
        ("s.sna", poke(SNA, 23, 0xFF, 0xFF), "in the ROM", "byte 23"),
        ("s.z80", files.z80(23, hardware=3), "128K", "byte 34"),
        ("s.z80", files.z80(54, hardware=4), "128K", "byte 34"),
        ("s.z80", files.z80(55, hardware=7), "+3", "byte 34"),
        ("s.z80", poke(files.z80(hardware=1), 36, 0xFF), "an Interface 1 is paged", "byte 34"),
        ("s.z80", poke(files.z80(), 60, 0xFF), "a Multiface is paged in", "byte 34"),
        (
            "s.szx",
            files.szx(files.chunk(b"MFCE", b"\0\1")),
            "a Multiface is paged in",
            "block 3, byte 69",
        ),
        (
            "s.szx",
            files.szx(files.chunk(b"IF1\0", b"\5\0")),
            "an Interface 1 is paged",
            "block 3, byte 69",
        ),
        ("s.z80", files.z80(40), "second header of 40 bytes", "byte 30"),
        ("s.z80", poke(files.z80(), 29, 3), "interrupt mode 3", "byte 29"),
        ("s.z80", files.z80(pages=[]), "without the memory at 16384", "byte 86"),
        ("s.z80", files.z80(pages=[8, 8]), "page 8 twice", "block 2, byte 597"),
        ("s.z80", files.z80(pages=[]) + z80_page(8, b"ab"), "to 2 bytes", "block 1, byte 89"),
        ("s.z80", files.z80_v1()[:500], "cut short or corrupt", "byte 30"),
        ("s.z80", files.z80_v1() + b"\xed\xed\xff\0" * 50_000, "over 49152 bytes", "byte 30"),
        ("s.z80", files.z80_v1(False) + b"ab" * 512, "1,024 bytes follow", "byte 49182"),
        ("s.szx", b"something\0else", "not an SZX", "byte 0"),
        ("s.szx", poke(files.szx(), 4, 2), "version 2.5", "byte 4"),
        ("s.szx", files.szx(machine=2), "128K", "byte 6"),
        ("s.szx", files.szx(machine=5), "+3", "byte 6"),
        ("s.szx", files.szx()[:8], "without the registers", "byte 8"),
        ("s.szx", files.szx()[:30], "cut short", "block 1, byte 16"),
        ("s.szx", poke(files.szx(), 44, 9), "interrupt mode 9", "block 1, byte 44"),
        ("s.szx", files.szx(pages=[]), "without the memory at 16384", "byte 69"),
        ("s.szx", files.szx(chunk(b"ROM\0", b"")), "custom ROM", "block 3, byte 69"),
        ("s.szx", files.szx(chunk(b"RAMP", b"\1\0\5ab")), "not decompress", "block 3, byte 80"),
        ("s.szx", files.szx(szx_page(5, bytes(10**6))), "not 16384", "block 3, byte 80"),
        ("s.szx", files.szx(UNFINISHED), "not 16384", "block 3, byte 80"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_snapshot_is_refused_with_its_cause_and_place(name, data, cause, place):
    message = refusal(data, name)
    assert message.startswith(f"{name}: ")
    assert cause in message
    assert message.endswith(f"({place})")
