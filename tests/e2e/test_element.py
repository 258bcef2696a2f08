"""The <run-here> element on a page that is not ours, with the script of our own built site."""

import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from runhere.course.checks.steps import blank_screen
from runhere.course.model import Snippet
from runhere.course.snippets.stored import Storing, store_snippet
from runhere.player.document.keys import checksum
from support.access import audit
from support.ahead import NO_PYTHON
from support.host import serve
from support.learner import COUNT_WORKERS, button, edit, python_is_ready, run, shows, state_is

HELLO = '<div class="highlight"><pre><code>10 PRINT "Hello"</code></pre><button>Copy</button></div>'
ECHO = '<pre>10 INPUT a$: PRINT a$;"!": GO TO 10</pre>'
ELEMENT = "<p><run-here></run-here></p>"
HOSTILE = """<style>
  html { font-size: 62.5% } run-here { display: inline; text-align: right; letter-spacing: 1em }
  * { line-height: 5 !important; text-transform: uppercase; --panel: red } button { height: 200px }
  .dark { background: #111; color: #eee }
</style>"""
HEAR = """window.heard = [];
for (const type of ["state", "screen", "result", "error"]) {
  addEventListener(type, ({ detail }) => heard.push({ type, ...detail }), true);
}"""


@pytest.fixture
def visit(page, site, course_page):
    """Opens a page of another origin with this body, and gives its elements."""

    def open_page(body):
        page.add_init_script(COUNT_WORKERS + HEAR)
        script = f'<script type="module" src="{site}runhere.js"></script>'
        page.goto(course_page(f'<meta charset="utf-8">{script}{body}'))
        return page.locator("run-here").all()

    page.set_viewport_size({"width": 1280, "height": 2400})
    return open_page


def heard(page, kind, field):
    return [each[field] for each in page.evaluate("heard") if each["type"] == kind]


def test_until_it_is_pressed_it_is_one_row_whatever_the_hosts_styles(page, site, visit):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.set_viewport_size({"width": 320, "height": 900})
    element, alone = visit(f"<run-here></run-here>{HOSTILE}{HELLO}{ELEMENT}")[::-1]
    expect(element).to_have_attribute("data-state", "ready")
    element.hover()
    assert element.bounding_box()["height"] <= 64
    expect(button(element, "Edit")).to_have_css("font-size", "14.4px")
    expect(button(element, "Edit")).to_have_css("text-transform", "none")
    assert [each for each in asked if each.startswith(site)] == [site + "runhere.js"]
    expect(alone.get_by_role("alert")).to_contain_text("no code block before")
    assert heard(page, "error", "cause") == [alone.get_by_role("alert").text_content()]
    for scheme in ("dark", "light"):
        page.evaluate("name => document.body.className = name", scheme)
        expect(element.locator("#desk")).to_have_css("color-scheme", scheme)


def test_snippets_share_one_python_and_only_the_focused_one_takes_keys(page, visit):
    one, two, looping, source, broken, missing, misspelt = visit(
        f"{ECHO}{ELEMENT}<run-here keys='typed{{ENTER}}' buttons='y{{ENTER}}'>{ECHO}</run-here>"
        "<pre class='language-z80'> org 32768\n di\nloop: jr loop</pre><run-here></run-here>"
        "<pre> org 32768\n ld a,2\n call 5633\n ld a,81\n rst 16\n ret</pre><run-here></run-here>"
        f"<pre>10 PRNT 1</pre>{ELEMENT}<run-here src='gone.tap'></run-here>"
        "<run-here pad='lfet=o'></run-here>"
        "<script>window.shortcuts = 0; addEventListener('keydown', () => shortcuts++)</script>"
    )
    run(looping)
    run(one)
    run(two)
    page.keyboard.type("b\n")
    shows(two, "b!")
    shows(two, "typed!")
    button(two, "y").click()
    button(two, "ENTER").click()
    shows(two, "y!")
    one.locator("#screen").click()
    page.keyboard.type("a\n")
    shows(one, "a!")
    assert "b!" not in one.locator("#screen-text").text_content()
    assert page.evaluate("shortcuts") == 0
    run(source)
    shows(source, "Q")
    for element in (looping, one, two, source):
        button(element, "Close").click()
        state_is(element, "paused")

    button(broken, "Run it here").click()
    expect(broken.locator("#report")).to_contain_text("PRINT")
    button(missing, "Run it here").click()
    expect(missing.locator("#fault")).to_contain_text("gone.tap")
    button(misspelt, "Run it here").click()
    expect(misspelt.locator("#fault")).to_contain_text('no control called "lfet"')
    assert len(heard(page, "error", "cause")) == 3
    assert (page.evaluate("workers"), len(page.frames)) == (1, 1)


