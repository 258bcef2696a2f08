import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from runhere.player.document.links import fragment_of
from support.listings import tape_of_listing
from support.tab import SITE, Tab, our_site, our_site_with


def test_a_damaged_tape_is_told_of_when_the_button_is_pressed():
    files = our_site_with(our_site()["three/three.tap"][:-9])
    tab = Tab("three/embed.html", files=files)
    assert tab.state == "ready"
    tab.send("run")
    assert tab.state == "error"
    assert "tell the course's author" in tab.text("fault")
    assert "three.tap" in tab.text("fault-detail")
    assert "block 2" in tab.text("fault-detail")


def test_src_is_fetched_and_runs_once_both_it_and_the_press_have_come():
    tab = Tab("play.html?src=../my%2520game.bas")
    (fetch,) = tab.effects["fetch"]
    assert fetch.url == "https://example.org/my%20game.bas"
    tab.send("run")
    tab.type("7\n")
    tab.send("fetched", url=fetch.url, data=b"10 INPUT a: PRINT a*6")
    tab.wait(2)
    assert tab.text("program-name") == "my game.bas"
    assert tab.screen.startswith("42 ")


@pytest.mark.parametrize(
    "source",
    ["file:///a.tap", "javascript:1", "data:,10", "https://me:pw@example.org/a", "http://[x"],
)
def test_src_must_be_plain_http(source):
    tab = Tab(f"play.html?src={source}")
    tab.send("run")
    assert not tab.effects["fetch"]
    assert "http or https" in tab.text("fault")


def test_a_failed_fetch_names_the_file_and_the_cause():
    tab = Tab("play.html?src=a.tap")
    tab.send("fetched", url=SITE + "a.tap", problem="the server answered 404")
    tab.send("run")
    assert tab.text("fault").startswith("a.tap could not be fetched: the server answered 404")


def test_with_no_program_the_button_switches_a_spectrum_on(play):
    play.send("run")
    play.type("p6*7\n")
    play.wait(2)
    assert play.screen.startswith("42")


def test_a_bad_file_does_not_stop_a_good_one_from_being_opened_next(play):
    play.open("10 PRINT AT 1;2")
    assert "test.bas:1:" in play.text("fault")
    play.open("10 PRINT 42")
    assert (play.state, play.screen.split()[0]) == ("running", "42")


def message(tab, **fields):
    tab.host(**fields)
    tab.wait(2)


def test_the_host_can_run_type_pause_reset_and_load():
    tab = Tab("three/embed.html")
    message(tab, type="run")
    message(tab, type="type", text="5")
    tab.wait(2)
    heard = tab.effects["post"][-1].message
    assert heard == {"type": "screen", "text": tab.screen, "waiting": True, "report": None}
    assert "O to move" in heard["text"]
    message(tab, type="pause")
    assert tab.state == "paused"
    message(tab, type="run")
    assert (tab.state, "O to move" in tab.screen) == ("running", True)
    message(tab, type="reset")
    assert "O to move" not in tab.screen
    message(tab, type="load", text="10 PRINT 1/0")
    assert tab.effects["post"][-1].message["report"] == "6 Number too big, 10:1"
    message(tab, type="load", name="a.tap", data=tape_of_listing("10 PRINT 42", "a.bas"))
    assert "\n42 " in tab.screen


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=4,
)
KINDS = st.sampled_from(["run", "pause", "reset", "type", "load", "tick", "open"])
FIELDS = {"type": KINDS | VALUES, "text": VALUES, "name": VALUES}


@settings(max_examples=20)
@given(st.lists(st.fixed_dictionaries({}, optional=FIELDS) | VALUES, max_size=30))
def test_no_message_can_crash_the_player(messages):
    tab = Tab("three/embed.html")
    for each in messages:
        tab.send("host_message", message=each)
    message(tab, type="load", text="10 PRINT 42")
    assert tab.screen.startswith("42 ")


@pytest.mark.parametrize(
    ("malformed", "answers"),
    [
        ({}, []),
        ({"type": "Pause"}, []),
        ({"type": "load"}, ["error"]),
        ({"type": "type"}, ["error"]),
        ({"type": "type", "text": 5}, ["error"]),
    ],
)
def test_a_malformed_message_changes_nothing(three, malformed, answers):
    reply = three.send("host_message", message=malformed)
    assert (reply.updates, three.machine.keyboard.idle) == ([], True)
    assert [each.message["type"] for each in reply.effects] == answers


@pytest.mark.parametrize(
    "event", [{"type": "play_try", "number": "0"}, {"type": "step"}, {"type": "toggle_slow"}]
)
def test_every_way_to_start_tells_of_a_damaged_tape(event):
    tab = Tab("three/index.html", files=our_site_with(b"\x13"))
    tab.send(**event)
    assert (tab.state, tab.text("fault-detail")[:9]) == ("error", "three.tap")


def test_a_tape_that_does_not_load_leaves_the_program_and_its_past(three):
    three.send("toggle_watch")
    three.send("step_back")
    three.send("open_file", name="odd.tap", data=b"\x03\x00\xff\x01\xfe")
    assert "odd.tap" in three.text("fault")
    three.send("step")
    assert (three.state, "X to move" in three.screen) == ("paused", True)
    message(three, type="reset")
    assert (three.state, three.text("program-name")) == ("running", "three.tap")


def test_what_happens_while_src_is_fetched_happens_afterwards_in_order():
    tab = Tab("play.html?src=a.bas")
    message(tab, type="load", text="10 PRINT 42")
    message(tab, type="pause")
    tab.send("fetched", url=SITE + "a.bas", data=b"10 PRINT 1")
    assert tab.state == "paused"
    message(tab, type="run")
    assert "42" in tab.screen


def test_a_link_with_a_bad_line_is_told_of_in_a_plain_embed():
    tab = Tab("three/embed.html#" + fragment_of("10 PRINT AT 1;2"))
    assert "does not accept" in tab.text("notice")
