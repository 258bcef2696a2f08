"""Running a program faster than a Spectrum would."""

from runhere.machine.rom48 import interpreter
from support.watching import watching

COUNTING = "10 FOR n=1 TO 1e6: BEEP .01,0\n20 NEXT n"


def frames_in_a_second(tab):
    before = tab.machine.frames
    tab.wait(1)
    return tab.machine.frames - before


def test_it_is_fast_and_silent_until_it_is_pressed_again(play):
    play.audio = 1.0
    play.open(COUNTING)
    assert play.effects.pop("sound")
    play.send("fast_forward")
    assert (play.shown["fast"]["@aria-pressed"], play.heard()[-1][:4]) == ("true", "Fast")
    assert frames_in_a_second(play) > 400
    assert not play.effects["sound"]
    play.send("fast_forward")
    assert 45 < frames_in_a_second(play) < 55
    assert sum(len(it.samples) / 2 / it.rate for it in play.effects["sound"]) < 1.1


def test_a_held_key_does_not_repeat_and_a_wait_is_not_hurried(play):
    play.open("10 FOR n=1 TO 500: NEXT n: INPUT a$: PRINT LEN a$")
    play.send("fast_forward")
    play.wait(1)
    assert frames_in_a_second(play) < 55
    play.down("x")
    play.wait(0.3)
    play.up("x")
    play.type("\n")
    play.wait(1)
    assert play.screen.startswith("1 ")


def test_breakpoints_stop_it_and_its_past_can_be_stepped_back_through():
    tab = watching(COUNTING, "20 if n=300", "a.bas")
    tab.send("fast_forward")
    tab.wait(2)
    assert (tab.state, interpreter.values(tab.machine.memory)["n"]) == ("paused", 300)
    for _ in range(2):
        tab.send("step_back")
    assert interpreter.values(tab.machine.memory)["n"] == 299
    tab.send("toggle_slow")
    assert tab.shown["fast"]["@aria-pressed"] == "false"
