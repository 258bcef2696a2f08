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
    assert "head-start" not in html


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
