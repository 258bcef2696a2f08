"""The program plays before Python is there. Most of these hand it to a Python on the desktop."""

import json
from base64 import b64decode
from itertools import pairwise
from random import Random

import pytest
from playwright.sync_api import expect

from runhere.player.run.output import OutputPanel
from support.access import audit
from support.ahead import built, served
from support.host import serve
from support.learner import (
    button,
    open_file,
    paste,
    pixel,
    press_at,
    python_is_ready,
    run,
    shows,
    state_is,
)
from support.tab import NO_MODIFIERS, Tab

LESSONS = {
    "course.toml": "version = 2",
    "echo.bas": """10 LET t$="": LET r=RND: BORDER 1
20 PAUSE 0: LET t$=t$+CHR$ PEEK 23560: PRINT AT 0,0;"[";t$;"]": BEEP .02,LEN t$: GO TO 20""",
    "echo.toml": 'buttons = "a{ENTER}[{HOLD p 9}"',
    "dice.bas": "10 PRINT RND;: RANDOMIZE: PRINT RND: BEEP 9,0",
    "save.bas": '10 PRINT "saving": SAVE "x" CODE 0,9: PRINT "saved"',
}
# A worker that keeps what it is sent, and has nothing to say until it is told to answer.
LATE_PYTHON = """
window.events = [];
Worker = class {
  constructor() { window.worker = this }
  postMessage({ event, data }) {
    events.push([event, data ? Array.from(data, (it) => String.fromCharCode(it)).join("") : ""]);
  }
  terminate() {}
};
Object.defineProperties(window, {
  startup: { get: () => player.component.startup },
  head: { get: () => startup.headStart },
});
window.answer = () => {
  const reply = { updates: [], effects: [], wake: null };
  worker.onmessage({ data: { id: startup.session.id, reply } });
};
window.crash = () => worker.onmessage({ data: { failure: "no Python" } });
window.arrive = async () => {
  await startup.session.sending;
  while (head) answer();
  await startup.session.sending;
  return events.map(([event, data]) => [event, btoa(data)]);
};
window.posted = [];
addEventListener("message", ({ data }) => posted.push(data));
"""
STILL_CLOCK = """
let clock = 0;
performance.now = () => clock;
Math.random = () => 0;
window.until = (frame) => {
  while (head.read("frames") < frame) {
    clock = head.run.due;
    head.tick();
  }
};
"""
HEARD = """
window.sounds = [];
window.AudioContext = class extends AudioContext { get currentTime() { return clock / 1000 } };
AudioBufferSourceNode.prototype.start = function (when) {
  sounds.push([Math.round(when * 48000), this.buffer.length]);
};
"""
DROP = """const dataTransfer = new DataTransfer();
dataTransfer.items.add(new File(["10 PRINT 2"], "mine.bas"));
player.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }))"""
# The frame after which each happens, with the key's meaning and its place
KEYS = [
    (2, "down", "x", "KeyX"),
    (2, "up", "x", "KeyX"),
    (3, "down", "[", "BracketLeft"),
    (3, "up", "[", "BracketLeft"),
    (30, "down", "B", "KeyB"),
    (70, "up", "B", "KeyB"),
    (71, "down", "Enter", "Enter"),
    (75, "up", "Enter", "Enter"),
]


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    return built(LESSONS, tmp_path_factory.mktemp("lessons"))


@pytest.fixture(scope="module")
def address(files, tmp_path_factory):
    with served(files, tmp_path_factory.mktemp("site")) as url:
        yield url


@pytest.fixture
def early(page):
    page.add_init_script(LATE_PYTHON)
    return page


@pytest.fixture
def stepped(browser):
    with browser.new_context(service_workers="block") as context:
        context.add_init_script(LATE_PYTHON + STILL_CLOCK + HEARD)
        yield context.new_page()


def taken_over(page, path, files, stored=()):
    tab = Tab(path, stored, files)
    for text, data in page.evaluate("arrive()"):
        event = json.loads(text)
        if event["type"] not in ("open", "fetched"):
            tab.now, tab.audio = event["now"], event["audio"]
            tab.send(**event | {"address": tab.address, "data": b64decode(data)})
    return tab


def play_on(tab, keys):
    for frame, way, key, code in keys:
        tab.machine.run(frame - tab.machine.frames)
        getattr(tab, way)(key, code)
    tab.machine.run(200 - tab.machine.frames)
    return tab.machine.save().core


