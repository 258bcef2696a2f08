"""What a learner does and sees in a real browser, on a page or in a frame."""

from playwright.sync_api import expect

YELLOW = [255, 255, 0]

# The page's clock is all that paces the Spectrum, so with this a whole game fits in a test.
HURRY = """{
  const [now, later] = [performance.now.bind(performance), setTimeout];
  performance.now = () => 4 * now();
  window.setTimeout = (call, wait = 0) => later(call, wait > 5000 ? wait : wait / 4);
}"""

COUNT_WORKERS = """
window.workers = 0;
Worker = class extends Worker { constructor(...given) { super(...given); workers++ } };
"""


def button(place, name):
    return place.get_by_role("button", name=name, exact=True)


def state_is(place, state):
    expect(place.locator("#player")).to_have_attribute("data-state", state)


def run(place):
    button(place, "Run it here").click()
    state_is(place, "running")


def python_is_ready(place):
    expect(place.locator("#player")).to_have_attribute("data-python", "ready")


def without_head_start(page):
    """As for a draft or a share link, nothing plays until Python is there."""
    page.add_init_script("""{
      const { parse } = JSON;
      JSON.parse = (text) => parse(text, (name, value) => (name === "headStart" ? null : value));
    }""")


def python_has_failed_unseen(place):
    """Waits until a Python that started unasked has failed, which the page does not show."""
    place.wait_for_function("workers > 0 && player.component.startup.state === 'idle'")


def shows(place, text):
    expect(place.locator("#screen-text")).to_contain_text(text)


def edit(place):
    button(place, "Edit").click()
    expect(place.locator("#editor")).to_be_focused()
    return place.locator("#editor")


def pixel(place, x, y):
    """The colour at a point of the paper, counted from its top left."""
    read = "(canvas, [x, y]) => [...canvas.getContext('2d').getImageData(x, y, 1, 1).data]"
    return place.locator("canvas").evaluate(read, [x + 32, y + 24])[:3]


def press_at(place, x, y, **how):
    canvas = place.locator("canvas")
    scale = canvas.bounding_box()["width"] / 320
    canvas.click(position={"x": (x + 32) * scale, "y": (y + 24) * scale}, **how)


def open_file(page, content, name="test.bas"):
    data = content.encode() if isinstance(content, str) else content
    page.locator("#picker").set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": data}
    )


def paste(page, text):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("ControlOrMeta+V")


def all_is_in_view(page, controls):
    width, height = page.viewport_size.values()
    read = "all => all.map((it) => it.getBoundingClientRect().toJSON()).filter((it) => it.width)"
    picture, *others = page.locator(f"#screen, {controls}").evaluate_all(read)
    assert len(others) > 3
    assert picture["width"] >= 256
    assert picture["height"] >= 192
    for box in (picture, *others):
        assert min(box["left"], box["top"], width - box["right"], height - box["bottom"]) > -1
    assert page.evaluate("document.documentElement.scrollWidth") <= width
