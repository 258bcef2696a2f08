"""Files that have suffered on their way here, but that a Spectrum would run."""

import pytest

from runhere import formats
from support import files
from support.files import BODY, HEADER, SAMPLES, SNA, TAP, poke, refusal, standard, tap, tzx

BAD = poke(BODY, 3, 0)


@pytest.mark.parametrize("filler", [b"\x1a", b"\0"])
@pytest.mark.parametrize("name", [name for name in SAMPLES if not name.endswith(".zip")])
def test_padding_changes_nothing(name, filler):
    assert formats.read(SAMPLES[name] + filler * 99, name) == formats.read(SAMPLES[name], name)


def test_whatever_follows_a_z80_is_ignored():
    for whole in (files.z80(), files.z80_v1(), files.z80_v1(False)):
        assert formats.read(whole + b"by me", "s.z80") == formats.read(whole, "s.z80")


def test_high_bits_and_idle_interfaces_are_ignored():
    assert formats.read(poke(SNA, 25, 0xFD), "s.sna") == formats.read(SNA, "s.sna")
    idle = files.szx(files.chunk(b"MFCE", b"\1\2"), files.chunk(b"IF1\0", b"\3\0"))
    assert formats.read(idle, "s.szx") == formats.read(files.szx(), "s.szx")


@pytest.mark.parametrize(
    ("data", "blocks", "warning"),
    [
        (TAP + tap(HEADER, BAD), 4, "bad checksum (block 4"),
        (TAP + tap(HEADER, BAD, HEADER), 5, ", and 1 more fault"),
        (TAP + tap(HEADER, BODY)[:-3], 3, "cut short"),
        (TAP + tap(HEADER), 3, "ends before the data"),
        (TAP + b"\x1a", 2, "ends with 1 byte of padding"),
        (tzx(*map(standard, (HEADER, BODY, HEADER, BAD))), 4, "bad checksum (block 4"),
        (tzx(*map(standard, (HEADER, BODY, BODY)))[:-3], 2, "cut short"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else None,
)
def test_damage_after_the_program_is_only_a_warning(data, blocks, warning):
    tape = formats.read(data, "t")
    assert len(tape.blocks) == blocks
    assert [warning in each and each.startswith("t: warning:") for each in tape.warnings] == [True]


def test_damage_to_the_first_program_is_still_fatal():
    assert "bad checksum" in refusal(tap(HEADER, BAD) + TAP, "t.tap")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("start: ld a,2\n ret", "looks like assembly source"),
        ("<html>\n404 Not found", "looks like a web page"),
        ("GIF89a\0\0\0", "is a picture"),
        ("version https://git-lfs.github.com/spec/v1", "a Git LFS pointer"),
        ("Read me first", "has no line of BASIC"),
    ],
)
def test_text_under_a_tapes_name_is_called_what_it_is(text, cause):
    assert not formats.listing_text(text.encode(), "t.tap")
    assert cause in refusal(text.encode(), "t.tap")
