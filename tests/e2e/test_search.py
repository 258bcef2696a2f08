"""A course's search. None of these starts Python."""

import pytest
from playwright.sync_api import expect

from runhere.cli import main
from support.access import audit
from support.host import serve
from support.learner import button

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'"
)
PAGES = {
    "course.toml": "version = 2",
    "keys.md": "# Keys\nGo on, and subtract.\n## Waiting\n```basic\n10 GO SUB 90\n"
    "20 LET b(9)=CODE INKEY$\n```\n## Tags\nAn `<img src=x>` stays text.",
    "řeči.md": "# Jazyky\n## Česky\nPříliš žluťoučký kůň.\n## Русский\nЁлка и ПЕРЕМЕННАЯ.\n"
    "## 中文\n这个程序使用变\n量保存分数。\n## Deutsch\nDie Straße.",
}


def build(folder, pages):
    (folder / "c").mkdir(exist_ok=True)
    for name, text in pages.items():
        (folder / "c" / name).write_text(text, encoding="utf-8")
    assert main(["site", str(folder / "c"), "-o", str(folder / "site")]) == 0
    return folder / "site"


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    site = build(tmp_path_factory.mktemp("search"), PAGES)
    with serve(site, headers={"Content-Security-Policy": POLICY}) as host:
        yield host


def results(page):
    return page.get_by_role("dialog").get_by_role("link")


def test_it_finds_code_and_any_language_and_marks_the_words_as_written(page, host):
    page.goto(host.url + "keys/")
    button(page, "Search").click()
    for query, heading, marked in [
        ("GO SUB", "Waiting", ["GO SUB"]),
        ("gosub", "Waiting", ["GO SUB"]),
        ("inkey$", "Waiting", ["INKEY$"]),
        ("b(9)", "Waiting", ["b(9)"]),
        ("<img src", "Tags", ["<img src"]),
        ("kun  prilis", "Česky", ["Příliš", "kůň"]),
        ("елка переменная", "Русский", ["Ёлка", "ПЕРЕМЕННАЯ"]),
        ("变量", "中文", ["变量"]),
        ("STRASSE", "Deutsch", ["Straße"]),
    ]:
        page.get_by_role("searchbox").fill(query)
        expect(results(page).locator("mark")).to_have_text(marked)
        expect(results(page)).to_contain_text(heading)
    page.get_by_role("searchbox").fill("[\\")
    expect(page.get_by_role("dialog").get_by_role("status")).to_have_text("Nothing was found.")


def test_it_loads_on_first_use_and_works_from_the_keyboard(page, host):
    host.sent.clear()
    page.goto(host.url + "keys/", wait_until="networkidle")
    assert not [name for name, _ in host.sent if "search" in name or "work" in name]
    page.keyboard.press("Control+k")
    page.keyboard.type("zlut")
    expect(page.get_by_role("dialog").get_by_role("status")).to_have_text("Results: 1")
    audit(page)
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_be_hidden()
    page.keyboard.press("Control+k")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator(":target")).to_have_text("Česky")


def test_it_recovers_from_a_lost_connection_and_never_trusts_a_cached_index(page, tmp_path):
    with serve(build(tmp_path, PAGES), headers={"Cache-Control": "max-age=600"}) as host:
        page.goto(host.url + "keys/", wait_until="networkidle")
        host.is_down = True
        button(page, "Search").click()
        expect(page.get_by_role("dialog")).to_contain_text("could not be loaded")
        host.is_down = False
        page.get_by_role("searchbox").fill("inkey")
        expect(results(page)).to_have_count(1)
        build(tmp_path, {"řeči.md": "# Jazyky\nINKEY$ again."})
        page.goto(host.url)
        button(page, "Search").click()
        page.get_by_role("searchbox").fill("inkey")
        expect(results(page)).to_have_count(2)


def test_enter_waits_for_an_index_that_is_still_on_its_way(page, host):
    page.goto(host.url + "keys/")
    held = []
    page.route("**/*search*", lambda route: held.append(route))
    with page.expect_request("**/*search*"):
        page.keyboard.press("Control+k")
    page.keyboard.type("strasse")
    page.keyboard.press("Enter")
    assert held
    page.unroute("**/*search*")  # which lets the held request go on
    page.wait_for_url("**/*#to-deutsch")
