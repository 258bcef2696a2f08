"""Waits and holds, with the queue and without it."""

from itertools import groupby

import pytest

from runhere.hardware.keyboard.matrix import WIRING
from runhere.hardware.keyboard.presses import BREAK
from runhere.machine.key_text import presses
from runhere.machine.machine import WAIT_LIMIT
from runhere.machine.script import type_text
from support.running import running, settled, value

INKEY = "10 LET a$=INKEY$: GO TO 10"
PORTS = "10 LET k=IN 57342: GO TO 10"
BUSY = "FOR i=1 TO 300: NEXT i"  # for over a second
REACTION = f'10 {BUSY}\n20 LET a$=INKEY$: IF a$="" THEN GO TO 20'


def direct(listing):
    machine = running(listing)
    machine.run_frame()
    machine.reset_keyboard(queue=False)
    return machine


def trace(machine, text):
    """The keys that the ULA had, and for how many frames."""
    frames = {}

    def look_until_idle():
        matrix = int.from_bytes(bytes(machine.ula.keys[:]), "little")
        frames[machine.frames] = "+".join(sorted(key for key in WIRING if matrix & WIRING[key]))
        return machine.keyboard.idle

    machine.keyboard.type(presses(text))
    assert machine.run_until(look_until_idle)
    assert not machine.keyboard.bypassed
    return [(keys, len(list(run))) for keys, run in groupby(list(frames.values())[1:])]


@pytest.mark.parametrize("listing", [INKEY, PORTS])
def test_a_polling_program_gets_the_frames_that_are_written(listing):
    found = trace(settled(listing), "{HOLD p 25}{WAIT 50}{HOLD o+q 3}")
    assert found[:3] == [("P", 25), ("", 50), ("O+Q", 3)]


@pytest.mark.parametrize("start", [settled, direct])
def test_a_wait_alone_takes_just_its_frames(start):
    machine = start(INKEY)
    before = machine.frames
    assert type_text(machine, "{WAIT 50}")
    assert machine.frames - before == 50


def test_a_hold_loses_no_frames_to_a_busy_program():
    count = '20 LET n=0\n30 LET n=n+(INKEY$="p"): GO TO 30'
    busy, ready = (running(f"10 LET i=0: LET a$=INKEY$: {s}\n{count}") for s in (BUSY, "REM"))
    for machine in busy, ready:
        assert type_text(machine, "{HOLD p 25}")
    assert value(busy, "n") == pytest.approx(value(ready, "n"), abs=2)
    assert value(busy, "n") > 10


@pytest.mark.parametrize("piece", ["WAIT", "HOLD p"])
def test_neither_is_cut_by_the_minute_though_nothing_reads(piece):
    machine = running('10 IF INKEY$="" THEN GO TO 10\n20 GO TO 20')
    keys = "a" * (piece == "WAIT") + f"{{{piece} {WAIT_LIMIT + 100}}}{{BREAK}}"
    assert type_text(machine, keys)
    assert machine.report.code == "L"
    assert machine.frames > WAIT_LIMIT + 100


def test_a_hold_that_nothing_reads_is_an_unread_key():
    assert not type_text(running("10 GO TO 10"), "{HOLD p 5}")


def test_a_wait_outlasts_the_program_and_a_hold_does_not():
    waited, held = (running('10 IF INKEY$="" THEN GO TO 10') for _ in range(2))
    type_text(waited, "a{WAIT 200}")
    type_text(held, "{HOLD a 200}")
    assert held.frames < 20 < 200 < waited.frames


def test_a_break_that_gives_up_on_a_key_still_waits():
    machine = running("10 GO TO 10")
    type_text(machine, "a{WAIT 200}{BREAK}")
    assert (machine.report.code, machine.frames > 200) == ("L", True)


@pytest.mark.parametrize("start", [settled, direct])
def test_a_finger_does_not_wait_for_a_last_wait(start):
    machine = start(INKEY)
    machine.keyboard.type(presses("{WAIT 1000}"))
    machine.run(5)
    machine.keyboard.press("finger", ("X",))
    machine.run(5)
    assert value(machine, "a$") == "x"


def test_without_the_queue_keys_go_by_the_clock():
    assert trace(direct("10 GO TO 10"), "aa{WAIT 2}{HOLD b 9}") == [
        ("", 6), ("A", 5), ("", 6), ("A", 5), ("", 2), ("B", 9),
    ]  # fmt: skip


@pytest.mark.parametrize(("start", "scored"), [(running, "x"), (direct, "")])
def test_a_false_start_scores_only_with_the_queue(start, scored):
    typed, tapped = start(REACTION), start(REACTION)
    assert type_text(typed, "x")
    tapped.keyboard.press("finger", ("X",))
    tapped.keyboard.release()
    for machine in typed, tapped:
        assert machine.settle()
        assert value(machine, "a$") == scored


def test_without_the_queue_the_shortest_tap_is_seen_and_a_finger_holds_on():
    machine = direct('10 LET n=0\n20 LET n=n+(INKEY$="x"): GO TO 20')
    machine.keyboard.press("finger", ("X",))
    machine.keyboard.release()
    machine.run(50)
    assert 0 < value(machine, "n") < 10
    machine.keyboard.press("finger", ("X",))
    machine.run(50)
    assert value(machine, "n") > 20


def test_without_the_queue_input_gets_text_and_break_ends_it():
    machine = direct("10 INPUT LINE a$\n20 GO TO 20")
    type_text(machine, 'Hello, "[moon]"\n')
    assert value(machine, "a$") == 'Hello, "[moon]"'
    machine.keyboard.type(presses("{WAIT 500}rest"))
    machine.keyboard.press("finger", BREAK)
    machine.run(10)
    assert (machine.report.code, machine.keyboard.idle) == ("L", True)
