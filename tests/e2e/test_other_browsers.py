"""A learner's main journey in Firefox and in WebKit: one test, so that Python starts once."""

from threading import Event

import pytest

from runhere.player.document.links import link_in
from support.firefox import firefox
from support.host import serve
from support.learner import YELLOW
from support.webdriver import ENTER, element
from support.webkit import webkit

PHONES = [(390, 844), (844, 390), (320, 568)]
WATCHED = """(() => {
  [window.faults, window.sounds] = [[], []];
  addEventListener("error", ({ message }) => faults.push(message));
  addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (when) {
    start.call(this, when);
    sounds.push(new Set(this.buffer.getChannelData(0)).size);
  };
})()"""


class HeldLine:
    """Python's engine, the only file this large, does not arrive until it is released."""

    delay, largest = 0, 2_000_000

    def __init__(self):
        self.released = Event()

    def carry(self, body, write):
        if len(body) > self.largest:
            self.released.wait()
        write(body)


def shows(tab, text):
    tab.wait_for(f"{element('#screen-text')}.textContent.includes({text!r})")


def python_state(tab):
    return tab.evaluate(f"{element('#player')}.dataset.python")


def pixel(tab, x, y):
    """The colour at a point of the paper, counted from its top left."""
    point = f"getImageData({x + 32}, {y + 24}, 1, 1)"
    return tab.evaluate(f"[...{element('canvas')}.getContext('2d').{point}.data]")[:3]


def press_buttons(tab, keys):
    for key in keys:
        tab.click(f'.pad [data-key="{key}"]')


def win_by_keys_across_the_handover(tab, line):
    tab.click("#run")
    tab.type("1")
    shows(tab, "O to move")
    assert python_state(tab) == "coming"
    line.released.set()
    tab.wait_for(f"{element('#player')}.dataset.python === 'ready'")
    tab.type("4253")
    shows(tab, "X WINS")
    assert pixel(tab, 96, 43) == YELLOW


def win_by_buttons_on_a_phone(tab):
    tab.resize(*PHONES[0])
    press_buttons(tab, "R")
    shows(tab, "X to move")
    assert pixel(tab, 96, 43) != YELLOW
    press_buttons(tab, "142596")
    shows(tab, "O WINS")


def run_an_edit_that_beeps(tab):
    tab.click("#edit")
    tab.wait_for("document.activeElement.id === 'editor'")
    tab.evaluate(f"{element('#editor')}.select()")
    tab.type(f"10 beep .2,0{ENTER}20 print 7654/2")
    tab.click("#run-changes")
    shows(tab, "3827")
    tab.wait_for("sounds.some((levels) => levels > 1)")
    tab.wait_for("document.body.innerText.includes('reached its end')")


def shared_listing(tab):
    tab.click("[data-do=share]")
    return link_in(tab.wait_for(f"{element('#share-link')}.value"))[0]


def overflow(tab, width, height):
    """In pixels: of the page past the window, or of the picture past the player."""
    tab.resize(width, height)
    boxes = f"[document.documentElement, {element('#player')}]"
    return max(tab.evaluate(f"{boxes}.map((box) => box.scrollWidth - box.clientWidth)"))


@pytest.mark.parametrize("browse", [firefox, webkit])
def test_a_lesson_is_played_changed_and_shared(site_folder, browse):
    with browse() as tab, serve(site_folder) as host:
        host.line = HeldLine()
        tab.resize(1280, 800)
        tab.open(host.url + "three/")
        tab.evaluate(WATCHED)
        win_by_keys_across_the_handover(tab, host.line)
        win_by_buttons_on_a_phone(tab)
        run_an_edit_that_beeps(tab)
        assert "7654/2" in shared_listing(tab)
        tab.click("#keyboard-button")
        tab.wait_for(f"{element('#keyboard')}.checkVisibility()")
        assert {size: overflow(tab, *size) for size in PHONES} == dict.fromkeys(PHONES, 0)
        assert tab.evaluate("faults") == []
