"""Symbols, memory, and asking what wrote a cell, a pixel or a byte."""

import re

import pytest

from support.watching import source, watching

DRAWING = source(
    "ld a,2/call 5633/ld a,'H'/rst 16"  # lines 2 to 5
    "/ld hl,$4001/ld (hl),%10000000/ld (hl),%11000000/ld (hl),%11000000"  # 6 to 9
    "/ld a,5/ld (score),a/ld ($5802),a"  # 10 to 12
    "/wait: halt/jr wait/score: db 0/LIVES equ 3"
)


def ask(tab, what, *place):
    if tab.shown[f"inspect-{what}"].get("@aria-pressed") != "true":
        tab.send("inspect", what=what)
    for event, value in zip(["choose_byte"] if what == "memory" else AXES, place, strict=True):
        tab.send(event, value=str(value))
    tab.send("what_wrote")
    return tab.text("place")


AXES = ("aim_across", "aim_down")


@pytest.mark.parametrize(
    ("choice", "line", "saying"),
    [
        (("pixel", 8, 0), 7, "This is what last changed the pixel 8 across and 0 down"),
        (("pixel", 9, 0), 8, "$4001 goes from 128 to 192"),
        (("cell", 1, 0), 8, "$4001"),
        (("cell", 2, 0), 12, "$5802 goes from 56 to 5"),
        (("cell", 0, 0), 5, "This called the ROM"),
        (("memory", "score"), 11, "from 0 to 5"),
        (("memory", "4001"), 8, "the byte at $4001"),
        (("memory", 23672), 13, "An interrupt"),
    ],
)
def test_it_goes_back_to_the_row_that_made_the_last_change(choice, line, saying):
    tab = watching(DRAWING, seconds=3)
    answer = ask(tab, *choice)
    assert answer.startswith(f"Paused at line {line}. ")
    assert (saying in answer, tab.marked("running")) == (True, {f"line-{line}"})
    assert tab.effects["scroll_to"][-1].id == "steps"


def test_a_step_makes_the_change_and_asking_again_finds_the_one_before():
    tab = watching(DRAWING)
    ask(tab, "memory", "$4001")
    tab.send("rewind", value=0)
    assert (tab.machine.frames > 20, "changed" in tab.text("place")) == (True, False)
    ask(tab, "memory", "$4001")
    tab.send("step")
    assert (tab.machine.memory[0x4001], tab.text("place")) == (192, "Paused at line 9.")
    assert [ask(tab, "memory", "$4001")[:17] for _ in "ab"] == [
        "Paused at line 8.",
        "Paused at line 7.",
    ]


def test_rewind_stands_at_its_right_end_in_the_first_frame():
    tab = watching(DRAWING, "3")
    assert tab.shown["rewind"]["min"] < tab.shown["rewind"]["value"] == 0
    tab.send("rewind", value=-1)
    assert tab.state == "paused"


def test_if_nothing_changed_it_the_machine_stays():
    tab = watching(DRAWING, seconds=2)
    tab.send("pause")
    before = tab.machine.save().core
    ask(tab, "pixel", 10, 0)
    assert tab.text("chosen").startswith("Nothing that is remembered changed the pixel 10")
    assert (tab.machine.save().core, tab.workspace.emulator.history.in_past) == (before, False)
    tab.send("aim_across", value="9")
    assert tab.text("chosen") == "Chosen: the pixel 9 across and 0 down, which holds ink."


def test_a_change_by_hand_is_not_blamed_on_an_earlier_row():
    tab = watching(DRAWING)
    tab.send("pause")
    tab.send("set_variable", name="score", value="9")
    for _ in "ab":
        ask(tab, "memory", "score")
        assert ("from outside" in tab.text("chosen"), tab.machine.frames > 20) == (True, True)
        tab.send("pause")
        tab.wait(1)


def test_the_programs_own_interrupt_routine_is_named():
    rows = "ld a,$90/ld i,a/im 2/w: halt/jr w/t: ld hl,n/inc (hl)/ei/reti/n: db 0/org $90FF/dw t"
    assert ask(watching(source(rows)), "memory", "n").startswith("Paused at line 8. This is")


def test_what_basic_printed_after_the_end_is_not_blamed_on_the_program():
    assert "Outside the program" in ask(watching(source("ret")), "cell", 0, 23)


def test_basic_goes_back_to_the_statement():
    listing = '10 PRINT "ab": PLOT 0,0: POKE 40000,1\n20 PRINT AT 0,1;"c": PAUSE 0'
    for choice, place in [
        (("cell", 0, 0), "10, statement 1"),
        (("cell", 1, 0), "20, statement 1"),
        (("pixel", 0, 175), "10, statement 2"),
        (("memory", 40000), "10, statement 3"),
    ]:
        answer = ask(watching(listing, name="a.bas", seconds=1), *choice)
        assert answer.startswith(f"Paused at line {place}. This is what last changed")


def test_a_press_on_the_picture_chooses_and_a_wrong_place_is_refused():
    tab = watching(DRAWING)
    tab.send("what_wrote")
    assert (tab.visible("aim"), tab.state) == (True, "paused")
    tab.send("aim", x=(32 + 3.5) / 320, y=(24 + 2.5) / 240)
    assert tab.text("chosen").endswith("0 across and 0 down, which holds H with attribute 56.")
    tab.send("inspect", what="pixel")
    assert [tab.shown[each]["value"] for each in ("aim-across", "aim-down")] == ["3", "2"]
    assert "goes from" not in ask(tab, "pixel", 3, 192)
    assert tab.text("chosen").startswith("Across is from 0 to 255, and down is from 0 to 191.")
    ask(tab, "memory", "scroe")
    assert "did you mean score" in tab.text("chosen")
    tab.send("inspect", what="cell")
    tab.send("toggle_watch")
    assert not tab.visible("aim")


def test_a_symbol_leads_to_its_row_and_to_its_memory():
    tab = watching(DRAWING)
    tab.send("inspect", what="symbols")
    assert re.findall(r"(\D+)\$\w+ \d+", tab.text("symbols")) == ["LIVES", "score", "wait"]
    for name, line in ("LIVES", 16), ("score", 15):
        tab.send("show_definition", name=name)
        assert tab.marked("sought") == {f"line-{line}"} == {tab.effects["reveal"][-1].id}
    tab.send("filter_symbols", value="SC")
    assert tab.text("symbols") == "score$801C 32796"
    tab.send("choose_byte", value="$801C", do="choose_byte")
    assert (tab.visible("memory-view"), tab.shown["memory-address"]["value"]) == (True, "$801C")
    assert re.search("<mark[^>]*>05<", tab.shown["memory"]["innerHTML"])
    tab.send("turn_memory", pages="-1")
    assert tab.text("memory").startswith("$7FD8")


def test_it_advises_a_reset_once_the_start_is_forgotten():
    tab = watching(DRAWING, seconds=2)
    tab.workspace.emulator.history.forget_oldest()
    ask(tab, "memory", "score")
    assert "press Reset" in tab.text("chosen")


def test_the_question_is_not_offered_above_the_symbols_until_one_leads_to_memory():
    tab = watching(DRAWING)
    tab.send("inspect", what="symbols")
    assert not tab.visible("asking")
    tab.send("choose_byte", value="score")
    assert tab.visible("asking")
