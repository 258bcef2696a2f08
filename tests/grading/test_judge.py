import re
import tomllib
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from runhere.course.settings.pictures import fingerprint
from runhere.course.settings.tries import TRY, try_from
from runhere.formats import Tape
from runhere.formats.tape import Data
from runhere.grading import playing
from runhere.grading.judge import Entrant, judge
from runhere.grading.model import Try
from runhere.grading.screen import text_mismatches
from runhere.machine.loading import load, load_the_rest
from runhere.machine.power import spare_machine
from runhere.machine.screen import Screen
from runhere.machine.script import type_text
from runhere.machine.tapes import ListingTape
from runhere.messages import translated
from support.listings import read_program
from support.running import code_blocks, program_blocks, rows

ROOT = Path(__file__).parents[2]


def judged(program, toml="", **fields):
    if isinstance(program, str):
        program = read_program(program.encode(), "Hello.bas")
    table = {"name": "a"} | tomllib.loads(toml)
    assert not any(TRY[key](value) for key, value in table.items())
    attempt = replace(try_from(table), **fields)
    return judge(spare_machine(), Entrant(program, "Hello.bas"), attempt).mismatches


def tape_from(listing, kind):
    return kind(read_program(listing.encode(), "Hello.bas").blocks)


def messages(*arguments, **fields):
    return [fault.message for fault in judged(*arguments, **fields)]


def shows(program, text, toml="", **fields):
    """By `expect`, with which `absent` must disagree."""
    found = judged(program, toml, expect=(text,), absent=(text,), **fields)
    [kind] = [fault.kind for fault in found if fault.kind in ("expect", "absent")]
    return kind == "absent"


@pytest.mark.parametrize(
    ("listing", "toml", "text"),
    [
        ("10 PRINT 1: PRINT 2", "", "10"),
        ("10 PRINT 1", "", "Hello"),
        ('10 PRINT AT 1,0;"Hi"', "", "Hello"),
        ('10 PRINT "a": FOR i=1 TO 50: PRINT i: NEXT i', "", "scroll?"),
        ('10 SAVE "a"', "", "Start tape"),
        ("10 REM secret", 'keys = "\\n"', "secret"),
        ("10 REM", 'keys = "456"', "456"),
        ('10 SAVE "own" CODE 0,1: VERIFY "" CODE', 'keys = "x"', "Bytes: own"),
        ("10 NEW", "", "Sinclair"),
    ],
)
def test_what_the_rom_printed_is_not_seen(listing, toml, text):
    for kind in Tape, ListingTape:
        assert not shows(tape_from(listing, kind), text, toml)


@pytest.mark.parametrize("kind", [Tape, ListingTape])
@pytest.mark.parametrize(
    ("statements", "text"),
    [
        ('PRINT AT 1,0;"Program: Hello"', "Program: Hello"),
        ('PRINT AT 1,0;"Press"', "Press"),
        ('PRINT AT 21,0;"last"', "last"),
        ('INPUT "Name? ";a$', "Name?"),
        ('PRINT #1;"low": PAUSE 0', "low"),
        ('INPUT a: PRINT #1;"low": PAUSE 0', "low"),
        ("LIST", "10 LIST"),
        ('PRINT TAB 30;"over"', "over"),
    ],
)
def test_all_that_the_program_printed_is_seen(statements, text, kind):
    keys = "1\n" * statements.startswith("INPUT a")
    assert shows(tape_from(f"10 {statements}", kind), text, keys=keys)


@pytest.mark.parametrize("kind", [Tape, ListingTape])
def test_the_names_of_later_files_are_unseen_even_after_scrolling(kind):
    listing = '10 PRINT AT 20,0;"Wait": LOAD "" CODE: POKE 23692,9: PRINT \'\'"Done"'
    tape = kind(tuple(map(Data, program_blocks(listing) + code_blocks(b"1"))))
    seen = {text: shows(tape, text) for text in ("Wait", "Done", "code")}
    assert seen == {"Wait": True, "Done": True, "code": False}
    assert "Bytes: code" in rows(spare_machine())


VARIABLES = """
10 LET High Score=3: LET a$="X^": LET t=1/3: LET big=123456789: LET e=1e20
20 DIM b(2,2): LET b(2,1)=-5: DIM m$(5): LET m$="hi": DIM n$(2,4): LET n$(2)="Bob"
30 FOR i=1 TO 2: NEXT i: LET s=.1+.2
"""


