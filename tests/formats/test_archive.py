import zipfile

import pytest

from runhere.formats import MAX_FILE_BYTES, read
from support.files import SNA, TAP, poke, refusal, zipped

ONE = zipped({"hi.tap": TAP})
ENTRY = ONE.index(b"PK\1\2")


@pytest.mark.parametrize(
    "members",
    [
        {"Games/HI.TAP": TAP, "Games/": "", "readme.txt": "Hello", "screen.scr": bytes(6912)},
        {"hi.tap": TAP, "__MACOSX/._hi.tap": b"\0\5\x16\7"},
        {"hi.tap": TAP, "source.z80": " ld a,1\n ret\n"},
        {"hi.tap": TAP, "manual.pdf": bytes(MAX_FILE_BYTES)},
        {"hi": TAP, "readme": "Hello", "empty": ""},
        {"hi.z80": TAP},
    ],
)
def test_the_one_program_is_found(members):
    assert read(zipped(members), "a.zip") == read(TAP, "hi.tap")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (zipped({}), ": the ZIP holds no TAP"),
        (zipped({"inner.zip": ONE}), ": the ZIP holds no TAP"),
        (zipped({"inner.tap": ONE}), "/inner.tap: this is not a TAP"),
        (zipped({"a.tap": TAP, "b\n.sna": SNA}), ": the ZIP holds 2 programs (a.tap, b?.sna)"),
        (zipped({"hi.tap": TAP[:-1]}), "/hi.tap: the file is cut short"),
        (ONE[:-5], ": the ZIP is cut short or corrupt"),
        (poke(ONE, 40, 0xFF, 0xFF), ": hi.tap is corrupt (byte 0)"),
        (poke(ONE, ENTRY + 8, 1), ": hi.tap needs a password (byte 0)"),
        (poke(ONE, ENTRY + 24, 5), ": hi.tap is corrupt"),
        (poke(ONE, ENTRY + 24, 1, 0, 0x80), ": the ZIP unpacks to over the limit of 8,388,608"),
        (zipped({"hi.tap": TAP}, zipfile.ZIP_BZIP2), ": hi.tap is packed by method 12"),
        (zipped(dict.fromkeys(map(str, range(1001)), "")), ": the ZIP is over the limit of 1,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_archive_is_refused(data, message):
    assert refusal(data, "a.zip").startswith("a.zip" + message)
