"""How a lesson has its page start a program and take keys."""

from dataclasses import asdict

import pytest

from runhere.formats import tap
from runhere.grading.judge import Entrant, judge
from runhere.grading.model import Try
from runhere.machine.power import spare_machine
from support.listings import read_program
from support.running import value
from support.tab import Tab, our_site_with

HELLO = '10 PRINT "hi"'
REACTION = '10 FOR i=1 TO 200: NEXT i\n20 LET a$=INKEY$: IF a$="" THEN GO TO 20'
COUNT = '10 POKE 40000,0: LET n=0\n20 LET n=n+(INKEY$="p")*PEEK 40000: GO TO 20'


def tape(listing):
    return read_program(listing.encode(), "three.bas")


def lesson(listing, **opening):
    files = our_site_with(tap.write(tape(listing)))
    tab = Tab("three/index.html", files=files, **opening)
    tab.send("run")
    tab.wait(0.3)
    return tab


def test_listings_start_on_a_clear_screen_and_a_learners_tape_does_not():
    assert "Program:" in lesson(HELLO, is_listing=False).screen
    tab = lesson(HELLO, is_listing=True)
    assert tab.screen.startswith("hi")
    tab.open('10 PRINT "text"')
    assert tab.screen.startswith("text")
    tab.open(tap.write(tape('10 PRINT "other"')), name="other.tap")
    assert "Program:" in tab.screen


def test_an_edit_of_a_tape_starts_as_that_tape_did():
    tab = lesson(HELLO, is_listing=False)
    tab.edit('10 PRINT "changed"')
    tab.send("run_changes")
    tab.wait(0.3)
    assert [row.strip() for row in tab.screen.split("\n")[1:3]] == ["Program: three", "changed"]


@pytest.mark.parametrize(("queue", "scored"), [(True, "x"), (False, "")])
def test_a_false_start_is_lost_without_the_queue(queue, scored):
    tab = lesson(REACTION, queue=queue)
    tab.type("x")
    tab.wait(2)
    assert value(tab.machine, "a$") == scored
    tab.type("x")
    tab.wait(1)
    assert value(tab.machine, "a$") == "x"


@pytest.mark.parametrize("queue", [True, False])
def test_a_try_is_watched_as_it_is_judged_and_can_be_rewound(queue):
    attempt = Try("a", "{WAIT 20}{HOLD p 60}{WAIT 9}p", poke=((40000, (2,)),), queue=queue)
    assert not judge(spare_machine(), Entrant(tape(COUNT), "a"), attempt).mismatches
    tab = lesson(COUNT, queue=not queue, tries=[asdict(attempt)])
    tab.send("play_try", number="0")
    tab.wait(1)
    frame, midway = tab.machine.frames, tab.machine.memory[:]
    tab.wait(2)
    assert value(tab.machine, "n") == value(spare_machine(), "n") > 40
    tab.workspace.emulator.seek(frame)
    assert tab.machine.memory[:] == midway


@pytest.mark.parametrize(
    "send",
    [
        lambda tab: tab.host(type="type", text="{WAIT 400}{HOLD p 50}"),
        lambda tab: tab.send("tap", keys="{HOLD p 50}"),
    ],
    ids=["the host", "a button"],
)
def test_others_may_hold_a_key(send):
    tab = lesson(COUNT.replace("40000,0", "40000,1"))
    send(tab)
    tab.wait(10)
    assert value(tab.machine, "n") > 20
    assert tab.machine.keyboard.idle
