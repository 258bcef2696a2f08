"""What the worker calls. It only converts between JavaScript's values and Python's."""

import json
from importlib import import_module
from random import Random
from time import monotonic
from typing import Any

from runhere.games.table import GAMES
from runhere.machine.engine.browser import js, to_javascript
from runhere.player import extras
from runhere.player.browser import Browser
from runhere.player.player import Player
from runhere.player.protocol import decode

extras.install()
_page = Player(Browser(monotonic, Random()), GAMES)
_encode = json.JSONEncoder(default=lambda _: None).encode  # bytes are put in afterwards
_parse, _JsBuffer = js.JSON.parse, type(js.ArrayBuffer.new(0))


def handle(text: str, data: Any) -> Any:
    message, starting = json.loads(text), not _page.panels
    if data:
        message["data"] = data.to_bytes()
    reply = _page.handle(*decode(message))
    if starting and _page.panels:
        import_module("sitecustomize").started()
    effects = [{"type": effect.type} | vars(effect) for effect in reply.effects]
    plain = {"updates": reply.updates, "effects": effects, "wake": reply.wake, "transfer": []}
    answer = _parse(_encode(plain))
    for place, effect in enumerate(effects):
        for name, value in effect.items():
            if isinstance(value, (bytes, _JsBuffer)):
                buffer = to_javascript(value).buffer if isinstance(value, bytes) else value
                setattr(answer.effects[place], name, buffer)
                answer.transfer.push(buffer)
    return answer