def test_variables_match_as_the_spectrum_holds_them():
    wanted = """[variables]
    "high SCORE" = 3.0
    "A$" = "X^"
    t = 0.333333333333
    big = 123456789
    e = 1e20
    b = [[0, 0], [-5, 0]]
    "m$" = "hi"
    "n$()" = ["", "Bob"]
    i = 3
    s = 0.3"""
    assert messages(VARIABLES, wanted) == []


@pytest.mark.parametrize(
    ("wanted", "message"),
    [
        ("highscore = 4", "highscore is 3, not 4"),
        ("t = 0.333", "t is 0.33333333, not 0.333"),
        ("big = 123456790", "big is 123456789, not 123456790"),
        ('"a$" = "X^ "', 'a$ is "X↑", not "X↑ "'),
        ("b = [[0, 0], [5, 1]]", "b(2,1) is -5, not 5"),
        ("b = [0, 0, 0]", "b() is [[0, 0], [-5, 0]], not [0, 0, 0]"),
        ('"n$" = ["", "Bo"]', 'n$(2) is "Bob ", not "Bo"'),
        ("b = 0", "there is no variable b"),
    ],
)
def test_a_variable_that_differs_is_named(wanted, message):
    assert messages(VARIABLES, f"variables = {{ {wanted} }}") == [message]


SCENE = '10 BORDER 2: CLS: POKE 40001,7: PRINT AT 3,4; INK 1; PAPER 6; FLASH 1;"x marks"'


def test_a_try_may_ask_for_everything():
    toml = """
    memory = { 0x9C40 = [0, 7], 0 = 243 }
    border = 2
    sound = false
    cells = [
        { row = 3, column = 4, character = "x", ink = 1, paper = 6, bright = false, flash = true },
        { row = 0, column = 0, character = " " },
    ]"""
    assert messages(SCENE, toml) == []
    picture = fingerprint(Screen(spare_machine()).png(), "a.png")
    assert messages(SCENE, picture=picture) == []
    assert [fault.kind for fault in judged("10 REM", picture=picture)] == ["picture"]


@pytest.mark.parametrize(
    ("toml", "expected", "happened"),
    [
        ('expect = ["X mark"]', 'The screen shows "X mark"', 'The screen shows "x marks"'),
        ('absent = ["ark"]', 'The screen does not show "ark"', 'The screen shows "x marks"'),
        ("memory = { 40000 = [0, 8, 9] }", "PEEK 40001 is 8", "PEEK 40001 is 7"),
        ("variables = { a = 1 }", "a is 1", "There is no variable a"),
        ("border = 0", "The border is black (0)", "The border is red (2)"),
        (
            "cells = [{ row = 3, column = 4, ink = 0 }]",
            "Row 3, column 4 has INK 0",
            "Row 3, column 4 has INK 1",
        ),
        ("sound = true", "A sound", "No sound"),
        ('report = "9"', 'The program stops with "9"', 'The program stops with "0 OK, 10:4"'),
    ],
)
def test_a_fault_puts_what_was_expected_beside_what_happened(toml, expected, happened):
    [fault] = judged(SCENE, toml)
    assert fault[1:] == (expected, happened, toml.split()[0])


def test_the_messages_of_version_1_stay():
    assert messages("10 GO TO 10", 'keys = "a"\nexpect = ["x"]\nreport = "0"') == [
        "the program stopped reading keys before they had all been typed",
        "the program was still busy after a minute",
        'the screen does not show "x"',
        'the program did not stop with report "0"',
    ]
    stopped = 'the program stopped with "2 Variable not found, 10:1"'
    assert messages("10 PRINT a") == [stopped]
    assert messages("10 PRINT a", 'report = "9"') == [f'{stopped}, not "9"']


def test_faults_are_in_the_courses_words():
    with translated({"value_differs": "{name} je {found}"}):
        assert messages("10 LET a=1", "variables = { a = 2 }") == ["a je 1"]


