"""What a learner meets just off the main path: before Python has come, and when a file will not."""

import pytest
from playwright.sync_api import expect

from runhere.runtime import WEB
from support.host import serve
from support.learner import button, edit, open_file, paste, python_is_ready, run, shows, state_is


@pytest.fixture
def slow(page):
    """The page's Python does not come until `slow.arrive()`."""
    held = []
    page.context.route("**/worker.js", lambda route: held.append(route))

    def arrive():
        while not held:
            page.wait_for_timeout(20)
        held.pop().continue_()
        python_is_ready(page)

    page.arrive = arrive
    return page


def is_ticked(page, folder):
    return page.evaluate("folder => `runhere:done:1:/${folder}/` in localStorage", folder)


def rows_of(page, buttons):
    """How many of them stand in each row."""
    tops = [each.bounding_box()["y"] for each in page.locator(buttons).all()]
    return [tops.count(top) for top in sorted(set(tops))]


@pytest.mark.parametrize("path", ["three/", ""])
def test_before_python_a_game_speaks_ends_starts_again_and_is_ticked(slow, site, path):
    slow.goto(site + path)
    slow.locator("#screen").press("Enter")
    said = slow.locator("#announcement")
    expect(said).to_contain_text("X to move")
    slow.keyboard.press("5")
    expect(said).to_have_text("X took 5.\nO to move: choose 1-9.")
    slow.keyboard.press("q")
    expect(slow.locator("#ending")).to_contain_text("The program has stopped.")
    button(slow, "Play again").click()
    shows(slow, "X to move")
    expect(slow.locator("#ending")).to_be_hidden()
    expect(slow.locator("#screen")).to_be_focused()
    assert is_ticked(slow, "three")


def test_what_waits_for_python_leaves_the_game_playing_and_the_reader_in_place(slow, site):
    slow.goto(site + "three/")
    run(slow)
    slow.locator(".tries button").first.click()
    expect(slow.locator(".tries button + progress")).to_be_visible()
    slow.locator(".pad button", has_text="5").click()
    shows(slow, "O to move")
    button(slow, "Reset").click()
    shows(slow, "X to move")
    button(slow, "Edit").click()
    slow.keyboard.type("5 REM mine\n")
    button(slow, "Share").click()
    slow.evaluate("scrollTo(0, 0)")
    slow.arrive()
    expect(slow.locator("#sharing")).to_be_visible()
    expect(slow.locator("#layer")).to_contain_text("5 REM mine")
    expect(slow.locator("progress.beside")).to_have_count(0)
    assert slow.evaluate("scrollY") == 0
    assert slow.locator("#editor").input_value().startswith("5 REM mine\n10 REM")


def test_the_match_says_that_it_is_loading_and_takes_no_presses_meanwhile(slow, site):
    slow.goto(site + "match/")
    expect(slow.get_by_text("Starting…")).to_be_in_viewport()
    slow.locator("#square-1").click(force=True)
    slow.keyboard.press("2")
    slow.arrive()
    slow.locator("#square-3").click()
    expect(slow.locator("#fields")).to_have_text("12X456789")
    button(slow, "Next game").click()


def test_a_src_is_named_and_does_not_hold_up_a_chosen_file_and_a_listing_takes_a_paste(page, site):
    page.context.route(site + "games/hangs.tap", lambda _: None)
    with page.expect_request(site + "games/hangs.tap"):
        page.goto(site + "play.html?src=games/hangs.tap")
    expect(page.locator("#program-name")).to_have_text("hangs.tap")
    assert "hangs.tap" in page.locator("#listing").get_attribute("data-when-empty")
    button(page, "Run it here").click()
    open_file(page, "10 PRINT 6*7\n30 PRINT x")
    shows(page, "42")
    button(page, "Edit").click()
    expect(page.locator("#caret-row.refused")).to_contain_text("Variable not found")
    button(page, "Done").click()
    expect(button(page, "Edit")).to_be_focused()
    page.locator("#listing").focus()
    paste(page, "20 LET x=1\n25 CLS\n")
    expect(page.locator("#editor")).to_have_value("10 PRINT 6*7\n20 LET x=1\n25 CLS\n30 PRINT x")


