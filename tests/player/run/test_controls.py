import pytest

from runhere import formats
from runhere.languages.basic.tape import basic_in
from runhere.player.emulator.pace import FRAME
from support.tab import Tab


def test_nothing_runs_until_the_button_is_pressed():
    tab = Tab("three/embed.html")
    tab.type("5")
    assert (tab.state, tab.wake, tab.effects["picture"]) == ("ready", None, [])
    tab.send("run")
    tab.wait(4)
    assert "X to move" in tab.screen
    assert tab.machine.frames == pytest.approx(4 * 50.08, abs=2)


def test_the_white_screen_of_loading_is_never_shown(three):
    left_edges = {each.pixels[:4] for each in three.effects["picture"]}
    assert left_edges == {b"\0\0\0\xff"}


def test_a_still_screen_sends_no_pictures(three):
    three.effects.clear()
    three.wait(2)
    assert not three.effects


@pytest.mark.parametrize(
    ("stop", "go"),
    [
        ({"type": "pause"}, {"type": "pause"}),
        ({"type": "visibility", "visible": False}, {"type": "visibility", "visible": True}),
        (
            {"type": "intersection", "id": "player", "visible": False},
            {"type": "intersection", "id": "player", "visible": True},
        ),
    ],
)
def test_it_stands_still_and_then_goes_on_with_no_burst(three, stop, go):
    three.send(**stop)
    frames = three.machine.frames
    three.wait(60)
    assert (three.state, three.wake, three.machine.frames) == ("paused", None, frames)
    three.send(**go)
    three.wait(0.1)
    assert three.state == "running"
    assert 5 <= three.machine.frames - frames <= 6


def test_coming_back_into_view_does_not_undo_a_pause(three):
    three.send("pause")
    three.send("visibility", visible=False)
    three.send("visibility", visible=True)
    assert three.state == "paused"


def test_each_start_has_its_own_random_numbers(play):
    play.open("10 PRINT RND;RND")
    seen = set()
    for _ in range(5):
        play.send("reset")
        play.wait(1)
        seen.add(play.screen)
    assert len(seen) >= 4


def test_sound_is_sent_only_while_there_is_some_and_it_is_wanted(play):
    play.audio = 0
    play.open("10 PAUSE 25: BEEP .2,0: PAUSE 0", seconds=0.4)
    play.effects.clear()
    play.wait(2)
    assert 0.2 < sum(len(each.samples) for each in play.effects["sound"]) / 96_000 < 0.4
    play.wait(2)
    assert len(play.effects["hush"]) == 1
    play.send("mute")
    play.effects.clear()
    play.send("reset")
    play.wait(2)
    assert not play.effects["sound"]


def test_what_save_writes_can_be_downloaded(play):
    play.open('10 SAVE "mine"')
    assert play.shown["download-saved"]["hidden"]
    play.type("x")
    play.wait(3)
    assert not play.shown["download-saved"]["hidden"]
    name, data = play.download("saved")
    assert [line.number for line in basic_in(formats.read(data, name)).lines] == [10]


def test_a_saved_state_reopens_in_mid_game(three):
    three.type("14")
    three.wait(4)
    name, data = three.download("state")
    other = Tab("three/index.html")
    other.send("open_file", name=name, data=data)
    other.type("253")
    other.wait(8)
    assert "X WINS" in other.screen


def test_a_load_with_no_tape_left_says_so(play):
    play.open('10 LOAD ""CODE')
    assert "the tape has ended" in play.text("notice")


def test_a_saved_block_too_long_for_a_tap_file_is_explained(play):
    play.open('10 SAVE "x" CODE 0,65535')
    play.type("x")
    play.wait(3)
    play.send("download_saved")
    assert "Nothing was downloaded" in play.text("notice")


def test_a_quiet_program_is_woken_less_often_but_at_once_for_a_key(three):
    assert three.wake - three.workspace.emulator.pace.due > 3 * FRAME
    three.down("5")
    assert three.wake == three.workspace.emulator.pace.due


def test_only_the_lines_that_changed_are_sent_and_they_make_the_whole_picture(three):
    three.type("5")
    three.wait(2)
    canvas = bytearray(320 * 240 * 4)
    for each in three.effects["picture"]:
        canvas[each.top * 1280 : each.top * 1280 + len(each.pixels)] = each.pixels
    assert canvas == bytes(three.machine.computer.monitor.pixels[:])
    assert len(three.effects["picture"][-1].pixels) <= 8 * 1280


def test_pause_and_mute_are_announced_each_time(three):
    for event in "pause", "pause", "pause", "mute", "mute":
        three.send(event)
    heard = [each.text for each in three.effects["announce"][-5:]]
    assert heard == ["Paused", "Running", "Paused", "Sound off.", "Sound on."]