@pytest.mark.parametrize(
    ("listing", "keys", "sound"),
    [
        ("10 BEEP .005,20: PAUSE 50: INPUT a", "", True),
        ("10 OUT 254,16", "", True),
        ("10 INPUT a: BEEP .005,20", "1\n", True),
        ("10 INPUT a$: BORDER 1", "a long line of clicking keys " * 4 + "\n", False),
    ],
)
def test_sound_is_the_programs_and_not_the_click_of_a_key(listing, keys, sound):
    assert not judged(listing, keys=keys, sound=sound)
    assert judged(listing, keys=keys, sound=not sound)


@pytest.mark.parametrize(
    ("statements", "keys", "peeked"),
    [
        ("REM", "", 7),
        ("POKE 40000,1: PAUSE 0", "x", 7),
        ("POKE 40000,1: PAUSE 0: POKE 40000,2: PAUSE 0", "xy", 2),
        ("FOR i=1 TO 99: NEXT i: POKE 40000,1: PAUSE 0", "x", 7),
        ("POKE 40000,1: LET a$=INKEY$: PAUSE 9", "", 1),
        ("POKE 40000,1: LET a$=INKEY$: PAUSE 9", "{WAIT 1}", 7),
        ("POKE 40000,1", "{WAIT 20}", 1),
    ],
)
def test_a_poke_is_made_at_the_start_and_again_before_the_keys(statements, keys, peeked):
    toml = (
        f"poke = {{ 40000 = 7 }}\nvariables = {{ a = {peeked} }}\nmemory = {{ 40000 = {peeked} }}"
    )
    assert messages(f"10 {statements}\n20 LET a=PEEK 40000", toml, keys=keys) == []


def test_a_try_without_the_queue_loses_a_false_start():
    game = '10 FOR i=1 TO 200: NEXT i\n20 IF INKEY$="" THEN GO TO 20\n30 PRINT "Hit"'
    assert shows(game, "Hit", keys="x")
    assert not shows(game, "Hit", keys="x", queue=False)
    assert shows(game, "Hit", keys="x{WAIT 100}x", queue=False)


@pytest.mark.parametrize(
    "listing",
    [
        (ROOT / "tapes/three.bas").read_text(),
        "10 INPUT LINE a$: PRINT a$;RND: PAUSE 0: BEEP .01,0: RUN",
    ],
    ids=["three", "input"],
)
def test_tries_that_begin_alike_end_as_if_each_were_played_alone(listing):
    chance, machine = Random(1), spare_machine()
    program, pieces = read_program(listing.encode(), "a.bas"), [*"111222\n\n", "{WAIT 9}", "{CAPS}"]
    for _ in range(12):
        keys = "".join(chance.choices(pieces, k=chance.randrange(5)))
        judge(machine, Entrant(program, "a.bas"), Try("a", keys))
        shared = machine.engine.save(), machine.frames, machine.report, machine.sounded
        load(machine, program, "a.bas")
        load_the_rest(machine)
        type_text(machine, keys)
        machine.settle()
        assert (machine.engine.save(), machine.frames, machine.report, machine.sounded) == shared


def test_what_tries_share_is_not_played_again():
    playing._states.cache_clear()
    listing, played = (ROOT / "tapes/three.bas").read_text(), []
    for keys in "14253", "14259":
        assert not judged(listing, keys=keys)
        played.append(len(spare_machine().sound))
    assert played[1] < played[0] / 2


def test_the_reference_names_every_key_and_its_example_passes():
    page = (ROOT / "docs/reference/tries.md").read_text(encoding="utf-8")
    table = page.partition("## The keys of")[2].partition("\n#")[0]
    assert re.findall(r"(?m)^\| `(\w+)`", table) == list(TRY)
    guide = (ROOT / "docs/guide/testing.md").read_text(encoding="utf-8")
    example = guide.partition("## Check a game")[2].partition("\n## ")[0]
    listing, toml = re.findall(r"(?s)```(?:basic|toml)\n(.*?)```", example)
    for each in toml.split("[[try]]")[1:]:
        assert messages(listing, each) == []


def test_a_title_is_not_quoted_as_the_programs_go_at_a_result():
    rows = "THREE IN A ROW\n1 2 3\n4 5 6\nO to move: choose 1-9.\nQ: quit"
    wins, moves = text_mismatches(rows, ("X WINS. Three in a row.", "X to move"), ())
    assert wins.happened == 'The screen does not show "X WINS. Three in a row."'
    assert moves.happened == 'The screen shows "O to move: choose 1-9."'
