import random

import pytest

from runhere.languages.basic.debugging.watching import LONGEST_VALUE, value_text
from runhere.machine.engine.memory import write
from runhere.player.page.budget import MOST_BYTES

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
    play.send("toggle_watch")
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
    watched.send("toggle_breakpoint", line="110")
    for _ in range(2):
        watched.send("pause")
        watched.wait(1)
        assert (watched.state, place(watched)) == ("paused", "110:1")
    watched.send("pause")
    watched.wait(1)
    assert "9 STOP statement" in watched.text("report")


def test_running_slowly_takes_a_few_statements_a_second(watched):
    watched.send("toggle_slow")
    watched.wait(1)
    assert (watched.state, place(watched)) == ("running", ORDER.split()[4])


def test_a_step_into_input_waits_for_the_answer(play):
    play.send("toggle_watch")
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
    play.send("toggle_watch")
    play.open(f"10 CLS: {first} 20\n20 {last}")
    assert play.text("returns") == stack


def test_closing_the_panel_stops_all_tracing(watched):
    watched.send("toggle_watch")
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
    play.send("toggle_watch")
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
    three.send("toggle_watch")
    three.send("rewind", value=str(-4 * 50 - 5))
    assert three.state == "paused"
    three.type("3576")
    three.wait(8)
    assert "O WINS" in three.screen
    assert three.text("ago") == "now"


def test_what_led_to_an_error_is_remembered_however_long_it_is_read(play):
    play.open("10 LET a=1: READ b", seconds=200)
    play.send("toggle_watch")
    play.send("step_back")
    assert place(play) == "10:2"
    assert play.text("report") == ""


def test_a_minute_of_memory_that_cannot_be_compressed_fits_the_bound(play):
    play.open("10 CLEAR 24999\n20 GO TO 20")
    noise = random.Random(1).randbytes(65536)
    write(play.machine.memory, 25000, noise[25000:])
    write(play.machine.memory, 16384, noise[:6912])
    play.wait(150)
    first, last = play.workspace.emulator.history.frames
    assert 110 * 50 < last - first < 130 * 50
    assert 10_000_000 < play.workspace.emulator.history.size <= MOST_BYTES < 32_000_000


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
    play.send("toggle_watch")
    play.open(listing, seconds=5)
    for event in (
        "step",
        "step_back",
        "toggle_slow",
        "toggle_slow",
        "edit",
        "share",
        "download_state",
        "reset",
    ):
        play.send(event)
        play.wait(0.3)
    assert play.state == "running"
    assert len(play.shown["variables"]["innerHTML"]) < 100_000


def test_a_large_value_is_cut_short():
    assert len(value_text([[1.5] * 100] * 100)) < 2 * LONGEST_VALUE
    assert value_text(["ab", "cd"]) == '["ab", "cd"]'


def test_breakpoints_that_are_shown_when_watch_is_reopened_work(watched):
    watched.send("toggle_breakpoint", line="110")
    watched.send("toggle_watch")
    watched.send("toggle_watch")
    assert watched.marked("breakpoint") == {"line-10", "line-110"}
    watched.send("pause")
    watched.wait(1)
    assert (watched.state, place(watched)) == ("paused", "110:1")


def test_a_breakpoint_that_cannot_work_is_named(watched):
    watched.send("breakpoints", value="10 15 x")
    assert watched.text("breakpoints-note") == "Not among the program's lines: 15, x"


def test_pause_reveals_its_line(three):
    three.send("toggle_watch")
    three.wait(1)
    assert not three.effects["reveal"]
    three.send("pause")
    assert [each.id for each in three.effects["reveal"]] == [min(three.marked("running"), key=len)]


def test_step_over_passes_a_go_sub_but_stops_at_a_breakpoint_in_it(watched):
    assert step(watched, 5, "step_over") == ["10:2", "20:1", "20:2", "20:3", "20:2"]
    watched.send("toggle_breakpoint", line="110")
    assert step(watched, 3, "step_over") == ["110:1", "20:3", "30:1"]


