"""No endless spinner: whatever goes wrong is told in plain words, with a way on."""

import shutil

import pytest
from playwright.sync_api import expect

from support.host import serve
from support.learner import button, run, shows, state_is


def fails_with(page, address, words):
    page.goto(address)
    button(page, "Run it here").click()
    state_is(page, "error")
    expect(page.get_by_role("alert")).to_contain_text(words)
    expect(button(page, "Retry")).to_be_visible()
    expect(page.get_by_role("link", name="Open in a new tab")).to_have_attribute("href", page.url)


@pytest.fixture
def own_site(site_folder, tmp_path):
    """A copy that a test may damage."""
    with serve(shutil.copytree(site_folder, tmp_path / "site")) as host:
        yield host


def test_a_damaged_tape_names_its_block_and_retry_works_once_it_is_mended(page, own_site):
    (tape,) = own_site.folder.glob("assets/*/three.tap")
    whole = tape.read_bytes()
    tape.write_bytes(whole[:100] + b"?" + whole[101:])
    fails_with(page, own_site.url + "three/", "bad checksum")
    expect(page.get_by_role("alert")).to_contain_text("block 2")
    tape.unlink()
    button(page, "Retry").click()
    expect(page.get_by_role("alert")).to_contain_text("three.tap could not be fetched")
    expect(button(page, "Reload the page")).to_be_hidden()
    tape.write_bytes(whole)
    button(page, "Retry").click()
    shows(page, "X to move")


@pytest.mark.parametrize("name", ["worker.js", "pyodide.js", "engine.bin"])
def test_a_missing_file_is_named(page, own_site, name):
    next(own_site.folder.glob(f"runtime/*/{name}")).unlink()
    fails_with(page, own_site.url + "three/", name)


def test_a_cached_page_whose_files_have_gone_offers_to_reload(page, own_site):
    own_site.headers["Cache-Control"] = "max-age=600"
    embed = own_site.folder / "three/embed.html"
    latest = embed.read_bytes()
    embed.write_bytes(latest.replace(b"runtime/", b"runtime/gone"))
    page.goto(own_site.url + "three/embed.html")
    page.goto("about:blank")
    embed.write_bytes(latest)
    page.goto(own_site.url + "three/embed.html")
    button(page, "Run it here").click()
    expect(page.get_by_text("The course has changed")).to_be_visible()
    with page.expect_navigation():
        button(page, "Reload the page").press("Enter")
    assert "runtime/gone" not in page.content()


def test_a_stall_is_noticed(page, site):
    page.clock.install()
    page.route("**/three.tap", lambda route: None)
    page.goto(site + "three/embed.html")
    button(page, "Run it here").click()
    expect(page.locator("#progress")).to_have_attribute("value", "1")
    state_is(page, "loading")
    for _ in range(3):
        page.clock.fast_forward(21_000)
    state_is(page, "error")
    expect(page.get_by_role("alert")).to_contain_text("stalled")


def test_a_page_opened_as_a_file_says_what_to_do(page, site_folder):
    fails_with(page, (site_folder / "three/index.html").as_uri(), "runhere serve")


def test_a_failed_warm_up_is_not_repeated_and_is_told_of_at_the_first_press(page, own_site):
    next(own_site.folder.glob("runtime/*/worker.js")).unlink()
    page.goto(own_site.url + "three/")
    page.locator("#player").scroll_into_view_if_needed()
    page.wait_for_function("failed")
    for name in ("Edit", "Watch", "Share"):
        button(page, name).hover()
    state_is(page, "ready")
    assert sum(name.endswith("worker.js") for name, _ in own_site.sent) == 1
    button(page, "Edit").click()
    expect(page.get_by_role("alert")).to_contain_text("worker.js")


def test_an_old_browser_is_told_so(page, site):
    page.add_init_script("delete window.WebAssembly")
    fails_with(page, site + "three/", "too old")


def test_a_crash_in_python_is_shown_and_the_editors_text_outlives_it(page, site):
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw Error() } })"
    )
    page.goto(site + "three/")
    run(page)
    button(page, "Edit").click()
    page.locator("#editor").fill('10 PRINT "mine"')
    page.evaluate("send('play_try', { number: 'no such try' })")
    expect(page.get_by_role("alert")).to_contain_text("ValueError")
    button(page, "Retry").click()
    shows(page, "mine")