def test_the_editor_takes_the_blocks_place_and_each_snippet_keeps_its_own_draft(page, visit):
    first, twin = visit(f"<main><h1>Twins</h1>{HELLO}{ELEMENT}{HELLO}{ELEMENT}</main>")
    block = page.locator(".highlight").first
    editor = edit(first)  # before Python is there
    expect(block).to_be_hidden()
    page.keyboard.press("ControlOrMeta+End")
    page.keyboard.type('20 PRINT "mine"')
    page.keyboard.press("Control+Enter")
    shows(first, "mine")
    expect(editor).to_have_value('10 PRINT "Hello"\n20 PRINT "mine"')
    page.evaluate("document.documentElement.lang = `en`")
    audit(page)
    button(first, "Share").click()
    expect(first.locator("#share-link")).not_to_have_value("")
    link = first.locator("#share-link").input_value()

    page.reload()
    expect(first).to_contain_text("You have changed this program.")
    run(twin)
    shows(twin, "Hello")
    assert "mine" not in twin.locator("#screen-text").text_content()
    run(first)
    shows(first, "mine")
    expect(block).to_be_hidden()
    button(first, "Back to the original").click()
    expect(block).to_be_visible()
    expect(button(first, "Edit")).to_be_focused()
    edit(twin)
    button(twin, "Earlier versions").click()  # it has heard of its neighbour's write
    expect(twin.locator("#version-list")).to_contain_text("of another program on this page")

    page.goto(link)
    expect(page.locator("#link-preview")).to_contain_text('20 PRINT "mine"')
    run(page)
    shows(page, "mine")
    expect(page.locator("#link-preview")).to_be_hidden()


def test_it_can_be_driven_moved_changed_and_removed(page, site, visit):
    element, lesson = visit(
        f"<section>{ECHO}{ELEMENT}</section><run-here lesson='{site}three'></run-here>"
    )
    element.evaluate("it => { it.run(); it.type('one{ENTER}'); }")
    shows(element, "one!")
    result = lesson.evaluate("it => it.check()")
    assert result["passed"] == result["total"] > 0
    lesson.evaluate("it => it.remove()")
    page.evaluate("document.body.prepend(document.querySelector('run-here'))")
    element.evaluate("it => it.type('two{ENTER}')")
    shows(element, "two!")
    shows(element, "one!")
    element.evaluate("it => it.pause()")
    expect(element).to_have_attribute("data-state", "paused")
    element.evaluate("it => it.load('10 PRINT 6*7')")
    shows(element, "42")
    assert any("two!" in text for text in heard(page, "screen", "text"))

    change = "(it, src) => { it.setAttribute('src', src); it.run(); }"
    element.evaluate(change, f"{site}three/three.tap")
    shows(element, "X to move")
    expect(page.locator("section > pre")).to_be_visible()
    assert page.evaluate("workers") == 1
    with page.workers[0].expect_event("close"):
        element.evaluate("it => it.remove()")


def test_a_lesson_brings_its_buttons_and_tries_and_a_wrong_address_is_named(page, site, visit):
    lesson, match, wrong = visit(
        f"<run-here open lesson='{site}three/index.html'></run-here>"
        f"<run-here lesson='{site}match/'></run-here><run-here lesson='{site}tree/'></run-here>"
    )
    expect(lesson.locator("#screen img")).to_be_visible()
    assert page.evaluate("workers") == 0
    run(lesson)
    for square in "14253":
        lesson.locator(".pad").get_by_role("button", name=square).click()
    shows(lesson, "X WINS")
    expect(lesson.locator(".tries")).to_be_visible()
    button(match, "Run it here").click()
    python_is_ready(match)
    page.keyboard.type("14253")
    expect(match.locator("#state")).to_have_class("x")
    button(wrong, "Run it here").click()
    expect(wrong.get_by_role("alert")).to_contain_text(f"{site}tree/")


