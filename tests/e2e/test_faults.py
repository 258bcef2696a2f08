"""No endless spinner: whatever goes wrong is told in plain words, with a way on."""

import shutil

import pytest
from playwright.sync_api import expect

from support.access import audit
from support.host import serve
from support.learner import (
    COUNT_WORKERS,
    button,
    python_has_failed_unseen,
    run,
    shows,
    state_is,
    without_head_start,
)

SILENT_PYTHON = """
window.workers = [];
Worker = class {
  events = [];
  ended = false;
  constructor() { workers.push(this) }
  postMessage({ event }) { this.events.push(JSON.parse(event).type) }
  terminate() { this.ended = true }
}"""


@pytest.fixture(autouse=True)
def python_alone(page):
    """test_head_start.py has what happens where a program is playing meanwhile."""
    without_head_start(page)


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


def test_a_damaged_tape_names_its_block_and_retry_gets_past_all_that_is_cached(page, own_site):
    own_site.headers["Cache-Control"] = "max-age=31536000, immutable"
    tape, *runtime = (
        next(own_site.folder.glob(f"[ar]*/*/{name}"))
        for name in ("three.tap", "worker.js", "pyodide.asm.js", "wheel.bin")
    )
    whole = {file: file.read_bytes() for file in (tape, *runtime)}
    tape.write_bytes(whole[tape][:100] + b"?" + whole[tape][101:])
    for file in runtime:
        file.write_bytes(whole[file][:999])
    fails_with(page, own_site.url + "three/embed.html", "worker.js")
    addresses = [f"/{file.relative_to(own_site.folder).as_posix()}" for file in whole]
    page.evaluate("all => Promise.all(all.map(async (it) => (await fetch(it)).blob()))", addresses)
    for file in runtime:
        file.write_bytes(whole[file])
    button(page, "Retry").click()
    expect(page.get_by_role("alert")).to_contain_text("bad checksum")
    expect(page.get_by_role("alert")).to_contain_text("block 2")
    tape.unlink()
    button(page, "Retry").click()
    expect(page.get_by_role("alert")).to_contain_text("three.tap could not be fetched")
    expect(button(page, "Reload the page")).to_be_hidden()
    tape.write_bytes(whole[tape])
    button(page, "Retry").click()
    shows(page, "X to move")
    assert sum(name.endswith("engine.bin") for name, _ in own_site.sent) == 1
    cached = page.evaluate("async (it) => (await fetch(it)).text()", addresses[1])
    assert cached == whole[runtime[0]].decode()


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


def test_a_slow_start_is_told_of_and_may_still_finish(page, site):
    held = []
    page.clock.install()
    page.route("**/three.tap", lambda route: held.append(route))
    page.goto(site + "three/embed.html")
    button(page, "Run it here").click()
    page.wait_for_function("document.getElementById('progress').value === 1")
    for _ in range(3):
        page.clock.fast_forward(21_000)
    state_is(page, "loading")
    held[0].continue_()
    shows(page, "X to move")
    expect(page.get_by_text("This is slow")).to_be_hidden()


def test_a_silent_python_is_ended_only_by_retry(page, site):
    page.clock.install()
    page.add_init_script(SILENT_PYTHON)
    page.goto(site + "three/embed.html?preload")
    page.wait_for_function("workers.length")
    page.clock.fast_forward(21_000)
    slow = page.get_by_text("This is slow: nothing has happened for 20 seconds")
    expect(slow).to_be_hidden()
    button(page, "Run it here").click()
    expect(slow).to_be_visible()
    state_is(page, "loading")
    audit(page)
    assert page.evaluate("workers.map((it) => it.ended)") == [False]
    button(page, "Retry").click()
    expect(slow).to_be_hidden()
    state_is(page, "loading")
    assert page.evaluate("workers.map((it) => it.ended)") == [True, False]


@pytest.mark.parametrize("pressed", ["#run", "#screen", None])
def test_a_press_waits_for_a_late_script(page, own_site, pressed):
    held = []
    own_site.headers["Content-Security-Policy"] = "default-src 'self' 'unsafe-eval'"
    page.add_init_script(SILENT_PYTHON)
    page.route("**/*-page.js", lambda route: held.append(route))
    page.goto(own_site.url + "three/embed.html", wait_until="commit")
    late = page.get_by_text("script has not arrived")
    expect(button(page, "Run it here")).to_be_visible()
    if pressed:
        page.locator(pressed).dblclick()
        expect(page.get_by_text("Starting…")).to_be_visible()
    page.evaluate("document.getAnimations().forEach((it) => it.finish())")
    expect(late).to_be_visible()
    held[0].continue_()
    expect(late).to_have_count(0)
    state_is(page, "loading" if pressed else "ready")
    if pressed:
        page.wait_for_function("workers[0].events.includes('run')")
        expect(page.locator("#screen")).to_be_focused()


def test_a_page_opened_as_a_file_says_what_to_do(page, site_folder):
    fails_with(page, (site_folder / "three/index.html").as_uri(), "runhere serve")


def test_a_failed_warm_up_is_not_repeated_and_is_told_of_at_the_first_press(page, own_site):
    next(own_site.folder.glob("runtime/*/worker.js")).unlink()
    page.add_init_script(COUNT_WORKERS)
    page.goto(own_site.url + "three/")
    page.locator("#player").scroll_into_view_if_needed()
    python_has_failed_unseen(page)
    for name in ("Edit", "Watch", "Share"):
        button(page, name).hover()
    state_is(page, "ready")
    assert sum(name.endswith("worker.js") for name, _ in own_site.sent) == 1
    button(page, "Edit").click()
    expect(page.get_by_role("alert")).to_contain_text("worker.js")


def test_an_old_browser_is_told_so(page, site):
    page.add_init_script("delete window.WebAssembly")
    fails_with(page, site + "three/", "too old")


def test_a_browser_that_cannot_parse_the_script_is_told_that_it_is_too_old(browser, site):
    with browser.new_context(service_workers="block") as context:
        context.route("**/*-page.js", lambda route: route.fulfill(body="class { @ }"))
        old = context.new_page()
        old.goto(site + "three/embed.html")
        button(old, "Run it here").click()
        expect(old.get_by_role("alert")).to_contain_text("too old")


def test_a_crash_in_python_is_shown_and_the_editors_text_outlives_it(page, site):
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw Error() } })"
    )
    page.goto(site + "three/")
    run(page)
    button(page, "Edit").click()
    page.locator("#editor").fill('10 PRINT "mine"')
    page.evaluate("player.component.send('play_try', { number: 'no such try' })")
    expect(page.get_by_role("alert")).to_contain_text("ValueError")
    button(page, "Retry").click()
    shows(page, "mine")
