from html.parser import HTMLParser

import pytest

from runhere.player import protocol
from runhere.player.page.view import View
from support.tab import Tab, our_site

MOMENT = {"now": 0, "date": 0, "audio": None, "address": ""}
SCRIPTS_OWN = {
    "retry",
    "reload",
    "fullscreen",
    "pick",
    "pick_folder",
    "copy",
}  # buttons that send no event


@pytest.mark.parametrize(
    ("message", "why"),
    [
        ({"type": "jump"}, "no event 'jump'"),
        ({"type": "key_up", "key": "a"}, "key_up.code cannot be None"),
        ({"type": "visibility", "visible": "yes"}, "visibility.visible cannot be 'yes'"),
    ],
)
def test_an_unknown_event_or_a_wrong_field_is_a_type_error(message, why):
    with pytest.raises(TypeError, match=why):
        protocol.decode(MOMENT | message)


def test_a_lesson_is_checked_as_it_is_decoded():
    opening = {"type": "open", "lesson": {"name": "a", "has_program": "yes"}}
    with pytest.raises(TypeError, match=r"page_lesson\.has_program cannot be 'yes'"):
        protocol.decode(MOMENT | opening)


class Controls(HTMLParser):
    """The event that each of a page's buttons and fields sends, as the script would make it."""

    def __init__(self, html):
        super().__init__()
        self.events = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        data = {name.removeprefix("data-"): value for name, value in attrs if name[:5] == "data-"}
        if "input" in data:
            self.events.append(
                (data["input"], {"value": dict(attrs).get("value", ""), "checked": True})
            )
        elif data.get("do", "copy") not in SCRIPTS_OWN:
            form = {"name": "a", "value": "1", "version": ""}  # which Python fills in
            self.events.append((data["do"], {"x": 0.5, "y": 0.5} | form | data))


@pytest.mark.parametrize("path", ["three/index.html", "match/embed.html", "play.html"])
def test_python_answers_every_control_of_a_page(path):
    tab, events = Tab(path), Controls(our_site()[path].decode()).events
    assert len(events) > 10
    for kind, details in events:
        tab.send(kind, **details)
        tab.wait(0.1)
    assert tab.state != "error"


def test_drawing_changes_nothing():
    """Two tabs are used alike, but one is drawn again after each event."""

    def use(again):
        tab, replies = Tab("three/index.html"), []
        events = "run toggle_watch edit share toggle_versions renumber run_changes pause step undo"
        for event in events.split():
            for reply in (tab.send(event), tab.wait(0.5) or tab.send("tick")):
                replies.append((reply.updates, repr(reply.effects), reply.wake))
                for panel in tab.page.panels * again:
                    panel.draw(View())
        return replies, tab.machine.save().core

    assert use(again=0) == use(again=2)