def test_only_the_player_that_was_last_pressed_is_heard(page, visit):
    page.add_init_script("""window.sounds = 0;
      AudioBufferSourceNode.prototype.start = () => sounds++;
      navigator.audioSession = {};""")
    beeps, counts = "10 BEEP 1,0: GO TO 10", "10 FOR n=1 TO 9: PAUSE 9: PRINT n*11: NEXT n"
    noisy, quiet = visit(f"<pre>{beeps}</pre>{ELEMENT}<pre>{counts}</pre>{ELEMENT}")
    run(noisy)
    page.wait_for_function("sounds > 3")
    assert page.evaluate("navigator.audioSession.type") == "playback"
    run(quiet)
    shows(quiet, "11")  # by when the click of its own start has been played
    before = page.evaluate("sounds")
    shows(quiet, "99")
    state_is(noisy, "running")
    assert page.evaluate("sounds") == before
    noisy.locator("#screen").click()
    page.wait_for_function(f"sounds > {before}")


def test_typing_is_kept_and_the_block_shown_if_it_is_removed_with_no_python(page, visit):
    page.add_init_script("Worker = class { constructor() { throw new Error() } }")
    one, two = visit(f"{HELLO}<run-here id='x'></run-here><run-here></run-here>")
    folder = urlsplit(page.url).path.removesuffix(".html")
    outdated = f"runhere:draft:{folder}/#/snippet.bas#{checksum('x')}:00000000"
    page.evaluate(
        "key => localStorage[key] = JSON.stringify({ version: 1, text: 'old' })", outdated
    )
    edit(two)
    expect(edit(one)).to_have_value('10 PRINT "Hello"\n')
    page.keyboard.type("5 REM mine\n")
    page.evaluate("document.querySelectorAll('run-here').forEach((it) => it.remove())")
    expect(page.locator(".highlight")).to_be_visible()
    page.wait_for_function("Object.values(localStorage).some((it) => it.startsWith('5 REM mine'))")


@pytest.fixture(scope="module")
def with_a_stored_snippet(site_folder, tmp_path_factory):
    """A copy of our site on a host that sends no CORS headers, with a page that has the element."""
    folder = shutil.copytree(site_folder, tmp_path_factory.mktemp("copy") / "site")
    (worker,) = folder.glob("runtime/*/worker.js")
    snippet = Snippet("snippet.bas", ECHO[5:-6] + "\n", "n", "", "first{ENTER}")
    job = Storing(snippet, blank_screen(), f"runtime/{worker.parent.name}", {})
    for path, content in store_snippet(job).items():
        (folder / path).parent.mkdir(exist_ok=True)
        (folder / path).write_bytes(content)
    element = '<run-here stored buttons="n" keys="first{ENTER}"></run-here>'
    (folder / "own.html").write_text(f'<script defer src="runhere.js"></script>{ECHO}{element}')
    with serve(folder) as host:
        yield host


def test_a_stored_snippet_plays_with_no_python(page, with_a_stored_snippet):
    page.add_init_script(NO_PYTHON)
    page.goto(with_a_stored_snippet.url + "own.html")
    button(page, "Run it here").click()
    page.keyboard.type("soon\n")  # before the player has come
    shows(page, "soon!")
    button(page, "n").click()
    page.locator("#screen").press("Enter")
    shows(page, "first!")
    expect(page.locator("#screen-text")).to_contain_text("soon! n!")


def test_python_takes_a_stored_snippet_over_and_types_its_keys_once(page, with_a_stored_snippet):
    page.goto(with_a_stored_snippet.url + "own.html")
    run(page)
    python_is_ready(page)
    page.keyboard.type("last\n")
    shows(page, "last!")
    assert page.locator("#screen-text").text_content().count("first!") == 1


def test_a_version_1_draft_of_a_snippet(page, with_a_stored_snippet):
    sample = (Path(__file__).parents[1] / "stored/draft-snippet-v1.json").read_text()
    page.add_init_script(f"Object.assign(localStorage, {sample})")
    page.goto(with_a_stored_snippet.url + "own.html")
    expect(page.locator("run-here")).to_contain_text("You have changed this program.")
    run(page)
    shows(page, "£ stored ▛")


def test_it_says_when_it_lacks_cors_or_a_server(page, course_page, with_a_stored_snippet):
    host = with_a_stored_snippet
    elsewhere = course_page(f'<script defer src="{host.url}runhere.js"></script>{ECHO}{ELEMENT}')
    as_file = (host.folder / "own.html").as_uri()
    for address, cause in ((elsewhere, "Access-Control-Allow-Origin"), (as_file, "as a file")):
        page.goto(address)
        button(page, "Run it here").click()
        expect(page.get_by_role("alert")).to_contain_text(cause)
