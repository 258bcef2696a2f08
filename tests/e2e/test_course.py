"""A course as a book. Only one of these starts Python."""

import json
import shutil
from pathlib import Path
from threading import Thread

import pytest
from playwright.sync_api import expect

from runhere.cli import main
from runhere.course.publish import server
from support.access import audit
from support.ahead import NO_PYTHON
from support.host import serve
from support.learner import button, run, shows

STORED = Path(__file__).parents[1] / "stored"
PHONE = {"width": 390, "height": 844}
POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; frame-src 'self'"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    out = tmp_path_factory.mktemp("book")
    assert main(["site", str(STORED / "course-v2"), "-o", str(out)]) == 0
    return out


@pytest.fixture(scope="module")
def book(folder):
    with serve(folder) as host:
        yield host.url


def ticks(page):
    return page.locator("main").get_by_role("img", name="Completed")


def test_a_question_and_the_contents_work_without_scripts(browser, book):
    with browser.new_context(java_script_enabled=False, viewport=PHONE) as context:
        page = context.new_page()
        page.goto(book + "sums/six/")
        answer = page.get_by_alt_text("42")
        expect(answer).to_be_hidden()
        page.get_by_text("Ukázat vysvětlení").click()
        expect(answer).to_be_visible()
        expect(page.locator("#finished")).to_be_hidden()
        page.get_by_text("Contents").click()
        page.get_by_role("banner").get_by_role("link", name="mend").click()
        expect(page).to_have_title("mend")
        expect(button(page, "Search")).to_be_hidden()
        page.set_viewport_size({"width": 1280, "height": 800})
        expect(page.get_by_role("banner").get_by_role("link", name="mend")).to_be_in_viewport()


def test_ticks_are_kept_shared_between_tabs_and_cleared(page, book):
    page.context.add_init_script(NO_PYTHON)
    page.goto(book)
    below = ("runhere:done:1:/other/sums/six/", "runhere:done:1:/sums/six/other/six/")
    others = {"runhere:draft:/a": "work"} | dict.fromkeys(below, "1")
    stored = json.loads((STORED / "done-v1.json").read_text()) | others
    page.evaluate("items => Object.assign(localStorage, items)", stored)
    page.reload()
    expect(page.get_by_text("1 completed")).to_be_visible()
    expect(ticks(page)).to_have_count(0)

    other = page.context.new_page()
    other.goto(book + "welcome/")
    other.get_by_role("link", name="Next").click()
    expect(ticks(page)).to_have_count(1)
    other.go_back()
    other.get_by_label("I have completed this lesson").uncheck()
    expect(ticks(page)).to_have_count(0)

    page.once("dialog", lambda dialog: dialog.accept())
    button(page.locator("main"), "Clear my ticks").click()
    expect(page.get_by_text("1 completed")).to_be_hidden()
    expect(button(page.locator("main"), "Clear my ticks")).to_be_hidden()
    assert page.evaluate("({ ...localStorage })") == others


def test_a_lesson_in_a_section_runs_on_a_clear_screen_and_is_ticked(page, book):
    page.goto(book + "sums/six/")
    run(page)
    shows(page, "L")
    assert "Program" not in page.locator("#screen-text").text_content()
    expect(page.get_by_label("I have completed this lesson")).to_be_checked()


def test_a_share_link_opens_at_the_player(page, book):
    page.add_init_script(NO_PYTHON)
    page.set_viewport_size({"width": 390, "height": 400})
    page.goto(book + "sums/six/" + (STORED / "link-v1.txt").read_text().strip())
    expect(page.locator("#screen")).to_be_in_viewport()


def test_prose_keeps_to_the_policy_and_prints_its_answers(page, folder):
    page.context.add_init_script(NO_PYTHON)
    refusals = []
    page.on("console", lambda said: "Content Security" in said.text and refusals.append(said.text))
    with serve(
        folder, headers={"Content-Security-Policy": POLICY + "; connect-src 'self'"}
    ) as host:
        page.goto(host.url + "welcome/")
        expect(button(page.locator("run-here"), "Run it here")).to_be_visible()
        page.goto(host.url + "sums/six/")
    page.emulate_media(media="print", color_scheme="dark")
    assert page.get_by_alt_text("42").evaluate("picture => picture.checkVisibility()")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(button(page, "Run it here")).to_be_hidden()
    assert not refusals


def test_a_wide_table_wraps_to_fit_the_paper(page, tmp_path):
    (tmp_path / "c").mkdir()
    (tmp_path / "c/course.toml").write_text("version = 2")
    (tmp_path / "c/index.md").write_text(f"| a | b |\n|-|-|\n| {'10' * 150} | last |")
    (tmp_path / "c/one.md").write_text("# One")
    assert main(["site", str(tmp_path / "c"), "-o", str(tmp_path / "site")]) == 0
    with serve(tmp_path / "site") as host:
        page.goto(host.url)
    page.emulate_media(media="print")
    expect(page.get_by_role("cell", name="last")).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize("path", ["welcome/", "sums/"])
def test_prose_and_sections_are_accessible(page, book, path):
    page.context.add_init_script(NO_PYTHON)
    page.goto(book + path)
    page.set_viewport_size(PHONE)
    page.get_by_role("banner").get_by_text("Contents").click()
    audit(page)
    page.set_viewport_size(PHONE)
    page.keyboard.press("Escape")
    expect(page.get_by_role("banner").get_by_role("list").first).to_be_hidden()


def test_only_the_preview_offers_the_iframe(page, book):
    page.context.add_init_script(NO_PYTHON)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(book + "sums/six/")
    expect(page.get_by_role("link", name="six.tap")).to_be_visible()
    expect(page.get_by_text("Put it in your page")).to_be_hidden()
    with server.Server(0) as listening:
        Thread(target=listening.serve_forever, args=[0.01], daemon=True).start()
        server.Watcher(STORED / "course-v2", listening).rebuild()
        page.goto(f"http://{server.HOST}:{listening.port}/sums/six/")
        page.get_by_text("Put it in your page").click()
        button(page, "Copy the iframe").click()
        expect(button(page, "Copy the iframe").locator("+ [role=status]")).to_have_text("Copied.")
        assert "/sums/six/embed.html" in page.evaluate("navigator.clipboard.readText()")
        listening.shutdown()


def test_a_served_page_shows_a_failed_build_and_reloads_once_it_is_mended(page, tmp_path):
    prose = Path(shutil.copytree(STORED / "course-v2", tmp_path / "c"), "welcome.md")
    with server.Server(0) as listening:
        Thread(target=listening.serve_forever, args=[0.01], daemon=True).start()
        watcher = server.Watcher(prose.parent, listening)
        watcher.rebuild()
        page.goto(f"http://{server.HOST}:{listening.port}/welcome/")
        prose.write_text("# Mended\n::: <b>\n:::")
        watcher.rebuild()
        expect(page.get_by_role("alert", name="The build failed")).to_contain_text(
            'welcome.md:2:5: no block is called "<b>"'
        )
        prose.write_text("# Mended")
        watcher.rebuild()
        expect(page).to_have_title("Mended")
        expect(page.get_by_role("alert", name="The build failed")).to_be_hidden()
        listening.shutdown()
