import pytest
from playwright.sync_api import expect

from support.ahead import NO_PYTHON
from support.host import TYPES, serve
from support.learner import button, python_is_ready, run, shows, state_is
from support.listings import tape_of_listing

STRICT = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self';"
    " worker-src 'self' data:; style-src 'self'; img-src 'self'"
)
LISTEN = "<script>heard = []; onmessage = ({ data }) => heard.push(data)</script>"
TALL = '<div style="height: 3000px"></div>'


def iframe(address, more=""):
    return f'<iframe src="{address}" title="Player" width="660" height="640" {more}></iframe>'


def heavy(requests):
    return [request.url for request in requests if "/runtime/" in request.url]


def requests_of(page):
    seen = []
    page.context.on("request", lambda request: seen.append(request))
    return seen


@pytest.mark.parametrize("sandbox", ["allow-scripts", "allow-scripts allow-same-origin"])
def test_it_plays_in_a_sandbox_under_a_strict_policy_on_a_host_that_mistypes(
    page, site_folder, course_page, sandbox
):
    types = {suffix: kind for suffix, kind in TYPES.items() if suffix not in (".wasm", ".mjs")}
    headers = {"Content-Security-Policy": STRICT, "Access-Control-Allow-Origin": "*"}
    complaints = []
    page.on("console", lambda message: complaints.append(message.text))
    with serve(site_folder, types=types, headers=headers) as host:
        page.goto(
            course_page(iframe(host.url + "three/embed.html?listing", f'sandbox="{sandbox}"'))
        )
        frame = page.frames[1]
        run(frame)
        page.keyboard.type("14253")
        shows(frame, "X WINS")
        button(frame, "Edit").click()
        expect(frame.locator("#editor")).to_be_focused()
        blocked = frame.evaluate("() => { try { return !localStorage } catch { return true } }")
        assert frame.locator("#unstored").is_visible() == blocked
        assert blocked or "allow-same-origin" in sandbox
    assert not [text for text in complaints if "Content Security Policy" in text]


def test_an_embed_is_light_until_wanted_keeps_its_keys_and_rests_off_screen(
    page, site, course_page
):
    seen = requests_of(page)
    page.goto(course_page(iframe(site + "three/embed.html") + TALL), wait_until="networkidle")
    frame = page.frames[1]
    assert not heavy(seen)
    frame.locator("#screen").hover()
    expect(frame.locator("#progress")).to_have_attribute("value", "1")
    state_is(frame, "ready")
    run(frame)
    for key in ("Space", "ArrowDown", "5"):
        page.keyboard.press(key)
    shows(frame, "O to move")
    assert page.evaluate("scrollY") == 0
    page.evaluate("scrollTo(0, 2000)")
    state_is(frame, "paused")
    page.evaluate("scrollTo(0, 0)")
    state_is(frame, "running")
    assert all(request.url.startswith(site) for request in seen if request.url != page.url)
    assert len(heavy(seen)) == len(set(heavy(seen)))


@pytest.mark.parametrize("path", ["three/", "three/embed.html?preload"])
@pytest.mark.parametrize("saving", [False, True])
def test_a_full_page_or_preload_warms_up_unless_data_is_being_saved(page, site, path, saving):
    page.add_init_script(
        f"Object.defineProperty(navigator.connection, 'saveData', {{ value: {int(saving)} }});"
        "window.workers = 0; Worker = class { constructor() { workers++ } postMessage() {} }"
    )
    page.goto(site + path + "#player", wait_until="networkidle")
    assert page.evaluate("workers") == (0 if saving else 1)


def test_the_next_lesson_needs_only_its_own_files(page, site_folder):
    with serve(site_folder, headers={"Cache-Control": "max-age=600"}) as host:
        page.goto(host.url + "three/embed.html")
        run(page)
        python_is_ready(page)
        host.sent.clear()
        page.goto(host.url + "battle/embed.html")
        run(page)
        python_is_ready(page)
        fetched = sorted(name.split("/")[-1].split("-")[-1] for name, _ in host.sent)
        assert fetched == ["battle.tap", "embed.html", "machine.bin", "screen.png"]


