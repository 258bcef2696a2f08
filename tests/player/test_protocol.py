import re

import pytest

from runhere.player import protocol
from runhere.player.view import View
from runhere.runtime import WEB, wheel
from support.tab import Tab

MOMENT = {"now": 0, "date": 0, "audio": None, "address": ""}
SCRIPTS = "".join(
    path.read_text(encoding="utf-8")
    for path in (*WEB.glob("page/*"), WEB / "ide.js", WEB / "head-start.js")
)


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


def test_the_page_sends_exactly_the_events_that_are_declared():
    sources = [*WEB.glob("templates/*"), *wheel.PACKAGE.glob("player/**/*.py")]
    markup = "".join(
        path.read_text(encoding="utf-8") for path in sources if path.stem != "protocol"
    )
    markup += Tab("three/index.html").files["three/index.html"].decode()
    sent = {*re.findall(r'data-(?:do|input)="(\w+)"', markup)}
    sent |= {*re.findall(r'(?:send\(|tell\(|return \[\[|takeOver\(event, )"(\w+)"', SCRIPTS)}
    assert sent - {"retry", "reload", "fullscreen", "pick", "copy"} == set(protocol.EVENTS)


def test_the_scripts_do_every_effect_with_its_own_fields():
    for effect in protocol.Effect.__subclasses__():
        taken = re.search(rf"(?m)^  {effect.type}(?:: )?\((?:{{ (.*?) }})?\)", SCRIPTS)[1] or ""
        assert {each.split(":")[0] for each in taken.split(", ") if each} == set(effect.fields)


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
