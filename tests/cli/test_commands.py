import json
from pathlib import Path

import pytest

from runhere import Spectrum
from runhere.player.document.links import fragment_of
from support.files import tap
from support.running import code_blocks

GREETER = '10 CLS : INPUT LINE n$\n20 PRINT "Hello, ";n$\n'
COUNTER = "10 LET n=0\n20 LET n=n+1: PRINT AT 0,0;n: GO TO 20\n"
CODE_ONLY = tap(*code_blocks(b"\xc9"))


def test_run_prints_the_24_rows_of_a_won_game(runhere, tapes):
    status, out, err = runhere("run", tapes / "three.tap", "--keys", "14253")
    assert (status, err) == (0, "")
    assert [len(row) for row in out.splitlines()] == [32] * 24
    assert "X WINS. Three in a row." in out


def test_json_has_five_keys(runhere, write):
    write({"a.bas": GREETER})
    result = json.loads(runhere("run", "a.bas", "--keys", "£ada{ENTER}", "--json").out)
    assert list(result) == ["screen", "variables", "report", "frames", "waiting"]
    assert (len(result["screen"]), result["screen"][0].rstrip()) == (24, "Hello, £ada")
    assert result["variables"] == {"n$": "£ada"}
    assert result["report"] == {"code": "0", "message": "OK", "line": 20, "statement": 1}
    assert result["waiting"] is True


@pytest.mark.parametrize("frames", [0, 7])
def test_frames_runs_exactly_that_many_without_waiting_first(runhere, write, frames):
    write({"a.bas": COUNTER})
    _, out, err = runhere("run", "a.bas", "--frames", frames, "--json")
    result = json.loads(out)
    assert (result["frames"], result["waiting"], result["report"], err) == (frames, False, None, "")


def test_the_seed_decides_rnd(runhere, write):
    write({"a.bas": "10 PRINT RND"})
    first, again, other = (runhere("run", "a.bas", "--seed", seed).out for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("program", "options", "note"),
    [
        (COUNTER, [], "still busy after a minute. If it never waits, give --frames."),
        (COUNTER, ["--keys", "ab", "--frames", 1], "stopped reading keys"),
        ('10 LOAD ""', [], "waiting for more tape"),
        ("10 PRINT 1\n10 PRINT 2", [], "a:2:1: warning: "),
        ("10 PRINT hello", [], 'put them in quotes: PRINT "hello".'),
        (CODE_ONLY, [], 'was loaded with LOAD "" CODE'),
    ],
    ids=["busy", "unread", "tape", "warning", "quotes", "code"],
)
def test_what_is_amiss_is_told_apart_from_the_screen(runhere, write, program, options, note):
    write({"a": program})
    status, out, err = runhere("run", "a", *options)
    assert (status, len(out.splitlines())) == (0, 24)
    assert note in err


def test_save_goes_by_extension_and_a_state_resumes(runhere, write):
    write({"a.bas": GREETER})
    runhere("run", "a.bas", "--keys", "Ad", "--save", "a.PNG", "--save", "a.z80")
    assert Path("a.PNG").read_bytes().startswith(b"\x89PNG")
    assert "Hello, Ada" in runhere("run", "a.z80", "--keys", "a\n").out


def test_a_save_that_cannot_work_is_refused_before_any_other_is_written(runhere, write):
    write({"a.bas": GREETER})
    result = runhere("run", "a.bas", "--save", "a.png", "--save", "absent/b.png")
    assert result == (1, "", "absent/b.png: cannot be written: there is no folder absent\n")
    assert not Path("a.png").exists()


def test_a_damaged_tape_is_named_with_its_block(runhere, write, tapes):
    write({"a.tap": (tapes / "three.tap").read_bytes()[:-9]})
    status, _, err = runhere("run", "a.tap")
    assert status == 1
    assert err.startswith("a.tap: ")
    assert "block 2" in err


def test_list_and_tap_give_back_the_same_tape(runhere, write, tapes):
    write({"three.bas": runhere("list", tapes / "three.tap").out})
    assert runhere("tap", "three.bas", "-o", "new.tap") == (0, "", "")
    assert Path("new.tap").read_bytes() == (tapes / "three.tap").read_bytes()


def test_tap_takes_a_dialect(runhere, write):
    write({"a.bas": '10 PRINT "{A}"'})
    runhere("tap", "a.bas", "-o", "a.tap", "--dialect", "plain")
    assert b'"{A}"' in Path("a.tap").read_bytes()
    runhere("tap", "a.bas", "-o", "a.tap", "--dialect", "bas2tap")
    assert b'"\x90"' in Path("a.tap").read_bytes()


def test_a_bad_listing_reports_every_line_and_keeps_the_old_tape(runhere, write):
    write({"a.bas": "10 x=1\n20 PRINT\n30 PRINT AT 1;2", "a.tap": "old"})
    status, _, err = runhere("tap", "a.bas", "-o", "a.tap")
    assert status == 1
    assert [row[:8] for row in err.splitlines() if row[0] != " "] == ["a.bas:1:", "a.bas:3:"]
    assert Path("a.tap").read_text() == "old"


def test_tap_neither_replaces_its_listing_nor_takes_a_tape_for_one(runhere, write, tapes):
    write({"a.bas": GREETER})
    write({"text.tap": "10 REM"})
    assert "is read from this file" in runhere("tap", "text.tap", "-o", "./text.tap").err
    assert Path("a.bas").read_text() == GREETER
    assert "not a listing" in runhere("tap", tapes / "three.tap", "-o", "b.tap").err


def test_list_reads_a_snapshot(runhere, write):
    write({"a.bas": GREETER})
    Spectrum.open("a.bas").save("a.szx")
    assert runhere("list", "a.szx") == (0, GREETER, "")


def test_list_says_when_there_is_no_basic(runhere, write):
    write({"a.tap": CODE_ONLY, "a.bas": "10 POKE 23636,0: PAUSE 0"})
    Spectrum.open("a.bas").save("a.z80")
    for name in ("a.tap", "a.z80"):
        assert runhere("list", name) == (1, "", f"{name} holds no BASIC program to list\n")


def test_run_and_list_take_a_share_link(runhere, write):
    link = "https://example.org/sum/#" + fragment_of("10 PRINT 6*7\n")
    assert runhere("run", link).out.split()[0] == "42"
    assert runhere("list", link).out == "10 PRINT 6*7\n"
    assert "damaged" in runhere("run", link[:-6]).err
    assert "is no share link" in runhere("run", "https://example.org/sum/").err


def test_a_link_cannot_include_a_file(runhere, write):
    write({"secret.asm": " ret"})
    status, _, said = runhere(
        "run", "#" + fragment_of(' org 32768\n include "secret.asm"', "a.asm")
    )
    assert (status, 'there is no file "secret.asm"' in said) == (1, True)
