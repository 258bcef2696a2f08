"""By touch, upright and sideways: all is in view together, and a swipe is no move."""

import pytest
from playwright.sync_api import expect

from runhere.games import Battle
from support.access import audit
from support.ahead import NO_PYTHON, built, served
from support.games import greedy_move
from support.learner import HURRY, all_is_in_view, button, python_is_ready, run, shows, state_is

UPRIGHT, SIDEWAYS, SMALL, SMALL_SIDEWAYS = (390, 844), (844, 390), (320, 568), (568, 320)
LESSONS = {
    "course.toml": "version = 2",
    "action.bas": '10 PRINT AT 0,0;"q";IN 64510;" p";IN 57342;" s";IN 32766;".": GO TO 10',
    "action.toml": 'queue = false\nbuttons = "qp"\npad = { up = "q", right = "p", fire = " " }',
}
GAMEPAD = """
window.gamepad = { buttons: Array.from({ length: 16 }, () => ({ pressed: false })), axes: [0, 0] };
navigator.getGamepads = () => [null, gamepad];
"""
OBSERVERS_HAVE_RUN = """new Promise((resolve) => {
  const observer = new IntersectionObserver(() => setTimeout(resolve, 0, true));
  observer.observe(document.getElementById("screen"));
})"""
WOKEN = """
window.woken = [];
const { resume } = AudioContext.prototype;
AudioContext.prototype.resume = function () {
  woken.push(window.event?.type);
  return resume.call(this);
};
"""


@pytest.fixture
def phone(browser):
    with browser.new_context(has_touch=True, is_mobile=True, service_workers="block") as context:
        context.add_init_script(HURRY)
        yield context.new_page()


@pytest.fixture
def early(phone):
    phone.add_init_script(NO_PYTHON)
    return phone


@pytest.fixture(scope="module")
def action(tmp_path_factory):
    files = built(LESSONS, tmp_path_factory.mktemp("lessons"))
    with served(files, tmp_path_factory.mktemp("site")) as url:
        yield url + "action/embed.html"


def hold_it(page, size):
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))


def centre(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def touch(page, *steps):
    """Each step is the points of the fingers that are then on the glass."""
    session, before = page.context.new_cdp_session(page), 0
    for points in steps:
        kind = "touchEnd" if not points else "touchStart" if len(points) > before else "touchMove"
        fingers = [point | {"id": number} for number, point in enumerate(points)]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        before = len(points)
        yield


def tap_all(page, names):
    """Where the buttons are now, so that nothing can scroll to find one."""
    places = {name: centre(button(page, name)) for name in set(names)}
    for name in names:
        page.touchscreen.tap(**places[name])


@pytest.mark.parametrize(
    ("path", "size"),
    [
        *(("three/", size) for size in (UPRIGHT, SIDEWAYS, SMALL, SMALL_SIDEWAYS)),
        ("three/embed.html", UPRIGHT),
        ("three/embed.html", SIDEWAYS),
        ("", SIDEWAYS),
    ],
)
def test_three_in_a_row_is_won_with_picture_and_buttons_in_view(early, site, path, size):
    hold_it(early, size)
    early.goto(site + path)
    run(early)
    expect(early.locator(".tools")).to_be_in_viewport(ratio=0.99)
    all_is_in_view(early, ".pad button, .tools button")
    for label in early.locator(".tools button:visible span").all():
        assert label.bounding_box()["height"] > 10
    tap_all(early, "14253")
    shows(early, "X WINS")


@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS])
def test_battle_is_played_to_its_end(early, site, size):
    hold_it(early, size)
    early.add_init_script("const real = performance.now; performance.now = () => 20 * real()")
    early.goto(site + "battle/")
    run(early)
    shows(early, "Your move")
    all_is_in_view(early, ".pad button, .tools button")
    rows = early.locator("#screen-text").text_content().split("\n")
    battle, names = Battle.start(advanced=rows[10][10] == "X"), []
    while not battle.over:
        move = greedy_move(battle)
        battle, names = battle.play(*move), [*names, *str(move[0]), "ENTER", *str(move[1]), "ENTER"]
    tap_all(early, names)
    shows(early, f"{battle.winner} WINS by 6 captures")


def test_the_matchs_progress_takes_the_place_of_its_state(early, site):
    hold_it(early, UPRIGHT)
    early.goto(site + "match/embed.html")
    expect(early.locator("#state")).to_be_hidden()
    bar, grid = (early.locator(each).bounding_box() for each in (".starting", "#grid"))
    assert bar["y"] + bar["height"] <= grid["y"]


def test_a_game_stays_in_view_when_the_phone_is_turned(early, site):
    hold_it(early, UPRIGHT)
    early.goto(site + "three/")
    run(early)
    early.evaluate("scrollBy(0, document.getElementById('screen').getBoundingClientRect().y - 300)")
    hold_it(early, SIDEWAYS)
    expect(early.locator("#player")).to_be_in_viewport(ratio=0.99)


