"""What the worker calls. It only converts between JavaScript's values and Python's."""

import json
from importlib import import_module
from typing import Any

from runhere.machine.engine.browser import js, to_javascript
from runhere.player.page import Page

_page = Page()


def handle(text: str, data: Any) -> Any:
    event = json.loads(text)
    if data:
        event["data"] = data.to_bytes()
    reply = _page.handle(event)
    if event["type"] == "open":
        import_module("sitecustomize").started()
    plain = {"updates": reply.updates, "effects": reply.effects, "wake": reply.wake}
    answer = js.JSON.parse(json.dumps(plain | {"buffers": {}, "transfer": []}))
    for name, content in reply.buffers.items():
        buffer = to_javascript(content).buffer
        setattr(answer.buffers, name, buffer)
        answer.transfer.push(buffer)
    return answer
