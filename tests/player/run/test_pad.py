import re
from html import unescape

import pytest

from support.ahead import built
from support.tab import Tab

LESSONS = {
    "course.toml": "version = 2",
    "stick.bas": '10 PRINT AT 0,0;IN 31;". ": GO TO 10',
    "stick.toml": 'pad = "joystick"',
}


def test_a_joystick_pad_and_the_arrows_steer_together(tmp_path):
    files = built(LESSONS, tmp_path)
    html = files["stick/embed.html"].decode()
    keys = dict(re.findall('class="(left|fire)" data-key="(.*?)"', html))
    tab = Tab("stick/embed.html", files=files)
    tab.send("run")
    for name in keys:
        tab.send("touch", finger=name, keys=unescape(keys[name]))
    tab.down("ArrowUp", "ArrowUp")
    tab.wait(0.5)
    assert tab.screen.startswith("26.")
    tab.send("lift", finger="fire")
    tab.wait(0.5)
    assert tab.screen.startswith("10.")
    tab.send("touch", finger="left", keys="q")
    tab.wait(0.5)
    assert tab.screen.startswith("8.")
    assert "head-start" not in html


def test_a_corner_holds_two_keys_but_another_program_gets_the_joystick(tmp_path):
    ports = '10 PRINT AT 0,0;IN 64510;" ";IN 57342;" ";IN 31;". ": GO TO 10'
    lesson = {"keys.bas": ports, "keys.toml": 'pad = { up = "q", right = "p" }'}
    tab = Tab("keys/embed.html", files=built(LESSONS | lesson, tmp_path))
    for seen in "190 190 0.", "191 191 9.":
        tab.host(type="run")
        tab.send("touch", finger="thumb", keys="{pad up right}")
        tab.wait(1)
        assert tab.screen.startswith(seen)
        tab.host(type="load", text=ports.replace("10", "20").replace("64520", "64510"))


@pytest.mark.parametrize(
    ("taps", "legend"),
    [
        ("", "keyword"),
        ("{CAPS}", "keyword caps"),
        ("{SYMBOL}", "symbol"),
        ("{P}", "letter"),
        ("{P} {CAPS}", "caps"),
        ("{P} {CAPS} {2}", "capital"),
        ("{P} {CAPS} {SYMBOL}", "extended"),
        ("{P} {CAPS} {SYMBOL} {SYMBOL}", "extended_symbol"),
        ("{P} {CAPS} {9}", "capital"),
    ],
)
def test_the_keys_show_the_legend_that_they_would_give(taps, legend):
    tab = Tab("play.html?keyboard")
    tab.send("run")
    for keys in taps.split():
        tab.send("tap", keys=keys)
        tab.wait(0.5)
    assert tab.shown["keyboard"]["@data-legend"] == legend
