"""The editor and Watch, where only a browser can tell: layout, the caret, and who gets the keys."""

import pytest
from playwright.sync_api import expect

from support.learner import button, edit, open_file, paste, shows, state_is

AWKWARD = (
    '10 PRINT "a long line, with spaces   and-hyphens, that has to be wrapped";TAB 3;"£▛Ⓐ😀"\n\n'
    f"20 REM {'x' * 150}\n30 \tIF a<>b THEN PRINT{' ' * 70}1\n" + "40 DATA " + "12,345," * 30 + "6"
)
HEIGHTS = "['editor', 'layer'].map((id) => document.getElementById(id).scrollHeight)"


@pytest.fixture(scope="module")
def player(kept_page, site):
    kept_page.goto(site + "play.html")
    return kept_page


@pytest.fixture
def start(player, request):
    def with_listing(listing, width=1280):
        player.set_viewport_size({"width": width, "height": 640})
        open_file(player, listing, f"{request.node.name}.bas")
        expect(player.locator("#program-name")).to_contain_text(request.node.name)
        return player

    return with_listing


@pytest.mark.parametrize("width", [320, 391, 1280])
def test_the_layer_wraps_as_the_textarea_does(start, width):
    page = start("10 CLS", width)
    edit(page).fill(AWKWARD + "\n" * 40)
    expect(page.locator("#layer .refused")).to_have_count(1)
    assert page.locator("#layer code").all_text_contents() == AWKWARD.split("\n") + [""] * 40
    own, layer = page.evaluate(HEIGHTS)
    assert own == pytest.approx(layer, abs=2)
    page.locator("#editor").evaluate("editor => (editor.scrollTop = 123)")
    expect(page.locator("#layer")).to_have_js_property("scrollTop", 123)


def test_on_a_phone_the_reason_is_in_view_beside_the_line_that_is_typed(start):
    page = start("".join(f"{n} CLS\n" for n in range(1, 60)), 320)
    edit(page).press("Control+End")
    page.keyboard.type('60 PRINT "Age "+5')
    expect(page.locator("#caret-row .keyword")).to_have_text("PRINT")
    expect(page.locator("#caret-row #reason")).to_contain_text("cannot join the string")
    expect(page.locator("#reason")).to_be_in_viewport(ratio=1)
    expect(page.locator("#caret-row code")).to_be_in_viewport(ratio=1)


def test_typing_goes_on_after_a_paste_a_keyword_and_a_renumber_and_all_can_be_undone(start):
    page = start("1 GO TO 3\n3 STOP\n")
    editor = edit(page)
    paste(page, "2 PRINT 1\n3 CLS\n")
    expect(page.locator("#editor-news")).to_have_text("The paste replaced line 3; added line 2.")
    page.keyboard.type(": pa")
    page.keyboard.press("Control+Space")
    expect(page.locator("#suggestions li")).to_have_count(2)
    page.locator("#suggestions").get_by_text("PAUSE").click()
    expect(editor).to_be_focused()
    page.keyboard.type("0")
    button(page, "Renumber").click()
    renumbered = "10 GO TO 30\n20 PRINT 1\n30 CLS: PAUSE 0\n"
    expect(editor).to_have_value(renumbered)
    expect(editor).to_be_focused()
    for _ in range(9):
        page.keyboard.press("Control+z")
    expect(editor).to_have_value("1 GO TO 3\n3 STOP\n")
    for keys in ("Control+y", "Control+Shift+Z") * 5:
        page.keyboard.press(keys)
    expect(editor).to_have_value(renumbered)


def test_keys_pressed_straight_after_a_paste_follow_it(start):
    page = start("10 CLS\n30 STOP\n")
    editor = edit(page)
    paste(page, "20 PRINT 1\n")
    page.keyboard.type("2345")
    expect(editor).to_have_value("10 CLS\n20 PRINT 12345\n30 STOP\n")


def test_a_variable_is_changed_and_keys_play_on_from_the_rewind_slider(start):
    page = start('10 LET n$="old"\n20 INPUT LINE a$: PRINT n$;"-";a$: GO TO 20')
    button(page, "Watch").click()
    page.get_by_label("Stop at lines").fill("20")
    button(page, "Reset").click()
    state_is(page, "paused")
    button(page, "Change n$").click()
    expect(page.get_by_label("Its new value")).to_be_focused()
    page.keyboard.type("new\n")
    expect(page.locator("#variables mark")).to_have_text('"new"')
    page.get_by_label("Stop at lines").fill("")
    button(page, "Resume").click()
    page.wait_for_function("document.getElementById('rewind').min < -50")
    page.get_by_label("Rewind").press("ArrowLeft")
    state_is(page, "paused")
    page.keyboard.type("ok\n")
    shows(page, "new-ok")
