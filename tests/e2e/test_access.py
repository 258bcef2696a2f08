"""axe finds nothing, and nothing scrolls sideways: on each page, in each state, light and dark."""

import pytest
from playwright.sync_api import expect

from support.access import audit
from support.ahead import NO_PYTHON
from support.learner import button, open_file, python_is_ready, shows, state_is, without_head_start

ON_TOP = """(it) => {
  const { x, y } = it.getBoundingClientRect();
  return document.elementFromPoint(x + 9, y + 9) === it;
}"""


@pytest.mark.parametrize(
    "path",
    [
        "",
        "three/",
        "battle/embed.html",
        "three-board/embed.html?listing",
        "exercises/",
        "exercises/lost-win/",
        "match/",
        "play.html",
        "match/embed.html",
    ],
)
def test_a_page_before_python_has_started(page, site, path):
    page.add_init_script(NO_PYTHON)
    page.goto(site + path)
    audit(page)


def test_an_embed_loading_running_paused_and_failed(page, site):
    held = []
    page.route("**/three.tap", lambda route: held.append(route))
    without_head_start(page)
    page.goto(site + "three/embed.html")
    button(page, "Run it here").click()
    expect(page.get_by_role("progressbar")).to_have_attribute("value", "1")
    state_is(page, "loading")
    audit(page)
    held[0].continue_()
    button(page, "Keyboard").click()
    button(page, "Hint").click()
    audit(page)
    button(page, "Pause").click()
    state_is(page, "paused")
    audit(page)
    open_file(page, b"\x13\0\0", "cut.tap")
    state_is(page, "error")
    audit(page)


def test_a_lesson_with_every_panel_open(page, site):
    page.goto(site + "three/embed.html?listing")
    for name in ("Watch", "Share", "Earlier versions", "Edit"):
        button(page, name).click()
    page.get_by_text("Save and open").click()
    page.locator("#editor").fill('10 LET a$="x": REM y\n20 READ a,b\n30 DATA 1\n30 DATA 2')
    button(page, "Run changes").click()
    shows(page, "E Out of DATA")
    expect(page.locator("#marks")).to_have_text("0 of 5 tries pass.")
    page.get_by_label("Stop at lines").fill("10")
    audit(page)
    page.set_viewport_size({"width": 320, "height": 800})
    page.locator("summary", has_text="Save and open").focus()
    button(page, "Step back").focus()  # from below, so that it could end up behind the player
    assert button(page, "Step back").evaluate(ON_TOP)
    button(page, "Step back").click()
    button(page, "Step back").click()
    page.locator("#editor").fill("10 PRNT")
    button(page, "Run changes").click()
    expect(page.locator("#report")).to_contain_text("Line 10")
    expect(page.locator("#editor")).to_be_focused()  # a pause in typing may have filled the report
    page.keyboard.press("Control+Space")
    expect(page.locator("#suggestion")).to_be_visible()
    audit(page)


def test_the_match_with_each_result(page, site):
    page.goto(site + "match/")
    python_is_ready(page)
    for keys, result in (("14253", "Xs Win!"), ("n51327", "Os Win!"), ("n123546879", "Draw!")):
        page.keyboard.type(keys)
        expect(page.locator("#state")).to_have_text(result)
        audit(page)


def test_a_lesson_can_be_played_and_left_by_keyboard_alone(page, site):
    page.goto(site + "three/embed.html")
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    expect(button(page, "Run it here")).to_be_focused()
    page.keyboard.press("Enter")
    page.keyboard.press("5")
    expect(page.locator("[aria-live=polite]")).to_contain_text("O to move")
    # If Python came in the middle of the next move, it would give the whole position instead.
    expect(page.locator("#board")).to_contain_text("X has 5.")
    page.keyboard.press("Tab")
    expect(button(page, "1")).to_be_focused()
    page.keyboard.press("Space")
    expect(page.locator("[aria-live=polite]")).to_contain_text("O took 1.")
