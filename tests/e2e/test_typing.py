from itertools import count

import pytest
from playwright.sync_api import expect

from support.learner import button, open_file, paste, shows

ECHO = '20 INPUT LINE a$: PRINT "<";a$;">": GO TO 20'
INKEY = """20 IF INKEY$<>"" THEN GO TO 20
30 LET k$=INKEY$: IF k$="" THEN GO TO 30
40 PRINT k$;: GO TO 20"""
# Wait for the ROM's "new key" flag, take the key from LAST_K, and print it.
MACHINE_CODE = """20 FOR a=32768 TO 32783: READ b: POKE a,b: NEXT a: RANDOMIZE USR 32768
30 DATA 253,203,1,110,40,250,253,203,1,174,58,8,92,215,24,240"""
# The half-rows Q-T and P-Y, and the joystick
PORTS = '20 PRINT AT 1,0;"q";IN 64510;" p";IN 57342;" j";IN 31;" ": GO TO 20'

numbers = count()


@pytest.fixture(scope="module")
def player(kept_page, site):
    kept_page.goto(site + "play.html?keyboard")
    return kept_page


@pytest.fixture
def start(player):
    def with_listing(listing):
        title = f"test {next(numbers)}."
        open_file(player, f'10 CLS: PRINT "{title}"\n{listing}')
        shows(player, title)
        return player

    return with_listing


def key_event(page, kind, **details):
    """For keyboards that Playwright, whose layout is American, does not have."""
    page.locator("#screen").dispatch_event(kind, details)


@pytest.mark.parametrize("listing", [ECHO, INKEY, MACHINE_CODE], ids=["INPUT", "INKEY$", "code"])
def test_text_typed_with_no_pause_and_pasted_text_arrive_whole(start, listing):
    page = start(listing)
    page.keyboard.type("hello 11")
    paste(page, ", Good=good?\n")
    shows(page, "hello 11, Good=good?")


def test_extended_mode_characters_arrive_typed_and_pasted(start):
    page = start(ECHO)
    page.keyboard.type("[]{}~|\\")
    paste(page, "[]{}~|\\£©\n")
    shows(page, "<[]{}~|\\[]{}~|\\£©>")


def test_a_foreign_layout_gives_the_character_on_the_key(start):
    page = start(ECHO)
    for details in (
        {"key": "a", "code": "KeyQ"},
        {"key": "1", "code": "Digit1", "shiftKey": True},
        {"key": "@", "code": "Digit0", "ctrlKey": True, "altKey": True, "modifierAltGraph": True},
    ):
        key_event(page, "keydown", **details)
        key_event(page, "keyup", **details)
    page.keyboard.press("Enter")
    shows(page, "<a1@>")


def test_backspace_arrows_and_escape_do_what_they_say(start):
    page = start(ECHO)
    page.keyboard.type("acx")
    for key in ("Backspace", "ArrowLeft", "b", "ArrowRight", "d", "Enter"):
        page.keyboard.press(key)
    shows(page, "<abcd>")
    start("20 GO TO 20").keyboard.press("Escape")
    shows(page, "L BREAK into program")


def test_a_clicked_control_does_not_take_the_next_enter(start):
    page = start(ECHO)
    for control in (button(page, "Mute"), page.get_by_label("Arrows are a joystick")):
        control.dblclick()
        expect(page.locator("#screen")).to_be_focused()
    page.keyboard.type("Bob\n")
    shows(page, "<Bob>")


def test_nor_does_one_that_was_used_from_the_keyboard(start):
    page = start(ECHO)
    button(page, "Reset").press("Enter")
    expect(page.locator("#screen")).to_be_focused()
    page.keyboard.type("Ann\n")
    button(page, "Mute").focus()
    page.keyboard.type("Eve\n")
    shows(page, "<Eve>")
    shows(page, "<Ann>")


def test_overlapping_arrows_type_no_digits(start):
    page = start(ECHO)
    page.keyboard.type("ab")
    page.keyboard.down("ArrowLeft")
    page.keyboard.down("ArrowRight")
    page.keyboard.up("ArrowLeft")
    page.wait_for_timeout(300)
    page.keyboard.up("ArrowRight")
    page.keyboard.press("Enter")
    shows(page, "<ab>")


def test_shortcuts_and_tab_are_left_to_the_browser(start):
    page = start(ECHO)
    page.evaluate(
        "taken = []; addEventListener('keydown', e => e.defaultPrevented && taken.push(e.key))"
    )
    for key in ("Control+b", "Alt+x", "F2", "y", "Space", "Enter", "Tab"):
        page.keyboard.press(key)
    shows(page, "<y >")
    assert page.evaluate("taken") == ["y", " ", "Enter"]
    expect(page.locator("#screen")).not_to_be_focused()


def test_held_keys_are_held_as_a_chord_until_the_focus_is_lost(start):
    page = start(PORTS)
    page.keyboard.down("q")
    page.keyboard.down("p")
    shows(page, "q190 p190")
    page.wait_for_timeout(300)
    assert "q190 p190" in page.locator("#screen-text").text_content()
    page.evaluate("dispatchEvent(new Event('blur'))")
    shows(page, "q191 p191")
    page.keyboard.up("q")
    page.keyboard.up("p")


def test_no_key_sticks_when_shift_comes_up_first(start):
    page = start(PORTS)
    key_event(page, "keydown", key='"', code="Quote", shiftKey=True)
    shows(page, "p190")
    key_event(page, "keyup", key="Shift", code="ShiftLeft")
    key_event(page, "keyup", key="'", code="Quote")
    shows(page, "p191")


def test_the_switches_give_the_authentic_layout_and_a_joystick(start):
    page = start(ECHO)
    page.get_by_label("Authentic layout").check()
    page.locator("#screen").click()
    for key in ("ShiftRight+KeyK", "ShiftLeft+KeyK", "Enter"):
        page.keyboard.press(key)
    shows(page, "<+K>")
    page.get_by_label("Authentic layout").uncheck()
    start(PORTS).get_by_label("Arrows are a joystick").check()
    page.keyboard.down("ArrowUp")
    page.keyboard.down("ArrowLeft")
    shows(page, "j10")
    page.keyboard.up("ArrowUp")
    page.keyboard.up("ArrowLeft")
    page.get_by_label("Arrows are a joystick").uncheck()


def test_the_forty_keys_have_their_legends_and_take_two_fingers_at_once(start):
    page = start(PORTS)
    expect(page.locator("#keyboard button")).to_have_count(40)
    expect(button(page, "P")).to_have_text('TABP"PRINT©')
    boxes = [button(page, name).bounding_box() for name in "QP"]
    points = [{"x": box["x"] + 9, "y": box["y"] + 9, "id": n} for n, box in enumerate(boxes)]
    touch = page.context.new_cdp_session(page)
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": points})
    shows(page, "q190 p190")
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    shows(page, "q191 p191")
    start(ECHO)
    for name in ("SYMBOL SHIFT", "K", "K", "ENTER"):
        button(page, name).tap()
    shows(page, "<+k>")