def test_a_host_that_refuses_to_share_a_file_is_named(page, site, tmp_path):
    (tmp_path / "a.bas").write_text("10 PRINT 1")
    with serve(tmp_path) as other:
        page.goto(f"{site}play.html?src={other.url}a.bas")
        button(page, "Run it here").click()
        state_is(page, "error")
    expect(page.locator("#fault")).to_contain_text("does not let other sites read it")


def test_a_page_that_a_cache_has_kept_finds_the_new_one(page, site, site_folder):
    stale = (site_folder / "three/index.html").read_text().replace('/three.tap"', '/gone.tap"')
    stale = stale.replace("-machine.bin", "-gone.bin")
    page.route(site + "three/", lambda route: route.fulfill(body=stale, content_type="text/html"))
    page.goto(site + "three/")
    button(page, "Run it here").click()
    expect(page.locator("#course-changed")).to_be_visible()
    expect(page.locator("#fault")).to_be_hidden()
    with page.expect_navigation():
        button(page, "Reload the page").click()
    run(page)
    shows(page, "X to move")


def test_a_phone_has_even_rows_of_buttons_and_lessons_are_numbered_through(slow, site):
    slow.set_viewport_size({"width": 390, "height": 844})
    slow.goto(site + "three/")
    run(slow)
    assert rows_of(slow, ".pad button") == [6, 5]
    slow.set_viewport_size({"width": 844, "height": 390})
    assert rows_of(slow, ".tools button:visible") == [4, 3]
    slow.goto(site + "play.html")
    for width in 1280, 390:
        slow.set_viewport_size({"width": width, "height": 844})
        assert rows_of(slow, ".bar [data-do^=pick]") == [2]
    slow.goto(site + "exercises/out-of-data/")
    expect(slow.locator(".trail")).to_contain_text("of 9")


def test_an_embed_in_a_frame_shows_the_previews_errors(page, tmp_path):
    (tmp_path / "news.json").write_text('{"stamp": "1", "error": "a.toml:3: it is not valid"}')
    (tmp_path / "live.js").write_text((WEB / "course/live.js").read_text())
    script = '<script defer src="live.js" data-status="news.json" data-stamp="1"></script>'
    (tmp_path / "embed.html").write_text(script)
    (tmp_path / "index.html").write_text('<iframe src="embed.html"></iframe>')
    with serve(tmp_path) as host:
        page.goto(host.url)
        expect(page.frame_locator("iframe").get_by_role("alert")).to_contain_text("not valid")


def test_an_embed_that_shows_its_listing_has_it_before_python(slow, site):
    slow.goto(site + "battle/embed.html?listing")
    expect(slow.locator("#line-10")).to_be_visible()


def test_an_ended_state_plays_again_takes_pastes_and_its_changes_are_pointed_out(page, site):
    page.goto(site + "play.html")
    open_file(page, "10 POKE 40000,PEEK 40000+1\n20 GO TO 30\n30 PRINT PEEK 40000*111")
    shows(page, "111")
    page.get_by_text("Save and open").click()
    with page.expect_download() as saved:
        page.locator("#download-state").click()
    open_file(page, saved.value.path().read_bytes(), "ended.szx")
    expect(page.locator("#program-name")).to_have_text("ended.szx")
    button(page, "Play again").click()
    shows(page, "222")

    editor = edit(page)
    text = editor.input_value()
    at = text.index("TO 30") + len("TO ")
    editor.evaluate("(editor, at) => editor.setSelectionRange(at, at + 2)", at)
    paste(page, "10\n")
    expect(editor).to_have_value(text.replace("TO 30", "TO 10\n"))
    expect(page.locator("#state-note")).to_be_visible()

    page.reload()
    page.locator("#screen").hover()
    expect(page.locator("#versions-note")).to_be_visible()
    button(page, "Earlier versions").click()
    expect(page.locator("#versions")).to_contain_text("ended.szx")
