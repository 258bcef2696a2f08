"""The lesson's own exercises, done as a learner would do them."""

import re

from playwright.sync_api import expect

from runhere import Spectrum
from support.learner import HURRY, button, edit, open_file, paste, run, shows, state_is

MARKUP = "<img src=x onerror=alert(1)>"


def run_without_line(page, number):
    editor = edit(page)
    editor.fill(re.sub(rf"(?m)^{number} .*\n", "", editor.input_value()))
    page.keyboard.press("Control+Enter")
    expect(page.locator("#screen")).to_be_focused()


def variable(page, name):
    return page.get_by_role("row").filter(has=page.get_by_role("rowheader", name=name, exact=True))


def test_pasting_the_added_lines_into_the_step_before_makes_a_game_that_is_won(page, site):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(site + "three/")
    button(page, "Copy these lines").click()
    page.get_by_role("main").get_by_role(
        "link", name="A board that takes moves", exact=True
    ).click()
    editor = edit(page)
    page.keyboard.press("ControlOrMeta+V")
    expect(editor).to_have_value(re.compile(r"\n40 DIM.*\n50 LET free=9\n60 REM"))
    page.keyboard.press("Control+Enter")
    expect(page.locator("#screen")).to_be_focused()
    page.keyboard.type("14253")
    shows(page, "X WINS")
    expect(page.locator("#marks")).to_have_text("3 of 3 tries pass.")
    page.reload()
    expect(edit(page)).to_have_value(re.compile("1140 RESTORE"))


def test_without_restore_the_error_is_explained_and_a_step_back_shows_why(page, site):
    page.goto(site + "three/")
    run_without_line(page, 1140)
    page.keyboard.type("14")
    report = page.locator("#report")
    expect(report).to_contain_text("E Out of DATA, 1150:2")
    expect(report).to_contain_text("READ has run past the last DATA item. Use RESTORE")
    expect(report.locator("mark")).to_contain_text("READ e,f,g")
    button(page, "Watch").click()
    button(page, "Step back").click()
    expect(page.locator("span[data-running]")).to_have_text("READ e,f,g")
    expect(page.locator("#layer [data-running]", has_text="1150")).to_be_in_viewport()
    expect(page.get_by_text("none is left")).to_be_in_viewport()
    expect(page.locator("#line-1430 + #data-end")).to_be_visible()
    expect(page.locator("#returns")).to_have_text("240:2")
    page.get_by_label("Rewind").press("Home")
    expect(page.locator("span[data-next]")).to_have_text("1")


def test_without_the_empty_test_a_win_is_lost_and_the_change_can_be_shared(page, site, new_context):
    page.goto(site + "three/")
    run_without_line(page, 1170)
    expect(page.locator("#try-0")).to_contain_text("Fail")
    page.keyboard.type("1425")
    expect(page.locator("#board")).to_contain_text("O has 4 and 5")
    button(page, "Watch").click()
    page.get_by_label("Stop at lines").fill("1210")
    button(page, "3").click()
    state_is(page, "paused")
    expect(variable(page, "winner").locator("td")).to_contain_text("1")
    button(page, "Resume").click()
    expect(variable(page, "e").locator("td")).to_contain_text("7")
    button(page, "Step back").click()
    expect(variable(page, "winner").locator("mark")).to_have_text("1")
    button(page, "Step").click()
    expect(variable(page, "winner").locator("mark")).to_have_text("0")
    page.locator("#line-1210 .n").click()
    button(page, "Resume").click()
    shows(page, "O to move")

    button(page, "Share").click()
    expect(page.locator("#share-link")).to_have_value(re.compile("#listing=1"))
    friend = new_context().new_page()
    friend.add_init_script(HURRY)
    friend.goto(page.locator("#share-link").input_value())
    run(friend)
    friend.keyboard.type("14253")
    expect(friend.locator("#board")).to_contain_text("X has 1, 2 and 3")
    shows(friend, "O to move")
    expect(friend.locator("#line-1170")).to_have_count(0)


def test_a_share_link_works_in_an_iframe_and_says_when_it_is_cut_off(page, site, course_page):
    link = site + "three/index.html#listing=1.eNozNFAICPL0C1Ew0zIHABIsAsY"
    page.goto(course_page(f'<iframe src="{link}" width="660" height="640"></iframe>'))
    frame = page.frames[1]
    expect(frame.locator("header")).to_be_hidden()
    run(frame)
    shows(frame, "42")
    frame.evaluate("location.hash = location.hash.slice(0, -5)")
    expect(frame.locator("#notice")).to_contain_text("cut off")


def test_every_feature_and_error_of_the_ide_runs_on_the_cut_library(page, site, tmp_path):
    page.goto(site + "three/")
    button(page, "X takes the top row").click()
    shows(page, "X WINS")
    page.get_by_text("Save and open").click()
    for name in ("Download .bas", "Download .tap", "Save the machine's state"):
        with page.expect_download() as download:
            button(page, name).click()
        saved = tmp_path / download.value.suggested_filename
        download.value.save_as(saved)
        assert "THREE IN A ROW" in Spectrum.open(saved).screen.text

    editor = edit(page)
    editor.fill(f'10 LET a$="{MARKUP}": PRINT AT 1;2')
    page.keyboard.press("Control+Enter")
    expect(page.locator("#report mark")).to_have_text(";")
    assert editor.evaluate(
        "e => [e.value[e.selectionStart], e.selectionEnd - e.selectionStart]"
    ) == [";", 0]
    paste(page, f'10 LET a$="{MARKUP}": REM {MARKUP}\n')
    button(page, "Run changes").click()
    button(page, "Watch").click()
    expect(variable(page, "a$")).to_contain_text(MARKUP)
    expect(page.locator("#listing")).to_contain_text(f"REM {MARKUP}")
    expect(page.locator("#ide img")).to_have_count(0)
    button(page, "Back to the lesson's program").click()
    shows(page, "X to move")
    button(page, "Undo").click()
    expect(editor).to_have_value(re.compile("onerror"))

    open_file(page, saved.read_bytes(), saved.name)
    shows(page, "X WINS")