@pytest.mark.parametrize("moment", [1, 2, 9, 31, 52, 73, 120])
def test_a_run_taken_over_at_any_frame_ends_as_one_that_was_pythons(
    stepped, address, files, moment
):
    whole = Tab("echo/embed.html", files=files)
    whole.workspace.run_from_start(seed=0)
    stepped.goto(address + "echo/embed.html")
    run(stepped)
    for frame, way, key, _ in (each for each in KEYS if each[0] <= moment):
        stepped.evaluate("until", frame)
        getattr(stepped.keyboard, way)(key)
    stepped.evaluate("until", moment)
    tab = taken_over(stepped, "echo/embed.html", files)
    assert (tab.state, tab.machine.frames) == ("running", moment)
    assert play_on(tab, [each for each in KEYS if each[0] > moment]) == play_on(whole, KEYS)
    tab.wait(1)
    assert "[x" in tab.screen


def test_picture_and_sound_go_on_where_they_were(stepped, address, files):
    stepped.goto(address + "dice/embed.html")
    run(stepped)
    stepped.evaluate("until(60)")
    read = "[...document.querySelector('canvas').getContext('2d').getImageData(0,0,320,240).data]"
    picture, sounds = bytes(stepped.evaluate(read)), stepped.evaluate("sounds")
    tab = taken_over(stepped, "dice/embed.html", files)
    assert [(each.top, each.pixels) for each in tab.effects["picture"]] == [(0, picture)]
    tab.wait(0.03)
    sounds += [(round(each.when * 48_000), 0) for each in tab.effects["sound"][:1]]
    assert (len(sounds) > 30, tab.machine.frames) == (True, 61)
    assert all(start + length == after for (start, length), (after, _) in pairwise(sounds))


def test_random_numbers_differ_at_each_start(early, address):
    early.goto(address + "dice/embed.html")
    early.locator("#screen-text").evaluate("(it) => (it.textContent = '')")
    run(early)
    throws = set()
    for _ in range(3):
        shows(early, "0.")
        throws.add(early.locator("#screen-text").text_content()[:9])
        early.evaluate("reset.click(), document.getElementById('screen-text').textContent = ''")
    assert len(throws) > 1


def test_three_in_a_row_is_won_by_keys_buttons_and_squares_within_90_kb(early, site_folder):
    with serve(site_folder) as host:
        early.goto(host.url + "three/embed.html")
        button(early, "Run it here").click()
        early.keyboard.type("14")
        state_is(early, "running")
        (worker,) = site_folder.glob("runtime/*/worker.js")
        early.evaluate("url => fetch(url)", f"../{worker.relative_to(site_folder).as_posix()}")
        assert sum(size for _, size in host.sent) < 90_000
    button(early, "2").click()
    press_at(early, 128, 83)
    button(early, "3").press("Enter")
    shows(early, "X WINS")
    assert pixel(early, 80, 43) == [255, 255, 0]
    audit(early)


def test_keys_mean_what_they_do_to_python(stepped, address, files):
    downs = [
        {"key": "ф", "code": "KeyA"},
        {"key": "£", "code": "Digit3", "alt": True},
        {"key": "@", "code": "KeyQ", "ctrl": True, "alt": True, "alt_graph": True},
        {"key": "c", "code": "KeyC", "ctrl": True},
        {"key": "d", "code": "KeyD", "alt": True},
        {"key": "e", "code": "KeyE", "repeat": True},
        {"key": "é", "code": "Digit2"},
        {"key": "constructor", "code": "F5"},
        {"key": "Backspace", "code": "Backspace"},
        {"key": "Meta", "code": "MetaLeft", "meta": True},
    ]
    events = [("key_down", NO_MODIFIERS | each) for each in downs]
    for keys in ("a", "{ENTER}", "[", "{HOLD p 9}"):
        events += [("tap", {"keys": keys}), ("touch", {"finger": keys, "keys": keys})]
    whole = Tab("echo/embed.html", files=files)
    whole.workspace.run_from_start(seed=0)
    whole.machine.run(1)
    stepped.goto(address + "echo/embed.html")
    run(stepped)
    stepped.evaluate("until(1)")
    for kind, details in events:
        whole.send(kind, **details)
    assert (
        stepped.evaluate(
            "all => all.forEach((it) => player.component.send(...it)) ?? head.held", events
        )
        == []
    )
    tab = taken_over(stepped, "echo/embed.html", files)
    assert tab.machine.save_keyboard() == whole.machine.save_keyboard()


