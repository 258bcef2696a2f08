import pytest

from runhere.player.page.live_regions import ANSWERS
from support.tab import Tab


def test_every_region_is_on_a_page(three):
    ids = three.ids | Tab("exercises/lost-win/index.html").ids
    assert {region for regions in ANSWERS.values() for region in regions} <= ids


@pytest.mark.parametrize(
    ("region", "event", "details"),
    [
        ("hint", "hint", {}),
        ("fault", "open_file", {"name": "a.tap", "problem": "it has gone"}),
        ("variable-news", "set_variable", {"name": "", "value": ""}),
        ("download-note", "download_tape", {}),
    ],
)
def test_the_same_answer_is_a_change_each_time(three, region, event, details):
    three.send("toggle_watch")
    three.send("pause")
    three.edit("10 PRNT\n")
    said = []
    for _ in range(3):
        three.send(event, **details)
        said.append(three.text(region))
    assert said[0]
    assert said == [said[0], f"{said[0]}\xa0", said[0]]


def test_the_same_mistakes_are_put_in_afresh_at_each_run(three):
    three.edit("10 PRNT\n")
    for _ in range(3):
        updates = three.send("run_changes").updates
        assert any(element == "problems" and "PRNT" in html for element, _, html in updates)
