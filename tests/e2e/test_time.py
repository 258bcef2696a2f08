"""The clock and the sound. Time is the page's own, so a slow machine cannot fail these."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from support.learner import open_file, shows, state_is

# A clock that moves by one frame of a 144 Hz display for each event that the page sends.
AT_144_HZ = """
window.clock = 0;
performance.now = () => clock;
const later = setTimeout;
window.setTimeout = (call, wait) => wait > 5000 ? 0 : later(() => { clock += 1000 / 144; call(); });
"""
HEARD = """
window.contexts = 0; window.sounds = [];
window.AudioContext = class extends AudioContext {
  constructor(options) { super(options); contexts++; }
  get currentTime() { return clock / 1000; }
};
AudioBufferSourceNode.prototype.start = function (when) {
  sounds.push([Math.round(when * 48000), [...this.buffer.getChannelData(0)]]);
};
"""
HIDE = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
COUNTER = """10 POKE 23673,0: POKE 23672,0
20 PAUSE 1: PRINT AT 0,0;"frames ";PEEK 23672+256*PEEK 23673;" ": GO TO 20"""
NOW = "[clock, +document.getElementById('screen-text').textContent.split(/ +/)[1]]"


@pytest.fixture(scope="module")
def player(browser, site):
    with browser.new_context(service_workers="block") as context:
        context.add_init_script(AT_144_HZ + HEARD)
        page = context.new_page()
        page.goto(site + "play.html")
        page.mouse.move(100, 100)
        yield page


def test_it_runs_at_50_frames_a_second_at_144_hz_with_no_burst_after_being_hidden(player):
    open_file(player, COUNTER)
    shows(player, "frames ")
    began, first = player.evaluate(NOW)
    player.evaluate(HIDE, True)
    state_is(player, "paused")
    player.evaluate("clock += 600_000")
    player.evaluate(HIDE, False)
    player.wait_for_function(f"clock > {began + 606_000}", timeout=120_000)
    ended, last = player.evaluate(NOW)
    assert last - first == pytest.approx((ended - began - 600_000) * 0.05008, abs=10)


def test_a_beep_is_a_second_of_middle_c_in_pieces_that_join(player):
    open_file(player, '10 BEEP .1,0: PRINT "unheard"')
    shows(player, "unheard")
    assert player.evaluate("contexts") == 0  # sound that began before a press would stay silent
    open_file(player, '10 PAUSE 0: BEEP 1,0: PAUSE 20: PRINT "done"')
    expect(player.locator("#screen-text")).not_to_contain_text("unheard")
    player.keyboard.press("a")
    expect(player.locator("#screen-text")).to_contain_text("done")
    assert player.evaluate("contexts") == 1
    sounds = [each for each in player.evaluate("sounds") if max(each[1]) > 0.05][-50:]
    assert all(start + len(part) == after for (start, part), (after, _) in pairwise(sounds))
    samples = [sample for _, part in sounds[5:-5] for sample in part]
    cycles = sum(one < 0 <= other for one, other in pairwise(samples))
    assert cycles / len(samples) * 48_000 == pytest.approx(261.6, abs=2)
