"""What the worker calls. It only converts between JavaScript's values and Python's."""

import json
from importlib import import_module
from typing import Any

from runhere.player.page import Page

js = import_module("js")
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
        copy = js.Uint8Array.new(len(content))
        copy.assign(content)
        setattr(answer.buffers, name, copy.buffer)
        answer.transfer.push(copy.buffer)
    return answer