def test_it_fits_any_box(page, site):
    page.goto(site + "three/embed.html")
    for must_show in ("Run it here", "Pause"):
        for width, height in ((300, 150), (320, 480), (200, 600), (660, 640), (1600, 300)):
            page.set_viewport_size({"width": width, "height": height})
            expect(button(page, must_show)).to_be_in_viewport(ratio=1)
            expect(page.locator("#screen")).to_be_in_viewport(ratio=0.99)
            box = page.locator("canvas").bounding_box()
            assert box["width"] / box["height"] == pytest.approx(4 / 3, abs=0.02)
            size = page.locator("html").evaluate("page => [page.scrollWidth, page.scrollHeight]")
            assert size == [width, height]
        if must_show == "Run it here":
            run(page)


def test_the_parent_page_drives_it_and_hears_from_it_and_nobody_else_does(page, site, course_page):
    page.goto(course_page(LISTEN + iframe(site + "three/embed.html") + "<iframe></iframe>"))
    player, stranger = page.frames[1:]

    def translate(kind, **fields):
        message = {"runhere": 1, "type": kind} | fields
        page.evaluate("message => frames[0].postMessage(message, '*')", message)

    def hears(test):
        page.wait_for_function(f"heard.some(it => it.runhere === 1 && {test})", timeout=45_000)
        page.evaluate("heard.length = 0")

    hears("it.state === 'ready'")
    translate("run")
    translate("type", text="14253")
    hears("it.type === 'screen' && it.waiting && it.text.includes('X WINS')")
    stranger.evaluate("parent.frames[0].postMessage({ runhere: 1, type: 'reset' }, '*')")
    for malformed in (
        "null",
        "'reset'",
        "{ runhere: 2, type: 'reset' }",
        "{ runhere: true, type: 'reset' }",
        "{ type: 'reset' }",
        "{ runhere: 1, type: 1n }",
    ):
        page.evaluate(f"frames[0].postMessage({malformed}, '*')")
    translate("pause")
    hears("it.state === 'paused'")
    assert "X WINS" in player.locator("#screen-text").text_content()
    translate("reset")
    hears("it.text?.includes('X to move')")
    expect(button(player, "5")).to_be_visible()
    translate("load", text="10 PRINT 1/0", name="sum.bas")
    hears("it.report === '6 Number too big, 10:1'")
    expect(player.locator("#program-name")).to_have_text("sum.bas")
    expect(button(player, "5")).to_be_hidden()
    send = "b => frames[0].postMessage({ runhere: 1, type: 'load', bytes: new Uint8Array(b) }, '*')"
    page.evaluate(send, list(tape_of_listing("10 PRINT 6*7", "sum.bas")))
    hears("it.text?.includes('42')")


def test_play_opens_an_address_without_cookies_and_then_a_dropped_file(page, site, tmp_path):
    (tmp_path / "<b>sum.bas").write_text("10 INPUT a: PRINT a*6")
    seen = requests_of(page)
    with serve(tmp_path, headers={"Access-Control-Allow-Origin": "*"}) as elsewhere:
        page.context.add_cookies([{"name": "secret", "value": "1", "url": elsewhere.url}])
        page.goto(f"{site}play.html?src={elsewhere.url}<b>sum.bas")
        button(page, "Run it here").click()
        page.keyboard.type("7\n")
        shows(page, "42")
    expect(page.locator("#program-name")).to_have_text("<b>sum.bas")
    (fetch,) = (request for request in seen if request.url.startswith(elsewhere.url))
    assert "cookie" not in fetch.all_headers()
    files = page.evaluate_handle(
        "d = new DataTransfer(); d.items.add(new File(['1 PRINT 9*9'], 'a')); d"
    )
    page.dispatch_event("#screen", "drop", {"dataTransfer": files})
    shows(page, "81")


def test_a_player_that_is_out_of_view_leaves_the_keys_that_scroll(page, site, course_page):
    page.add_init_script(NO_PYTHON)
    iframe = f"<iframe width=660 height=640 src={site}three/embed.html></iframe>"
    page.goto(course_page(f"{iframe}<p style='height: 9000px'>"))
    frame = page.frame_locator("iframe")
    run(frame)
    for key in ("Space", "ArrowDown", "5"):
        page.keyboard.press(key)
    shows(frame, "O to move")
    assert page.evaluate("scrollY") == 0
    for key, top in (("Space", 2000), ("ArrowDown", 4000)):
        page.evaluate("(top) => scrollTo(0, top)", top)
        state_is(frame, "paused")
        page.wait_for_function("document.activeElement === document.body")
        page.keyboard.press(key)
        page.wait_for_function(f"scrollY > {top}")
