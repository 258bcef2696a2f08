"""Files as people really have them, through the commands."""

from struct import pack

import pytest

from support.files import block, tap
from support.listings import tape_of_listing

RUNS = {  # what is on the screen, and what is said beside it
    "counted-rows.bas": ("a b", "only counts the rows"),
    "other-escapes.bas": (
        "▛A",
        "skoolkit",
    ),  # an unchanged UDG is its letter
    "autostart.bas": ("hundred", ""),
    "saved-variables.bas": ("7kept5", ""),
    "line-zero.bas": ("ok", ""),
    "damage-after.tap": ("ok", "bad checksum (block 4"),
    "padded.tap": ("ok", "padding"),
    "padded.z80": ("ok", ""),
    "code-first.tap": ("42", ""),
    "accent-in-rem.bas": ("ok", "no accents"),
    "line-cursor.bas": ("ok", ""),
    "needs-128k.tap": ("", "pages memory, so it needs a 128K"),
}
REFUSALS = {
    "wrapped-number.bas": ":2:1: this row could be the end of line 10 (10 GO TO 120), or a number",
    "wrapped-stream.bas": ":2:1: this row could be the end of line 10",
    "guessed-dialect.bas": r":1:11: \o could be just these characters, or a UDG as in a zmakebas",
    "multiface.z80": "a Multiface is paged in",
    "timex.bas": "SOUND is a Timex keyword",
    "assembly.z80": "this is text, not a tape or snapshot, and looks like assembly source",
    "web-page.tap": "a web page, so the download probably failed",
}


@pytest.fixture
def files(outside):
    return outside / "inputs" / "files"


@pytest.mark.parametrize("name", RUNS)
def test_what_a_spectrum_would_run_runs(runhere, files, name):
    shown, said = RUNS[name]
    status, out, err = runhere("run", files / name, "--frames", "50")
    assert (status, bool(err)) == (0, bool(said))
    assert f" {shown}" in " " + " ".join(out.split())
    assert said in err


@pytest.mark.parametrize("name", REFUSALS)
def test_the_rest_are_told_why(runhere, files, name):
    status, _, err = runhere("run", files / name)
    assert status == 1
    assert REFUSALS[name] in err


def test_bytes_before_the_variables_do_not_hide_the_program(runhere, files):
    listed = runhere("list", files / "bytes-before-vars.z80").out
    assert listed == '10 PRINT "ok": STOP\n# After the last line, and not listed: 7 bytes.\n'


def test_a_tape_is_wound_back_once_for_code_that_comes_first(runhere, write):
    code = tap(block(0, pack("<B10sHHH", 3, b"c".ljust(10), 1, 40000, 0)), block(0xFF, b"*"))
    for loads, ended in ((1, False), (2, True)):
        text = "10 " + 'LOAD ""CODE: ' * loads + "PRINT PEEK 40000"
        write({"a.tap": code + tape_of_listing(text, "a")})
        _, out, err = runhere("run", "a.tap")
        assert ("42" in out, "more tape" in err) == (not ended, ended)


@pytest.mark.parametrize(("value", "pages"), [(17, True), (48, False)])
def test_paging_is_noticed_but_not_a_mere_lock(runhere, write, value, pages):
    write({"a.bas": f"10 OUT 32765,{value}"})
    assert ("needs a 128K" in runhere("run", "a.bas").err) == pages