def test_what_needs_python_is_said_to_be_coming_and_keeps_its_turn(early, address, files):
    early.goto(address + "echo/")
    run(early)
    early.keyboard.type("a")
    shows(early, "[a]")
    coming = early.get_by_text("Waiting for the rest of the player")
    expect(coming).to_be_hidden()
    button(early, "Edit").click()
    button(early, "Keyboard").dblclick()
    expect(coming).to_be_visible()
    early.locator("#screen").focus()
    early.keyboard.type("b")
    shows(early, "[ab]")
    paste(early, "cd")
    early.keyboard.type("e")
    button(early, "Mute").click()
    button(early, "Pause").click()
    state_is(early, "paused")
    tab = taken_over(early, "echo/index.html", files)
    assert (tab.state, tab.visible("editing"), tab.panel(OutputPanel).muted) == (
        "paused",
        True,
        True,
    )
    assert tab.visible("keyboard")
    tab.send("pause")
    tab.wait(3)
    assert "[abcde]" in tab.screen


EVENTS = [
    *(("host_message", {"message": {"type": each}}) for each in ("pause", "run", "reset", "retry")),
    ("host_message", {"message": {"type": "type", "text": "ty"}}),
    ("host_message", {"message": {"type": "load", "text": '10 PRINT "mine": PAUSE 0'}}),
    ("paste_on_screen", {"text": "pa"}),
    ("key_down", NO_MODIFIERS | {"key": "k", "code": "KeyK"}),
    ("key_up", {"key": "k", "code": "KeyK"}),
    ("touch", {"finger": "one", "keys": "a"}),
    ("lift", {"finger": "one"}),
    *((each, {}) for each in ("pause", "mute", "reset", "blur")),
]


def test_any_events_have_the_outcome_that_python_would_give_them(stepped, address, files):
    def outcome(tab):
        keyboard, muted = tab.machine.keyboard, tab.panel(OutputPanel).muted
        counts = len(keyboard.fingers), len(keyboard.queue), len(keyboard.down)
        return tab.state, tab.workspace.document.text, muted, counts

    chance = Random(13)
    for _ in range(12):
        events = chance.choices(EVENTS, k=6)
        whole = Tab("echo/embed.html", files=files)
        whole.workspace.run_from_start(seed=0)
        stepped.goto(address + "echo/embed.html")
        stepped.evaluate("window.setTimeout = () => 0")
        run(stepped)
        for kind, details in events:
            whole.send(kind, **details)
        stepped.evaluate("all => all.forEach((it) => player.component.send(...it))", events)
        assert outcome(taken_over(stepped, "echo/embed.html", files)) == outcome(whole), events


def test_a_line_that_is_typed_meanwhile_joins_the_listing(early, address, files):
    early.goto(address + "echo/")
    run(early)
    early.keyboard.press("Escape")
    shows(early, "BREAK")
    early.keyboard.type("30p7\n")
    shows(early, "30>PRINT 7")
    assert "30 PRINT 7" in taken_over(early, "echo/index.html", files).workspace.document.text


def test_after_a_failure_keys_work_and_none_is_left_down(early, address, files):
    early.goto(address + "echo/embed.html")
    run(early)
    paste(early, "lost")
    early.keyboard.down("e")
    early.evaluate("crash()")
    early.keyboard.up("e")
    early.keyboard.type("z")
    shows(early, "z]")
    open_file(early, "10 PRINT 6*7")
    state_is(early, "running")
    tab = taken_over(early, "echo/embed.html", files)
    tab.wait(1)
    assert ("42" in tab.screen, tab.machine.keyboard.idle) == (True, True)


def test_the_game_outlives_a_tape_that_does_not_come(early, address):
    early.route("**/echo.tap", lambda route: route.abort())
    early.goto(address + "echo/embed.html")
    run(early)
    early.evaluate("startup.session.sending.then(() => { while (startup.session) answer() })")
    expect(early.locator("#python-failed")).to_contain_text("echo.tap")
    early.keyboard.type("a")
    shows(early, "[a]")


def test_retry_keeps_a_file_that_python_never_heard_of(early, address, files):
    early.goto(address + "echo/embed.html")
    open_file(early, "10 PRINT 6*7")
    state_is(early, "loading")
    early.evaluate("startup.session.sending.then(() => { events.length = 0; crash() })")
    button(early, "Retry").click()
    tab = taken_over(early, "echo/embed.html", files)
    tab.wait(1)
    assert "42" in tab.screen