def test_step_over_passes_a_long_and_recursive_call(play):
    play.send("toggle_watch")
    play.send("breakpoints", value="20")
    play.open(
        "10 LET n=0\n20 GO SUB 40\n30 STOP\n"
        "40 PAUSE 40: LET n=n+1: IF n<3 THEN GO SUB 40\n50 RETURN"
    )
    play.send("step_over")
    play.wait(3)
    assert (play.state, place(play)) == ("paused", "30:1")


@pytest.mark.parametrize(
    ("name", "value", "printed"),
    [
        ("n", "-2.5", "-2.5 ab 0 1"),
        ("N", "n*7", "7 ab 0 1"),
        ("s$", "a longer one", "1 a longer one 0 1"),
        ("s$", '""', "1  0 1"),
        ("s$", "s$(2)+s$(1)", "1 ba 0 1"),
        ("a(2)", "9", "1 ab 9 1"),
        ("i", "2", "1 ab 0 2"),
        ("fresh", "1", "1 ab 0 1"),
    ],
)
def test_a_variable_is_changed_while_paused_and_the_program_goes_on(play, name, value, printed):
    play.send("toggle_watch")
    play.send("breakpoints", value="100")
    play.open(
        '10 LET s$="ab": LET n=1: DIM a(2): FOR i=1 TO 1: GO SUB 100: NEXT i: STOP\n'
        '100 CLS: PRINT n;" ";s$;" ";a(2);" ";i: RETURN'
    )
    play.send("set_variable", name=name, value=value)
    assert (play.state, play.text("variable-news")) == ("paused", f"{name} has its new value.")
    play.send("pause")
    play.wait(1)
    assert (play.screen[:32].rstrip(), play.machine.report.code) == (printed, "9")


@pytest.mark.parametrize(
    ("name", "value", "why"),
    [("a(3)", "1", "Subscript wrong"), ("n", '"x"', "string"), ("n", "", "a value")],
)
def test_a_value_that_the_spectrum_refuses_changes_nothing(watched, name, value, why):
    step(watched, 3)
    before = watched.machine.memory[:]
    watched.send("set_variable", name=name, value=value)
    assert why in watched.text("variable-news")
    assert watched.machine.memory[:] == before


def test_a_changed_variable_is_in_the_past_from_then_on_only(watched):
    step(watched, 2)
    watched.send("choose_variable", name="a()")
    assert [each.text for each in watched.effects["fill"][-2:]] == ["a(1)", "0"]
    watched.send("set_variable", name="s$", value="new")
    step(watched, 2)
    assert step(watched, 2, "step_back") == ["20:2", "20:1"]
    assert '"new"' in watched.text("variables")
    step(watched, 1, "step_back")
    assert "s$" not in watched.text("variables")


def test_a_string_is_changed_after_the_statement_that_was_half_done(play):
    play.send("toggle_watch")
    play.open('10 LET s$="a"\n20 LET t$=s$+STR$ SQR 2: IF LEN s$=1 THEN GO TO 20\n30 PRINT s$')
    play.send("pause")
    play.send("set_variable", name="s$", value="changed")
    play.send("pause")
    play.wait(1)
    assert ("changed" in play.screen, play.machine.report.code) == (True, "0")


def test_during_input_a_number_can_be_changed_but_a_string_must_wait(play):
    play.send("toggle_watch")
    play.open('10 LET n=1: LET s$="a": INPUT s$: PRINT s$;n')
    play.send("pause")
    play.send("set_variable", name="s$", value="b")
    assert "has to finish first" in play.text("variable-news")
    play.send("set_variable", name="n", value="5")
    play.send("pause")
    play.type("ok\n")
    play.wait(2)
    assert "ok5" in play.screen


def test_breakpoints_go_with_their_document(watched):
    watched.open("10 PRINT 42", name="other.bas")
    assert (watched.state, watched.shown["breakpoints"]["value"]) == ("running", "")
