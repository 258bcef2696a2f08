"""A program that shows nothing new seldom wakes the page, and nobody can tell."""

import pytest

from runhere.machine.rom48 import interpreter
from runhere.player.emulator import emulator
from runhere.player.emulator.pace import FRAME
from runhere.player.run.output import QUIET_BATCH
from support.tab import Tab

COUNTING = '10 LET n=0\n20 LET n=n+1: IF INKEY$="" THEN GO TO 20\n30 PRINT n;" ";PEEK 23672'
PROGRAMS = {
    "PAUSE 0": '10 PAUSE 0: RANDOMIZE: PRINT RND;" ";PEEK 23672+256*PEEK 23673',
    "a counter": COUNTING,
    "a time limit": '10 FOR n=1 TO 200: IF INKEY$="" THEN NEXT n\n20 PRINT "Late": PAUSE 0',
    "a late sound": '10 FOR n=1 TO 200: IF INKEY$="" THEN NEXT n\n20 BEEP .1,0: PAUSE 0',
    "a cursor": "10 INPUT a$",
    "PAUSE n": '10 PAUSE 130: PRINT "Up": PAUSE 0',
    "a long sum": "10 FOR n=1 TO 700: NEXT n: BORDER 1: GO TO 10",
    "the joystick": "10 IF IN 31=0 THEN GO TO 10",
}


def started(listing):
    tab = Tab("play.html")
    tab.audio = 0.0
    tab.open(listing, seconds=0)
    return tab


def ticks(tab, seconds):
    """The time of each tick, with the types of its effects."""
    end, found = tab.now + 1000 * seconds, []
    while tab.wake <= end:
        tab.now = max(tab.now + 1, tab.wake)
        found.append((tab.now, {effect.type for effect in tab.send("tick").effects}))
    tab.now = end
    return found


@pytest.mark.parametrize("listing", [PROGRAMS["PAUSE 0"], COUNTING, '10 PRINT "Done"'])
def test_a_still_screen_wakes_the_page_once_a_second(listing):
    tab = started(listing)
    tab.wait(3)  # by when the sound card is at rest
    assert len(ticks(tab, 10)) <= 10


@pytest.mark.parametrize("listing", PROGRAMS.values(), ids=PROGRAMS)
def test_all_is_seen_and_heard_within_one_batch_of_when_it_is_without_sleep(listing, monkeypatch):
    def play():
        tab = started(listing)
        seen = ticks(tab, 6.5)
        posts = [post.message for post in tab.effects["post"] if post.message["waiting"]]
        times = [
            [now for now, types in seen if kind in types] for kind in ("picture", "sound", "post")
        ]
        return posts, times

    posts, times = play()
    monkeypatch.setattr(emulator, "LONGEST_SLEEP", 0)
    posts_awake, times_awake = play()
    assert posts == posts_awake
    for ours, awake in zip(times, times_awake, strict=True):
        for some, others in (ours, awake), (awake, ours):
            assert all(any(abs(now - it) <= QUIET_BATCH * FRAME for it in others) for now in some)


@pytest.mark.parametrize("listing", PROGRAMS.values(), ids=PROGRAMS)
def test_a_key_finds_the_machine_as_if_every_frame_had_run_on_time(listing):
    tab = started(listing)
    machine = tab.machine
    start = machine.save()
    tab.wait(5.7)
    asleep = tab.workspace.emulator.pace.quiet
    tab.send("mute")
    frames, found = machine.frames, machine.memory[:]
    machine.restore(start)
    machine.run(frames - machine.frames)
    assert asleep
    assert frames == pytest.approx(5.7 * 50.08, abs=1)
    assert found == machine.memory[:]


def test_time_that_was_slept_through_can_be_rewound():
    tab = started(COUNTING)
    tab.wait(3.3)
    frame, count = tab.machine.frames, interpreter.values(tab.machine.memory)["n"]
    tab.wait(4)
    tab.send("pause")
    tab.workspace.emulator.seek(frame)
    assert interpreter.values(tab.machine.memory)["n"] == count


def test_watch_keeps_up_with_a_counter_and_rests_without_one():
    for listing, fewest, most in (COUNTING, 12, 18), (PROGRAMS["PAUSE 0"], 4, 6):
        tab = started(listing)
        tab.send("toggle_watch")
        tab.wait(2)
        assert fewest <= len(ticks(tab, 5)) <= most


def test_a_player_that_goes_out_of_view_asks_for_no_ticks_and_owes_no_time():
    tab = started(COUNTING)
    tab.wait(2.5)
    tab.send("intersection", id="player", visible=False)
    assert tab.wake is None
    tab.wait(60)
    tab.send("intersection", id="player", visible=True)
    tab.wait(1)
    assert tab.machine.frames == pytest.approx(3.5 * 50.08, abs=5)