def test_a_swipe_over_the_buttons_scrolls_and_plays_no_move(early, site):
    hold_it(early, UPRIGHT)
    early.goto(site + "three/")
    run(early)
    shows(early, "X to move")
    start, top = centre(button(early, "5")), early.evaluate("scrollY")
    list(touch(early, *([start | {"y": start["y"] - step}] for step in range(0, 90, 30)), []))
    early.wait_for_function(f"scrollY > {top}")
    early.keyboard.press("1")
    shows(early, "O to move")
    assert " 5 " in early.locator("#screen-text").text_content()


def test_an_action_games_buttons_are_held_several_at_once_and_slid_between(early, action):
    hold_it(early, SIDEWAYS)
    early.goto(action)
    run(early)
    all_is_in_view(early, ".pad button, .tools button")
    up, right, fire, q, p = (centre(button(early, it)) for it in ("Up", "Right", "Fire", "q", "p"))
    steps = {
        "q190 p191 s191": [up],
        "q190 p191 s190": [up, fire],
        "q191 p190 s190": [right, fire],
        "q191 p191 s191": [],
        "q190 p190 s191": [q, p],
    }
    for keys, _ in zip(steps, touch(early, *steps.values()), strict=True):
        shows(early, keys)
    audit(early)


def test_a_file_that_is_picked_may_sound_at_once(early, site):
    early.goto(site + "play.html")
    with early.expect_file_chooser():
        button(early, "Open a file").tap()
    assert early.evaluate("player.component.speaker.time") is not None


def test_space_scrolls_again_after_a_tool_was_pressed_with_the_picture_out_of_view(early, site):
    hold_it(early, UPRIGHT)
    early.goto(site + "three/")
    run(early)
    early.evaluate(
        "scrollBy(0, document.getElementById('screen').getBoundingClientRect().bottom + 9)"
    )
    early.wait_for_function(OBSERVERS_HAVE_RUN)
    tap_all(early, ["Mute"])
    top = early.evaluate("scrollBy(0, 500), scrollY")
    state_is(early, "paused")
    early.keyboard.press("Space")
    early.wait_for_function(f"scrollY > {top}")


def test_a_gamepad_works_the_pads_keys(early, action):
    early.add_init_script(GAMEPAD)
    early.goto(action)
    run(early)
    early.evaluate("dispatchEvent(new Event('gamepadconnected'))")
    early.evaluate("gamepad.axes = [0.9, 0.2]; gamepad.buttons[0].pressed = true")
    shows(early, "q191 p190 s190")
    early.evaluate("gamepad.axes = [0, 0]; gamepad.buttons[12].pressed = true")
    shows(early, "q190 p191 s190")


def test_the_keyboard_fits_in_full_screen_and_shows_the_legend_of_the_moment(phone, site):
    phone.add_init_script(GAMEPAD)
    hold_it(phone, SIDEWAYS)
    phone.goto(site + "play.html?keyboard")
    run(phone)
    python_is_ready(phone)
    for keys, legend in (([], "P PRINT"), (["P"], "p"), (["SYMBOL SHIFT"], 'P "')):
        tap_all(phone, keys)
        expect(button(phone, "P")).to_have_text(legend, use_inner_text=True)
    tap_all(phone, ["CAPS SHIFT"])
    expect(button(phone, "P")).to_have_text("TAB P", use_inner_text=True)
    assert phone.locator("#key-P .above").bounding_box()["height"] >= 10
    for size in (UPRIGHT, SMALL, SMALL_SIDEWAYS, SIDEWAYS):
        hold_it(phone, size)
        phone.locator("#player").evaluate("(it) => it.scrollIntoView()")
        all_is_in_view(phone, ".keys button, .tools button")
    button(phone, "Full screen").tap()
    phone.wait_for_function("document.fullscreenElement")
    all_is_in_view(phone, ".keys button, .tools button")

    tap_all(phone, ["M", "ENTER"])  # PRINT PI, which leaves the K cursor
    phone.evaluate(
        "(text) => player.component.send('paste_on_screen', { text })",
        '10 PRINT AT 0,0;IN 31;".": GO TO 10',
    )
    phone.evaluate("dispatchEvent(new Event('gamepadconnected'))")
    phone.evaluate("gamepad.axes = [-1, 1]; gamepad.buttons[1].pressed = true")
    shows(phone, "22.")


def test_sound_is_woken_within_the_press(early, site):
    early.add_init_script(WOKEN)
    early.goto(site + "three/embed.html")
    button(early, "Run it here").tap()
    state_is(early, "running")
    assert early.evaluate("woken[0]") == "touchend"
