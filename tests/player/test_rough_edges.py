"""What a learner meets just off the main path."""

import json
from pathlib import Path

import pytest

from support.exercises import exercises
from support.listings import tape_of_listing
from support.tab import Tab

PROGRAM = "10 GO SUB 600\n20 STOP\n600 PRINT 1\n610 RETURN\n"


@pytest.fixture
def editing(play):
    play.edit(PROGRAM)
    return play


@pytest.mark.parametrize("press", ["play_again", "reset", "run_changes"])
def test_a_state_that_was_saved_after_the_end_runs_again(play, press):
    play.open("10 LET n=PEEK 40000+1: POKE 40000,n: PRINT n")
    name, state = play.download("state")
    play.open(state, name=name)
    assert play.screen.split()[0] == "1"
    play.send(press)
    play.wait(1)
    assert play.screen.split()[0] == "2"


def test_a_state_of_machine_code_runs_again_without_its_tape(play):
    play.open(" org 32768\n ld hl,40000\n inc (hl)\n ret", name="a.asm")
    name, state = play.download("state")
    play.open(state, name=name)
    play.send("play_again")
    play.wait(1)
    assert (play.machine.memory[40000], play.screen.strip()) == (2, "0 OK, 10:5")


def test_the_button_says_that_a_state_lacks_changes_that_have_not_run(three):
    assert not three.visible("state-note")
    three.edit("10 PRINT 1")
    assert three.visible("state-note")


@pytest.mark.parametrize(
    ("start", "end", "pasted", "result"),
    [
        (22, 22, "20 STOP\n", PROGRAM.replace("20 STOP\n", "20 STOP\n" * 2)),
        (45, 45, "600 PRINT 1", PROGRAM + "600 PRINT 1"),
        (10, 13, "610\n", PROGRAM.replace("SUB 600", "SUB 610\n")),
        (13, 13, "610\n", PROGRAM.replace("SUB 600", "SUB 600610\n")),
        (0, 0, "610\n", PROGRAM.replace("610 RETURN\n", "")),
        (5, 5, "15 CLS\n610\n", PROGRAM.replace("610 RETURN\n", "").replace("20", "15 CLS\n20")),
        (5, 5, "20 STOP\n", PROGRAM),
    ],
)
def test_a_paste_merges_only_where_that_is_plainly_meant(editing, start, end, pasted, result):
    editing.select(start, end)
    editing.paste(pasted)
    assert editing.editor == result


@pytest.mark.parametrize("where", ["paste_on_screen", "paste_on_listing"])
@pytest.mark.parametrize(
    ("pasted", "lines"),
    [
        ("15 CLS\n605 BEEP 1,1\n", [10, 15, 20, 600, 605, 610]),
        ("10 CLS\n15 GO SUB 600\n", [10, 15, 20, 600, 610]),
        ("10 CLS\n15 CLS\n20\n", [10, 15, 600, 610]),
        ("10 CLS\n20 GO TO 10\n", [10, 20]),
    ],
)
def test_a_steps_lines_join_the_program_and_a_whole_one_replaces_it(editing, where, pasted, lines):
    editing.send(where, text=pasted)
    assert [int(row.split()[0]) for row in editing.editor.splitlines()] == lines


@pytest.mark.parametrize("typed_after", ["", "3"])
def test_lines_that_were_pasted_before_python_came_merge_unless_typing_went_on(
    editing, typed_after
):
    editing.select(0)
    editing.send("pasted_early", text="20 CLS\r\n", start=0, end=0)
    pasted = f"20 CLS\n{typed_after}{PROGRAM}"
    editing.editor = pasted
    editing.send("typed", before=PROGRAM, after=pasted, owner=editing.owner)
    editing.wait(1)
    assert editing.editor == (pasted if typed_after else PROGRAM.replace("STOP", "CLS"))


def test_a_space_after_a_typed_lines_number_is_not_kept(editing):
    editing.send("run_changes")
    editing.wait(1)
    editing.type('70 p"typed"\n')
    editing.wait(5)
    assert editing.editor == PROGRAM.replace("600 P", '70 PRINT "typed"\n600 P')


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.bas", "10 CLS\n20 PRINT x\n30 CLS\n", "2 Variable not found"),
        ("a.asm", " org 32768\n pop bc\n ret\n", "The POP in line 2"),
    ],
)
def test_edit_opens_at_the_line_that_failed(play, name, text, words):
    play.open(text, name=name)
    play.send("edit")
    assert play.editor.count("\n", 0, play.caret) == 1
    assert ["refused" in row and words in row for row in play.layer][:3] == [False, True, False]
    play.edit(text + "\n")
    play.wait(1)
    assert "refused" not in "".join(play.layer)


def test_a_mistake_is_named_by_its_line():
    tab = Tab("twice/index.html", (), exercises())
    tab.edit("10 INPUT n\n1170 PRINT n*\n")
    tab.send("check")
    tab.wait(1)
    tab.send("download_tape")
    for element in "try-0", "exercise-news", "problems", "download-note":
        assert "line 1170" in tab.text(element).lower()
        assert "row" not in tab.text(element).lower()


def test_no_two_versions_have_one_description(editing):
    for number in range(3):
        editing.edit(f"10 CLS\n20 PRINT {number}\n")
        editing.send("revert")
    said = [row.partition("set aside")[2] for row in editing.versions().values() if "aside" in row]
    assert len(set(said)) == len(said) == 3


def test_changes_to_an_opened_tape_are_pointed_out_after_a_reload(three):
    three.open(tape_of_listing("10 PRINT 1", "mine.bas"), name="mine.tap")
    three.edit("10 PRINT 2")
    assert not three.visible("versions-note")
    assert three.reload().visible("versions-note")


def won(tab):
    for square in 1, 4, 2, 5, 3:
        tab.send("square", number=square)


def test_clearing_the_score_can_be_undone():
    tab = Tab("match/index.html")
    won(tab)
    tab.send("clear_score")
    tab.send("clear_score", clicks=2)
    assert (tab.text("score-x"), tab.text("clear-score")) == ("0", "Bring the score back")
    tab.send("clear_score")
    assert (tab.text("score-x"), tab.text("clear-score")) == ("1", "Clear the score")


def test_a_reload_keeps_the_opponent_and_whose_turn_it_is_to_start():
    tab = Tab("match/index.html")
    won(tab)
    assert tab.reload().text("state").endswith("Os turn")
    stored = json.loads((Path(__file__).parents[1] / "stored/match-v1.json").read_text())
    tab = Tab("match/index.html", stored)
    tab.wait(1)
    assert (tab.shown["opponent-perfect"]["checked"], tab.text("fields").count("O")) == (True, 1)
    tab.send("opponent", value="easy")
    assert tab.reload().shown["opponent-easy"]["checked"]