def test_a_draft_from_another_tab_leaves_the_run_out_of_date(early, address, files):
    early.goto(address + "echo/")
    run(early)
    early.keyboard.type("a")
    shows(early, "[a]")
    other = Tab("echo/index.html", files=files)
    other.edit("10 PRINT 2")
    other.wait(2)
    tab = taken_over(early, "echo/index.html", files, other.stored)
    assert ("[a]" in tab.screen, tab.text("notice")[:11]) == (True, "Out of date")


def test_save_waits_for_python(early, address, files):
    early.goto(address + "save/embed.html")
    run(early)
    early.keyboard.type("y")
    expect(early.get_by_text("Waiting for the rest of the player")).to_be_visible()
    tab = taken_over(early, "save/embed.html", files)
    tab.wait(3)
    assert ("saved" in tab.screen, tab.visible("download-saved")) == (True, True)


@pytest.mark.parametrize(
    ("path", "before"),
    [
        ("embed.html?engine=python", ""),
        ("embed.html?joystick", ""),
        ("embed.html#listing=1.eJwzNFAICPL0C1EwAgAMlQJi", ""),
        ("", "localStorage['runhere:draft:/echo/echo.tap:00000000'] = '{}'"),
        ("embed.html", DROP),
    ],
)
def test_the_lessons_program_never_starts_in_place_of_another(early, address, path, before):
    early.goto(address + "echo/" + path)
    early.evaluate(before + "; document.getElementById('run').click()")
    early.wait_for_function("events.some(([it]) => JSON.parse(it).type === 'run')")
    assert early.evaluate("[!head, player.dataset.state]") == [True, "loading"]


@pytest.mark.parametrize(
    ("key", "state"),
    [
        ("runhere:earlier:1:5:tab:00000000:/echo/echo.tap:00000000", "loading"),
        ("runhere:draft:/echo/opened/a/b.bas:00000000", "loading"),
        ("runhere:draft:/another/echo/echo.tap:00000000", "running"),
        ("runhere:draft:/echo/below/below.tap:00000000", "running"),
        ("runhere:earlier:1:5:tab:00000000:/another/echo/echo.tap:00000000", "running"),
    ],
)
def test_only_the_lessons_own_work_rules_out_a_head_start(early, address, key, state):
    early.add_init_script(f"localStorage[{key!r}] = '{{}}'")
    early.goto(address + "echo/")
    button(early, "Run it here").click()
    state_is(early, state)
    assert early.evaluate("startup.state") == {"loading": "waiting", "running": "headStart"}[state]


def test_without_its_files_the_press_and_the_keys_go_to_python(early, address):
    early.route("**/*-core.bin", lambda route: route.fulfill(status=404, body="Not here"))
    early.goto(address + "echo/embed.html")
    button(early, "Run it here").click()
    early.keyboard.type("a")
    early.wait_for_function("events.some(([it]) => JSON.parse(it).type === 'key_up')")
    kinds = [json.loads(text)["type"] for text, _ in early.evaluate("events")]
    assert [kind for kind in kinds if kind[:3] in ("run", "key")] == ["run", "key_down", "key_up"]


def test_the_game_outlives_a_failed_python_and_retry_takes_it_over(page, site, course_page):
    listen = "<script>heard = []; onmessage = ({ data }) => heard.push(data)</script>"
    page.route("**/wheel.bin", lambda route: route.abort())
    page.goto(
        course_page(f"{listen}<iframe width=1100 height=700 src={site}three/embed.html?listing>")
    )
    frame = page.frame_locator("iframe")
    run(frame)
    expect(frame.get_by_text("Reset starts it again. Part of the player")).to_be_visible()
    expect(frame.get_by_text("wheel.bin")).to_be_hidden()
    frame.get_by_text("Details, for the course's author").locator("visible=true").click()
    expect(frame.get_by_text("wheel.bin")).to_be_visible()
    frame.locator("#screen").focus()
    page.keyboard.type("1425")
    button(frame, "Edit").click()
    page.wait_for_function("heard.some((it) => it.type === 'screen' && it.waiting)")
    page.unroute("**/wheel.bin")
    button(frame, "Retry").click()
    python_is_ready(frame)
    expect(frame.locator("#editor")).to_be_visible()
    page.keyboard.type("3")  # the late editor has not taken the focus
    shows(frame, "X WINS")
    heard = page.evaluate("heard")
    assert [each["state"] for each in heard if "state" in each] == ["ready", "loading", "running"]
    assert ["wheel.bin" in each["cause"] for each in heard if each["type"] == "error"] == [True]
    assert all(one != other for one, other in pairwise(heard))
