"""The sidebar, and the player that stays beside the prose."""

import pytest
from playwright.sync_api import expect

from runhere.cli import main
from support.ahead import NO_PYTHON
from support.host import serve
from support.learner import button

FILLER = "A paragraph that takes up room.\n\n" * 40
LONG = f"# Long\n```basic run\n10 GO TO 10\n```\n## First\n{FILLER}## Second\n{FILLER}"


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    folder, out = tmp_path_factory.mktemp("columns"), tmp_path_factory.mktemp("columns-site")
    files = {f"{number}.md": "" for number in range(40)}
    files |= {"course.toml": "version = 2", "38.md": LONG, "38.bas": "10 PRINT 1"}
    for name, text in files.items():
        (folder / name).write_text(text)
    assert main(["site", str(folder), "-o", str(out)]) == 0
    with serve(out) as host:
        yield host.url


def scroll_to(page, heading):
    page.get_by_role("heading", name=heading).evaluate("heading => heading.scrollIntoView()")


def is_beside_the_prose(page, player):
    prose, box = page.locator(".prose").first.bounding_box(), player.bounding_box()
    return prose["x"] + prose["width"] < box["x"]


def test_the_contents_show_the_current_lesson_and_mark_the_heading_in_view(page, book):
    page.add_init_script(NO_PYTHON)
    page.goto(book + "38/")
    contents = page.locator("#course-contents")
    expect(contents.locator("[aria-current=page]")).to_be_in_viewport(ratio=1)
    expect(button(contents, "Save my work")).to_be_in_viewport(ratio=1)
    for heading in ("Second", "First"):
        scroll_to(page, heading)
        expect(contents.locator("[aria-current=location]")).to_have_text(heading)
    page.set_viewport_size({"width": 390, "height": 600})
    page.goto(book + "39/")
    button(page, "Contents").click()
    expect(contents.locator("[aria-current=page]")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("width", [900, 1280, 1920])
def test_the_page_s_player_stays_beside_the_prose(page, book, width):
    page.add_init_script(NO_PYTHON)
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(book + "38/")
    scroll_to(page, "Second")
    player = page.locator("main > .desk > #player")
    expect(player).to_be_in_viewport(ratio=0.99)
    assert is_beside_the_prose(page, player)


def test_the_element_that_was_last_run_takes_that_place_until_it_is_closed(page, book):
    page.add_init_script(NO_PYTHON)
    page.goto(book + "38/")
    element, own = page.locator("run-here"), page.locator("main > .desk > #player")
    button(element, "Run it here").click()
    expect(element).to_have_attribute("data-state", "running")
    height = page.evaluate("document.body.scrollHeight")
    scroll_to(page, "Second")
    expect(element.locator("#player")).to_be_in_viewport(ratio=0.99)
    expect(own).to_be_hidden()
    assert is_beside_the_prose(page, element.locator("#player"))
    assert page.evaluate("document.body.scrollHeight") == height
    page.locator(".undock").click()
    expect(element.locator("#player")).not_to_be_in_viewport()
    expect(own).to_be_in_viewport()
