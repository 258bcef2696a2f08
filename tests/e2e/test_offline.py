"""A course that has been opened is kept by the browser. Only one of these starts Python."""

from threading import Event

import pytest
from playwright.sync_api import expect

from runhere.cli import main
from runhere.course.publish.output import written_in
from runhere.course.reading.names import SERVICE_WORKER
from support.chromium import NO_RESTING_MOUSE
from support.host import serve
from support.learner import HURRY, run, shows

NO_PAUSE = "{ const later = setTimeout; window.setTimeout = (call) => later(call) }"
KEPT = """async () => {
  const keys = await (await caches.open(`runhere:1:${new URL("/my/course/", location)}`)).keys();
  return keys.map(({ url }) => decodeURIComponent(new URL(url).pathname));
}"""


@pytest.fixture
def publish(tmp_path):
    """Builds a course whose program prints a word, and gives the paths of its files."""
    lessons, out = tmp_path / "lessons", tmp_path / "www/my/course"
    lessons.mkdir()

    def build(word):
        (lessons / "course.toml").write_text("version = 2")
        (lessons / "read.md").write_text("# Only words")
        (lessons / "é & b.bas").write_text(f'10 PRINT "{word}";6*7')
        assert main(["site", str(lessons), "-o", str(out)]) == 0
        files = written_in(out) - {out / SERVICE_WORKER}
        return sorted(f"/my/course/{file.relative_to(out).as_posix()}" for file in files)

    return build


@pytest.fixture
def host(tmp_path):
    (tmp_path / "www").mkdir()
    with serve(tmp_path / "www", headers={"Cache-Control": "no-store"}) as host:
        yield host


@pytest.fixture
def page(context):
    """Unlike the other tests' page, it has service workers."""
    context.add_init_script(NO_RESTING_MOUSE)
    return context.new_page()


def open_course(page, host):
    tab = page.context.new_page()
    tab.add_init_script(NO_PAUSE)
    tab.goto(host.url + "my/course/read/", wait_until="networkidle")
    return tab


def comes_to_keep(page, paths):
    for _ in range(300):
        if sorted(page.evaluate(KEPT)) == paths:
            return
        page.wait_for_timeout(100)
    assert sorted(page.evaluate(KEPT)) == paths


def test_a_course_works_offline_and_an_update_is_never_hidden(page, host, publish):
    paths = publish("old")
    comes_to_keep(tab := open_course(page, host), paths)
    tab.evaluate("caches.open('another site')")
    tab.close()

    paths = publish("new")
    host.sent.clear()
    page.add_init_script(HURRY)
    page.goto(host.url + "my/course/é & b/embed.html")
    expect(page.locator("#screen-text")).to_contain_text("new42")
    page.evaluate("""async () => {
      const workers = navigator.serviceWorker;
      const changed = new Promise((resolve) => (workers.oncontrollerchange = resolve));
      const found = await (await workers.ready).update();
      if (found.installing || found.waiting) await changed;
    }""")
    page.wait_for_load_state("networkidle")
    assert not [name for name, _ in host.sent if name.endswith(("index.html", ".tap"))]

    comes_to_keep(open_course(page, host), paths)
    assert not [name for name, _ in host.sent if "/runtime/" in name]
    assert "another site" in page.evaluate("caches.keys()")

    host.is_down = True
    for address in ("play", "é & b/embed", "é & b/index", "é & b?keyboard#top"):
        page.goto(host.url + "my/course/" + address)
        expect(page.locator("#player")).to_be_visible()
    assert page.url.endswith("b/?keyboard#top")
    page.goto("about:blank")
    page.goto(host.url + "my/course/é & b/?keyboard#top")
    run(page)
    shows(page, "new42")


def test_a_kept_course_says_so_and_opens_when_the_host_hangs_or_fails(page, host, publish):
    publish("any")
    tab, over = open_course(page, host), Event()
    expect(tab.locator("footer")).to_contain_text("available offline")
    for host.trouble in (lambda it: it.send_error(503)), (lambda _: over.wait(30)):
        tab.goto(host.url + "my/course/read/", wait_until="domcontentloaded", timeout=15_000)
        expect(tab.locator("h1")).to_have_text("Only words")
    over.set()


def test_the_worker_of_a_site_around_the_course_is_left_alone(page, host, publish):
    publish("any")
    (host.folder / "index.html").write_text("<!doctype html>")
    (host.folder / "theirs.js").write_text("")
    page.goto(host.url)
    page.evaluate("navigator.serviceWorker.register('theirs.js').then(() => {})")
    open_course(page, host)
    scopes = "async () => (await navigator.serviceWorker.getRegistrations()).map((it) => it.scope)"
    assert page.evaluate(scopes) == [host.url]
