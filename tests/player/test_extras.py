"""A page downloads the decoder only for a file that may be text in another encoding than UTF-8."""

from base64 import b64encode
from types import SimpleNamespace

import pytest

from runhere.player import extras
from runhere.player.protocol import Open, OpenFile

SPRITE = bytes.fromhex("3c4281a58199423c")
WESTERN = '10 PRINT "£5"'.encode("cp1252")


def opening(name, data):
    event = Open.__new__(Open)
    event.lesson = SimpleNamespace(files={name: b64encode(data).decode()})
    return event


@pytest.mark.parametrize(
    ("event", "needed"),
    [
        (opening("face.BIN", SPRITE), False),
        (opening("lib.inc", WESTERN), True),
        (OpenFile("a.bas", WESTERN, "", []), True),
        (OpenFile("a.bas", '10 PRINT "£5"'.encode(), "", []), False),
        (OpenFile("a.tap", b"\x13\0\0\3" + SPRITE, "", []), False),
    ],
)
def test_only_what_may_be_text_needs_the_decoder(monkeypatch, event, needed):
    monkeypatch.setattr(extras, "find_spec", lambda _: None)
    assert extras.needs_decoder(event) == needed
