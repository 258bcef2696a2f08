"""The compiled module on its own, as a page runs it before Python is there."""

from random import Random

import pytest

from runhere.hardware.keyboard.key_state import MAX_BACKLOG, MOST_AT_ONCE
from runhere.hardware.keyboard.keyboard import finger_number
from runhere.hardware.keyboard.matrix import sides
from runhere.hardware.rom48.marks import Mark
from runhere.machine.key_text import presses
from runhere.machine.power import new_machine
from support.running import running, settled, value

ECHO = """10 LET t$="": POKE 23560,0
20 IF NOT PEEK 23560 THEN GO TO 20
30 INPUT LINE t$: BEEP .01,0: STOP"""
INKEY = "10 LET k$=INKEY$: GO TO 10"


def taken_over(machine, engine="compiled"):
    other = new_machine(engine)
    other.restore(other.save()._replace(core=machine.engine.save()))
    return other


@pytest.mark.parametrize("frames", [0, 3, 20, 45, 200])
def test_exports_alone_play_a_program_as_python_does(frames):
    whole, alone = running(ECHO), running(ECHO)
    typed = presses("xaaB\n10\n")
    whole.keyboard.type(typed)
    whole.run(200)
    for keys in typed:
        alone.keyboard.type_keys(*sides(keys), 0)
    assert not any(alone.computer.run_frame() for _ in range(frames))
    later = taken_over(alone)
    later.run(200 - frames)
    assert later.engine.save() == whole.engine.save()
    assert (value(later, "t$"), str(later.report)) == ("aaB", "9 STOP statement, 30:3")
    assert (later.frames, later.lines_typed, later.sounded) == (200, 1, True)


def test_a_finger_that_went_down_before_python_came_is_released_by_its_name():
    alone = settled(INKEY)
    alone.keyboard.press_keys(finger_number("KeyP"), *sides("P"))
    later = taken_over(alone)
    later.run(20)
    assert value(later, "k$") == "p"
    later.keyboard.release("KeyP")
    later.run(3)
    assert (value(later, "k$"), later.keyboard.idle) == ("", True)


def test_the_module_waits_at_save_until_python_has_seen_to_it():
    alone = settled('10 SAVE "x" CODE 0,9')
    alone.keyboard.type(presses("y"))
    assert [alone.computer.run_frame() for _ in range(20)][-2:] == [Mark.SAVE] * 2
    later = taken_over(alone)
    assert later.settle()
    assert (len(later.saved), later.report.code) == (2, "0")


@pytest.mark.parametrize("queue", [True, False])
def test_the_engines_agree_on_the_keyboard(queue):
    compiled, chance = settled("10 LET k$=INKEY$: LET k=IN 254: GO TO 10"), Random(1)
    compiled.reset_keyboard(queue=queue)
    plain = taken_over(compiled, "python")
    for _ in range(20):
        finger, keys = chance.choice("123"), chance.choice(presses("aZ,{CAPS}{SYMBOL}"))
        text = chance.choice(["", "", "", "p", "{WAIT 2}", "{HOLD m 3}"])
        for machine in compiled, plain:
            machine.keyboard.press(finger, keys) if finger > "1" else machine.keyboard.release()
            machine.keyboard.type(presses(text))
            machine.run_frame()
        assert plain.engine.save() == compiled.engine.save()


def test_a_state_holds_only_as_much_of_the_queue_as_is_used():
    machine = running(INKEY)
    empty = machine.save()
    machine.keyboard.type([("A",)] * MAX_BACKLOG)
    assert len(taken_over(machine).keyboard.queue) == MAX_BACKLOG
    machine.restore(empty)
    assert machine.keyboard.idle
    assert len(machine.save_keyboard()) < 4096


@pytest.mark.parametrize("queue", [True, False])
def test_fingers_past_the_limit_only_tap(queue):
    machine = settled("10 LET k=IN 254: GO TO 10")
    machine.reset_keyboard(queue=queue)
    for finger in range(MOST_AT_ONCE + 5):
        machine.keyboard.press(str(finger), ("A",))
    machine.run(20)
    assert len(machine.keyboard.fingers) == MOST_AT_ONCE >= len(machine.keyboard.down)
    machine.keyboard.release()
    assert machine.settle()
