import pytest
from playwright.sync_api import expect

from runhere import Spectrum
from support.chromium import launch_options
from support.learner import (
    YELLOW,
    all_is_in_view,
    button,
    open_file,
    pixel,
    press_at,
    run,
    shows,
    state_is,
)

# A point on the line that joins each triple, clear of the marks and the grid
ON_LINE = {"123": (96, 43), "456": (96, 83), "159": (98, 58)}


def lines_drawn(page):
    return [line for line, point in ON_LINE.items() if pixel(page, *point) == YELLOW]


@pytest.fixture(scope="module")
def home(kept_page, site):
    kept_page.goto(site)
    run(kept_page)
    return kept_page


@pytest.fixture
def three(home):
    button(home, "Reset").click()
    expect(home.locator("#board")).to_contain_text("The board is empty")
    shows(home, "X to move")
    return home


@pytest.mark.parametrize(
    ("keys", "message", "lines"),
    [
        ("14253", "X WINS. Three in a row.", ["123"]),
        ("123546879", "DRAW. No line completed.", []),
        ("142596", "O WINS. Three in a row.", ["456"]),
        ("123456879", "X WINS. Three in a row.", ["159"]),
        ("11", "Taken. Choose an empty square.", []),
    ],
)
def test_keys_with_no_pause_give_the_result_in_text_and_pixels(three, keys, message, lines):
    three.keyboard.type(keys)
    shows(three, message)
    assert lines_drawn(three) == lines
    assert YELLOW in [pixel(three, x, 147) for x in range(16, 24)]


def test_a_taken_square_does_not_pass_the_turn(three):
    three.keyboard.type("112")
    expect(three.locator("#board")).to_contain_text("X has 1. O has 2.")


def test_r_restarts_and_q_quits(three):
    three.keyboard.type("14253")
    shows(three, "X WINS")
    three.keyboard.press("r")
    shows(three, "X to move")
    assert lines_drawn(three) == []
    three.keyboard.press("Shift+Q")
    shows(three, "Three in a Row finished.")
    shows(three, "9 STOP statement")


@pytest.fixture
def phone(three):
    size = three.viewport_size
    three.set_viewport_size({"width": 390, "height": 844})
    yield three
    three.set_viewport_size(size)


def test_after_q_another_game_is_offered_by_the_picture(phone):
    phone.keyboard.type("5q")
    expect(phone.locator("#ending")).to_contain_text("The program has stopped.")
    expect(button(phone, "Continue")).to_be_hidden()
    phone.locator("#player").evaluate("player => player.scrollIntoView()")
    for part in phone.locator("#screen"), button(phone, "Play again"):
        expect(part).to_be_in_viewport(ratio=0.99)
    button(phone, "Play again").tap()
    expect(phone.locator("#screen")).to_be_focused()
    expect(phone.locator("#ending")).to_be_hidden()
    expect(phone.locator("#board")).to_contain_text("The board is empty")


def test_a_whole_game_by_touch_sideways(phone):
    phone.set_viewport_size({"width": 844, "height": 390})
    phone.locator("#player").evaluate("player => player.scrollIntoView()")
    for square in "14253":
        button(phone, square).tap()
    expect(phone.locator("#announcement")).to_contain_text("X WINS")
    all_is_in_view(phone, ".pad button, .tools button")


def test_a_hint_just_after_a_move_stays_and_the_focus_is_not_lost(three):
    three.keyboard.type("142")
    button(three, "Hint").press("Enter")
    expect(three.locator("#board")).to_contain_text("X has 1 and 2. O has 4.")
    expect(three.locator("#hint")).to_have_text("3 blocks X's top row.")
    button(three, "Hint").press("q")
    expect(three.locator("#ending")).to_be_visible()
    expect(three.locator("#screen")).to_be_focused()


def test_a_whole_game_by_ear_with_the_same_mistake_twice(three):
    taken = "Taken. Choose an empty square."
    for key, news in [
        ("1", "X took 1.\nO to move: choose 1-9."),
        ("1", taken),
        ("1", f"{taken}\xa0"),
        ("4", "O took 4.\nX to move: choose 1-9."),
        ("2", "X took 2.\nO to move: choose 1-9."),
        ("5", "O took 5.\nX to move: choose 1-9."),
        ("3", "X took 3.\nX WINS. Three in a row."),
    ]:
        three.keyboard.press(key)
        expect(three.locator("#announcement")).to_have_js_property("textContent", news)


def test_it_plays_by_pointer_and_by_its_buttons_with_a_hint(three):
    press_at(three, 80, 43)
    button(three, "4").tap()
    press_at(three, 128, 43)
    expect(three.locator("#board")).to_contain_text("X has 1 and 2. O has 4.")
    button(three, "Hint").click()
    expect(three.locator("#hint")).to_have_text("3 blocks X's top row.")
    button(three, "5").click()
    button(three, "3").press("Enter")
    shows(three, "X WINS")
    expect(three.locator("[aria-live=polite]")).to_contain_text("X WINS")


def test_the_home_page_has_the_card_a_crisp_canvas_and_the_other_games(three):
    expect(three.locator("#player dl")).to_have_text(
        "Programthree.tap MachineZX Spectrum 48K (PAL)"
    )
    expect(three.locator("canvas")).to_have_css("image-rendering", "pixelated")
    expect(three.get_by_role("main").get_by_role("link", name="Battle")).to_have_attribute(
        "href", "battle/index.html"
    )
    expect(three.get_by_role("main").get_by_role("link", name="The match")).to_be_visible()


def test_pause_mute_and_full_screen_are_buttons_that_work(three):
    button(three, "Pause").click()
    state_is(three, "paused")
    button(three, "Resume").press("Space")
    state_is(three, "running")
    button(three, "Mute").click()
    expect(button(three, "Mute")).to_have_attribute("aria-pressed", "true")
    button(three, "Full screen").click()
    expect(three.locator("#player:fullscreen")).to_be_visible()
    button(three, "Full screen").click()
    expect(three.locator("#player:fullscreen")).to_have_count(0)


def test_the_plain_python_engine_wins_too(browser_type, playwright, site, tapes, tmp_path):
    """In a browser of its own, since this is long enough for optimising Pyodide to pay. The moves
    before the last are made here: tests/machine holds the two engines to agreeing on those."""
    before = Spectrum.open(tapes / "three.tap")
    before.type("1425")
    before.save(tmp_path / "three.szx")
    with browser_type.launch(**launch_options(playwright)) as browser:
        page = browser.new_page()
        page.goto(site + "play.html?engine=python")
        open_file(page, (tmp_path / "three.szx").read_bytes(), "three.szx")
        expect(page.locator("#screen-text")).to_contain_text("X to move", timeout=240_000)
        page.keyboard.type("3")
        expect(page.locator("#screen-text")).to_contain_text("X WINS", timeout=240_000)
        assert lines_drawn(page) == ["123"]
