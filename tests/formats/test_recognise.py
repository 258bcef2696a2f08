import pytest

from runhere.formats import MAX_FILE_BYTES, listing_text, read
from support.files import SAMPLES, SNA, STATE, TAP, poke, refusal, z80

NAMES = ["GAME", "GAME.TAP", "a.tzx", "a.sna", "a.z80", "a.szx", "a.zip", "a.bas"]
LISTING = '10 PRINT "£5 ©"\r\n20 GO TO 10\r\n'


@pytest.mark.parametrize("sample", SAMPLES)
def test_content_decides_whatever_the_name(sample):
    data = SAMPLES[sample]
    for name in NAMES:
        assert read(data, name) == read(data, sample)
        assert not listing_text(data, name)


def test_the_name_decides_where_the_shape_is_chance():
    assert read(poke(SNA, 0, 0x13, 0, 0), "a.sna").ram == STATE.ram


def test_a_misnamed_file_is_refused_for_what_it_is():
    assert "+3" in refusal(z80(hardware=7), "a.tap")
    assert "bad checksum" in refusal(poke(TAP, 30, 0), "a.bas")


@pytest.mark.parametrize("name", ["a.bas", "a", "a.tap"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_text_is_a_listing(encoding, name):
    assert listing_text(LISTING.encode(encoding), name)


def test_a_listing_may_be_as_long_as_a_snapshot():
    assert listing_text(LISTING.encode().ljust(len(SNA)), "a")


def test_any_text_is_a_listing_except_under_a_tape_s_name():
    page = b"<html><title>404 Not Found</title></html>"
    assert listing_text(page, "a.bas")
    assert not listing_text(page, "a.tap")


def test_a_tape_cut_anywhere_is_still_no_listing():
    assert not any(listing_text(TAP[:size], "a") for size in range(len(TAP)))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "the file is empty"),
        (bytes(MAX_FILE_BYTES + 1), "the file is over the limit of 8,388,608 bytes"),
        (b"\x89PNG\r\n\x1a\n\0\0", "this is a picture"),
        (b"\x7fELF\2\1\1\0\0", "this is not a TAP, TZX, SNA, Z80 or SZX file"),
        (b"EXTENDED CPC DSK File\r\n\0", "this is a +3 disk image"),
    ],
    ids=["empty", "huge", "picture", "unknown", "disk"],
)
def test_other_files_are_refused(data, cause):
    assert not listing_text(data, "a")
    assert refusal(data, "a").startswith(f"a: {cause}")
