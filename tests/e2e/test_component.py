"""Players in shadow roots, on a page that imports the modules as they are written."""

import json

import pytest
from playwright.sync_api import expect

from runhere.player import protocol
from runhere.player.document.drafts import EARLIER
from runhere.player.document.keys import checksum
from support.learner import COUNT_WORKERS, button, edit, python_is_ready, run, shows, state_is
from support.tab import Tab

MOUNT = """async ([modules, site, paths]) => {
  const { Player } = await import(modules + "player/player.js");
  const { Connection } = await import(modules + "player/python/connection.js");
  let connection;
  window.players = {};
  window.heard = {};
  for (const [name, path] of Object.entries(paths)) {
    const address = site + path;
    const built = Document.parseHTMLUnsafe(await (await fetch(address)).text());
    const host = Object.assign(document.createElement("div"), { id: name });
    host.style = "float: left; width: 49%";
    const root = document.body.appendChild(host).attachShadow({ mode: "open" });
    const style = built.querySelector("[rel=stylesheet]");
    style.href = new URL(style.getAttribute("href"), address);
    built.querySelector("#screen img").removeAttribute("src");
    root.append(style, built.querySelector(".desk"));
    const config = JSON.parse(root.getElementById("player").dataset.config);
    connection ??= new Connection(new URL(config.worker, address).href);
    heard[name] = [];
    const post = (message) => heard[name].push(message);
    players[name] = new Player(root, { config, connection, address: () => address, post });
  }
}"""
PATHS = {"left": "three/embed.html?listing", "right": "three-board/embed.html?listing"}


@pytest.fixture
def pair(page, site, modules):
    page.add_init_script(COUNT_WORKERS)
    page.set_viewport_size({"width": 2400, "height": 1200})
    page.goto(site + "assembly/")
    page.evaluate("document.head.replaceChildren(), document.body.replaceChildren()")
    page.evaluate(MOUNT, [modules, site, PATHS])
    return page.locator("#left"), page.locator("#right")


def run_listing(place, listing):
    edit(place).fill(listing)
    place.locator("#run-changes").click()


def test_two_players_share_one_worker_and_nothing_else(page, pair):
    left, right = pair
    page.context.route("**/pyodide.asm.wasm", lambda route: route.abort())  # a mere placeholder
    run(left)
    page.keyboard.type("14")
    run(right)
    python_is_ready(left)
    python_is_ready(right)
    run_listing(right, '10 INPUT a: PRINT "got ";a: GO TO 10')
    right.locator("#screen").focus()
    page.keyboard.type("9\n")
    shows(right, "got 9")
    expect(right.locator("#values")).to_be_hidden()
    button(right, "Watch").click()
    expect(right.locator("#values")).to_be_visible()
    expect(left.locator("#values")).to_be_hidden()
    button(right, "Watch").click()
    button(right, "Pause").click()
    state_is(right, "paused")
    left.locator("#screen").focus()
    page.keyboard.type("25")
    shows(left, "X to move")
    expect(left.locator("#listing")).not_to_contain_text("got")
    assert page.evaluate("Object.keys(localStorage).map((key) => key.split('/')[1])") == [
        "three-board"
    ]

    page.evaluate("players.right.send('play_try', { number: 'no such try' })")
    expect(right.get_by_role("alert")).to_contain_text("ValueError")
    page.keyboard.type("3")
    shows(left, "X WINS")
    button(right, "Retry").click()
    page.keyboard.type("8\n")
    shows(right, "got 8")
    errors = "name => heard[name].filter((it) => it.type === 'error').length"
    assert [page.evaluate(errors, name) for name in PATHS] == [0, 1]

    page.evaluate("players.left.dispose()")
    button(left, "Reset").click()
    right.locator("#screen").focus()
    page.keyboard.type("7\n")
    shows(right, "got 7")
    shows(left, "X WINS")
    assert (page.evaluate("workers"), len(page.workers)) == (1, 1)
    with page.workers[0].expect_event("close"):
        page.evaluate("players.right.dispose()")


def test_a_player_performs_every_effect_that_python_can_ask_for(page, pair):
    performed = page.evaluate("Object.keys(players.left.output.effects)")
    assert set(performed) == {effect.type for effect in protocol.Effect.__subclasses__()}


def test_scripts_read_and_write_drafts_as_python_does(page, modules):
    text, tab = '10 PRINT "é ▛"\n', Tab("three/index.html")
    tab.edit(text)
    ((key, value),) = tab.stored.items()
    page.goto(modules + "styles/icon.svg")
    use = """async ([value, prefix, path]) => {
      const { decodeDraft, earlierKey, encodeDraft } = await import("/player/drafts.js");
      const { version, text } = decodeDraft(value, [1]);
      return [encodeDraft(version, text), earlierKey(prefix, "work", text, path)];
    }"""
    written, earlier = page.evaluate(use, [value, EARLIER, key[key.index("/") :]])
    assert json.loads(written) == json.loads(value)
    drafts = Tab("three/index.html", {earlier: text}).workspace.drafts
    (kept,) = drafts.versions()
    assert (str(kept.owner), kept.cause, checksum(text) in earlier) == (key, "work", True)
