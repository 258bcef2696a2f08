"""An exercise in another site's page, from before its Python is there until it is solved."""

import re

import pytest
from playwright.sync_api import expect

from runhere.course.building import contents
from support import exercises
from support.host import serve
from support.learner import COUNT_WORKERS, button, python_has_failed_unseen, state_is

LISTEN = "<script>heard = []; onmessage = ({ data }) => heard.push(data)</script>"


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exercises")
    for name, data in contents(exercises.course()):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    with serve(folder) as host:
        yield host


def test_it_is_typed_in_before_python_starts_and_is_checked_and_solved(page, host, course_page):
    def translate(kind):
        page.evaluate("type => frames[0].postMessage({ runhere: 1, type }, '*')", kind)

    def hears(kind):
        found = page.wait_for_function("type => heard.find(it => it.type === type)", arg=kind)
        page.evaluate("heard.length = 0")
        return found.json_value()

    held = []
    page.add_init_script(COUNT_WORKERS)
    page.route("**/worker.js*", lambda route: route.abort())
    page.route("**/twice.tap", lambda route: held.append(route))
    address = host.url + "twice/embed.html?listing"
    page.goto(course_page(f'{LISTEN}<iframe src="{address}" width="1100" height="700"></iframe>'))
    frame = page.frames[1]
    editor = frame.locator("#editor")
    expect(editor).to_have_value(exercises.STARTER)
    expect(editor).not_to_be_focused()
    python_has_failed_unseen(frame)
    editor.click()
    page.keyboard.type("30 REM a")
    assert "worker.js" in hears("error")["cause"]

    page.unroute("**/worker.js*")
    held.clear()
    translate("retry")
    state_is(frame, "loading")
    page.keyboard.type("b")
    button(frame, "Check my program").click()
    button(frame, "Show a hint").click()
    editor.click(position={"x": 22, "y": 12})
    for route in held:
        route.continue_()
    result = hears("result")
    assert (result["passed"], result["listing"]) == (1, exercises.STARTER + "30 REM ab")
    assert editor.evaluate("editor => editor.selectionStart") == 0
    expect(frame.get_by_text("Look at line 20.")).to_be_visible()
    screen = frame.get_by_role("img", name="Twice is 9")
    corner = "canvas => [...canvas.getContext('2d').getImageData(0, 0, 1, 1).data]"
    assert screen.evaluate(corner) == [215, 215, 215, 255]

    for name in ("Show the next hint", "Show the solution", "Take the solution"):
        button(frame, name).click()
    expect(editor).to_have_value(exercises.SOLUTION)
    expect(frame.locator("#player")).to_have_attribute("data-completed", "")
    hears("result")
    translate("check")
    assert hears("result")["passed"] == 2

    page.route("**/worker.js*", lambda route: route.abort())
    page.reload()
    expect(page.frames[1].locator("#editor")).to_have_value(exercises.SOLUTION)
    page.frames[1].locator("#editor").press_sequentially("5 REM before Python\n")
    page.reload()
    expect(page.frames[1].locator("#editor")).to_have_value(re.compile("5 REM before Python"))


def test_a_host_hears_a_saved_draft_only_once_the_learner_checks_it(page, host, course_page):
    frame = f'<iframe src="{host.url}twice/embed.html?listing" width="1100" height="700"></iframe>'
    page.goto(course_page(LISTEN + frame))
    draft = """text => localStorage.setItem(
        document.getElementById("editor").dataset.owner, JSON.stringify({ version: 1, text }))"""
    page.frames[1].evaluate(draft, exercises.SOLUTION)
    page.reload()
    expect(page.frames[1].locator("#editor")).to_have_value(exercises.SOLUTION)
    page.evaluate("frames[0].postMessage({ runhere: 1, type: 'check' }, '*')")
    page.wait_for_function("heard.some(it => it.type === 'result')")
    button(page.frames[1], "Check my program").click()
    page.wait_for_function("heard.some(it => it.passed === 2)")
    listings = page.evaluate("heard.filter(it => it.type === 'result').map(it => it.listing)")
    assert listings == [exercises.STARTER, exercises.SOLUTION]
