"""Breakpoints that stop only when something is true."""

from random import Random

import pytest

from runhere.hardware.conditions import Op, combine
from runhere.machine.rom48 import interpreter
from support.watching import source, watching

COUNTING = source(
    "ld hl,score/ld ix,score/ld b,200/loop: inc (hl)/ld a,b/cp 50/djnz loop/jr $/score: db 0,7"
    "/TOP equ 10"
)
BASIC = """10 DIM a(2,2): DEF FN d(n)=n*2
20 FOR x=1 TO 50
30 LET a(1,2)=x: LET s$=STR$ x+",": POKE 40000,x
120 NEXT x
"""


@pytest.mark.parametrize(
    ("stops", "b"),
    [
        ("loop if b == 1", 1),
        ("5 IF B = $10", 16),
        ("loop if b < TOP", 9),
        ("loop if b <= TOP-1 && b != 9", 8),
        ("loop if (score) >= 3", 197),
        ("loop if (hl) > 3 and (ix+1) eq 7", 196),
        ("loop if (score) + 256*(score+1) == $0705", 195),
        ("loop if (b & %1111) == 0", 192),
        ("loop if (a + b) / 2 == 20", 20),
        ("loop if b mod 7 == 3 || b == 3", 199),
        ("loop if high bc == 'A'", 65),
        ("loop if b << 8 == bc - c and b == -100", 156),
        ("8 if zero", 50),
        ("8 if z", 50),
        ("8 if carry == 1", 49),
        ("8 if not nc", 49),
        ("loop if b == 3, loop if b == 5", 5),
        ("loop if b == ',', 9", 44),
        ("(score) if (score) == 4", 197),
        ("(score) if b == 7, score if b == 9", 7),
    ],
)
def test_it_stops_when_the_condition_first_holds(stops, b):
    tab = watching(COUNTING, stops)
    assert (tab.state, tab.machine.cpu.bc >> 8, tab.text("breakpoints-note")) == ("paused", b, "")


def test_a_condition_may_name_a_label_that_only_sjasmplus_allows():
    text = " device zxspectrum48\n org 32768\n ld b,9\nloop: djnz loop\n jr $\nend: db 4\n"
    tab = watching(text, "loop if b == (end)")
    assert (tab.state, tab.machine.cpu.bc >> 8, tab.text("breakpoints-note")) == ("paused", 4, "")


def test_the_core_divides_and_multiplies_as_python_does():
    chance = Random(0)
    for _ in range(500):
        left, right = chance.randrange(65536), chance.randrange(1, 2 << chance.randrange(16))
        found = [combine(op, left, right) for op in (Op.DIVIDE, Op.REMAINDER, Op.MULTIPLY)]
        assert found == [*divmod(left, right), left * right % 65536]


@pytest.mark.parametrize(
    ("condition", "cause"),
    [
        ("", "a condition is wanted"),
        ("b ==", "a value is missing"),
        ("(scroe) == 1", "did you mean score"),
        ("score == 1", "put the label in brackets"),
        ("b == 256", "holds 0 to 255"),
        ("b & 1 == 0", "add brackets"),
        ("1 < b < 5", "join two comparisons"),
        ("(hl == 1", "a ) is missing"),
        ("b == 1 9", "9 is not expected"),
        ("b / 0", "divides by 0"),
        ("(8000) == 1", "Put $ before"),
        ("(" * 500 + "b", "too long"),
    ],
)
def test_a_wrong_condition_is_explained_and_never_stops(condition, cause):
    tab = watching(COUNTING, f"loop if {condition}")
    assert (tab.state, cause in tab.text("breakpoints-note")) == ("running", True)


def test_conditions_past_the_limit_are_named():
    tab = watching(COUNTING, ", ".join(f"loop if b == {n}" for n in range(241, 250)))
    assert "loop if b == 249: only 8" in tab.text("breakpoints-note")


def test_a_false_condition_never_leaves_the_core(monkeypatch):
    tab, calls = watching(source("loop: inc a/jr loop"), "loop if hl == 1"), []
    machine, run = tab.machine, tab.machine.computer.run_frame
    monkeypatch.setattr(machine.computer, "run_frame", lambda: calls.append(1) or run())
    before = machine.frames
    tab.wait(1)
    assert len(calls) == machine.frames - before > 40


def test_a_condition_stays_with_its_line_and_goes_with_its_mark():
    tab = watching(COUNTING, "5 if b == 1, 9")
    tab.edit("; a title\n" + COUNTING)
    tab.send("run_changes")
    assert tab.shown["breakpoints"]["value"] == "6 if b == 1, 10"
    tab.send("toggle_breakpoint", line="6")
    assert tab.shown["breakpoints"]["value"] == "10"


@pytest.mark.parametrize(
    ("stops", "x"),
    [
        ("120 if x > 30", 31),
        ("120 if a(1,2)=7 and not x<7, 999 if x", 7),
        ('120 if s$="12,"', 12),
        ("120 IF FN d(x)>PEEK 40000+4", 5),
        ("30 if LEN s$=3", 11),
    ],
)
def test_basic_stops_when_the_rom_finds_the_condition_true(stops, x):
    tab = watching(BASIC, stops, "a.bas", seconds=3)
    assert (tab.state, interpreter.values(tab.machine.memory)["x"]) == ("paused", x)


def test_testing_a_condition_leaves_the_program_as_it_would_be():
    plain, tested = (watching(BASIC, it, "a.bas").machine for it in ("999", "120 if RND>2"))
    assert plain.save().core == tested.save().core


@pytest.mark.parametrize(
    ("condition", "cause", "state"),
    [
        ("x >", "It will not stop at 120 if x >", "running"),
        ("s$", "It will not stop at", "running"),
        ("x THEN STOP: IF x", "THEN is not expected", "running"),
        ("y > 1", "Variable not found", "running"),
        ("USR 4867", "never finished", "paused"),
    ],
)
def test_a_basic_condition_with_no_value_is_explained(condition, cause, state):
    tab = watching(BASIC, f"120 if {condition}", "a.bas")
    assert (tab.state, cause in tab.text("breakpoints-note")) == (state, True)
