import random

import pytest

from runhere.machine.engine.memory import write
from runhere.player.history import MOST_BYTES
from runhere.player.watch import LONGEST_VALUE, value_text

PROGRAM = """10 DIM a(2): LET s$="<b>"
20 FOR n=1 TO 2: GO SUB 100: NEXT n
30 STOP
100 READ a(n): IF n=2 THEN PRINT s$
110 RETURN
200 DATA 7,(2+3)*2
"""
ORDER = "10:1 10:2 20:1 20:2 100:1 100:2 110:1 20:3 20:2 100:1 100:2 100:3 110:1 20:3 30:1"


@pytest.fixture
def watched(play):
    """Stopped before the first statement."""
    play.send("watch")
    play.send("breakpoints", value="10")
    play.open(PROGRAM)
    return play


def place(tab):
    return ":".join(max(tab.marked("running"), key=len).split("-")[1:])


def step(tab, times, event="step"):
    places = []
    for _ in range(times):
        tab.send(event)
        places.append(place(tab))
    return places


def test_stepping_goes_through_every_statement_and_back_again(watched):
    order = ORDER.split()
    assert [place(watched), *step(watched, len(order) - 1)] == order
    assert step(watched, len(order) - 1, "step_back") == order[-2::-1]
    watched.send("step_back")
    assert "No earlier statement" in watched.text("place")
    assert step(watched, 3) == order[1:4]


def test_the_panel_shows_variables_loops_returns_and_the_next_data(watched):
    step(watched, 4)
    first = watched.marked("next")
    step(watched, 1)
    table = watched.shown["variables"]["innerHTML"]
    assert table.count("<mark>") == 1
    assert "<mark>[7, 0]</mark>" in table
    assert "&quot;&lt;b&gt;&quot;" in table
    assert "FOR … TO 2 STEP 1, at 20:1" in table
    assert watched.text("returns") == "20:2"
    (second,) = watched.marked("next") - first
    assert f'id="{second}">(<span class="number">2' in watched.shown["listing"]["innerHTML"]
    step(watched, 5)
    assert watched.marked("next") == {"data-end"}


def test_a_breakpoint_stops_each_time_its_line_begins(watched):
    watched.send("breakpoint", value="110")
    for _ in range(2):
        watched.send("pause")
        watched.wait(1)
        assert (watched.state, place(watched)) == ("paused", "110:1")
    watched.send("pause")
    watched.wait(1)
    assert "9 STOP statement" in watched.text("report")


def test_running_slowly_takes_a_few_statements_a_second(watched):
    watched.send("slow")
    watched.wait(1)
    assert (watched.state, place(watched)) == ("running", ORDER.split()[4])


def test_a_step_into_input_waits_for_the_answer(play):
    play.send("watch")
    play.send("breakpoints", value="10, nonsense ² 99999999")
    play.open("10 INPUT a\n20 PRINT a")
    play.send("step")
    play.wait(2)
    assert (play.state, play.text("place")) == ("running", "Line 10 is waiting for you to type.")
    play.type("7\n")
    play.wait(2)
    assert (play.state, place(play)) == ("paused", "20:1")


@pytest.mark.parametrize("last", ["INPUT a", "INPUT LINE a$", "STOP", "PRINT 1/0", "PAUSE 0"])
@pytest.mark.parametrize(("first", "stack"), [("GO TO", "empty"), ("GO SUB", "10:2")])
def test_the_go_sub_stack_is_right_wherever_the_rom_waits(play, first, stack, last):
    play.send("watch")
    play.open(f"10 CLS: {first} 20\n20 {last}")
    assert play.text("returns") == stack


def test_closing_the_panel_stops_all_tracing(watched):
    watched.send("watch")
    watched.send("pause")
    watched.send("reset")
    watched.wait(1)
    assert watched.machine.report.code == "9"
    assert not watched.marked("running") | watched.marked("breakpoint")


def test_any_frame_of_the_last_minute_comes_back_exactly(play):
    play.open('10 LET k$=INKEY$: IF k$<>"" THEN PRINT AT RND*20,0;k$;IN 31\n20 GO TO 10', seconds=0)
    play.send("joystick", checked=True)
    chance, seen = random.Random(1), {}
    while play.machine.frames < 3300:
        key = chance.choice(["a", "b", "ArrowUp"])
        chance.choice([play.down, play.up])(key)
        play.wait(chance.uniform(0, 0.5))
        seen[play.machine.frames] = play.machine.memory[:], play.machine.cpu.pc
    play.send("watch")
    last = play.machine.frames
    assert play.shown["rewind"]["min"] <= -60 * 50.08
    for frame in chance.sample(sorted(seen), 40):
        play.send("rewind", value=str(frame - last))
        assert (play.machine.memory[:], play.machine.cpu.pc) == seen[frame]


def test_play_goes_on_from_the_past_with_another_move(three):
    three.type("14")
    three.wait(4)
    three.type("29")
    three.wait(4)
    three.send("watch")
    three.send("rewind", value=str(-4 * 50 - 5))
    assert three.state == "paused"
    three.type("3576")
    three.wait(8)
    assert "O WINS" in three.screen
    assert three.text("ago") == "now"


def test_what_led_to_an_error_is_remembered_however_long_it_is_read(play):
    play.open("10 LET a=1: READ b", seconds=200)
    play.send("watch")
    play.send("step_back")
    assert place(play) == "10:2"
    assert play.text("report") == ""


def test_a_minute_of_memory_that_cannot_be_compressed_fits_the_bound(play):
    play.open("10 CLEAR 24999\n20 GO TO 20")
    noise = random.Random(1).randbytes(65536)
    write(play.machine.memory, 25000, noise[25000:])
    write(play.machine.memory, 16384, noise[:6912])
    play.wait(150)
    first, last = play.runner.history.frames
    assert 110 * 50 < last - first < 130 * 50
    assert 10_000_000 < play.runner.history.size <= MOST_BYTES < 32_000_000


@pytest.mark.parametrize(
    "listing",
    [
        "10 NEW",
        "10 RANDOMIZE USR 0",
        "10 GO SUB 10",
        "10 DIM a(80,100): DIM b$(1000)",
        "10 FOR a=23552 TO 23755: POKE a,255: NEXT a",
        "10 POKE 23636,0: POKE 23628,255: GO TO 10",
        "10 FOR a=23755 TO 65535: POKE a,RND*255: NEXT a",
    ],
)
def test_a_program_that_wrecks_the_machine_leaves_every_panel_working(play, listing):
    play.send("watch")
    play.open(listing, seconds=5)
    for event in ("step", "step_back", "slow", "slow", "edit", "share", "keep_state", "reset"):
        play.send(event)
        play.wait(0.3)
    assert play.state == "running"
    assert len(play.shown["variables"]["innerHTML"]) < 100_000


def test_a_large_value_is_cut_short():
    assert len(value_text([[1.5] * 100] * 100)) < 2 * LONGEST_VALUE
    assert value_text(["ab", "cd"]) == '["ab", "cd"]'
