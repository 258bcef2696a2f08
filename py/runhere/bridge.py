"""What the worker calls. It keeps each player's Python side, and converts JavaScript's values."""

import gc
import json
from random import Random
from time import monotonic
from typing import Any

from runhere.games.table import GAMES
from runhere.machine.engine.browser import js, to_javascript
from runhere.player import extras
from runhere.player.page.browser import Browser
from runhere.player.page.budget import Budget
from runhere.player.player import Player
from runhere.player.protocol import Reply, decode

players: dict[int, Player] = {}  # by the ids that the page gives them
_rewind_budget = Budget()

_encode = json.JSONEncoder(default=lambda _: None).encode  # bytes are put in afterwards
_parse, _JsBuffer = js.JSON.parse, type(js.ArrayBuffer.new(0))


def handle(player_id: int, text: str, data: Any, may_wait: bool) -> Any:
    """Answer one player's event, which comes as JSON with any bytes beside it.

    If the event needs the decoder and `may_wait` is true, this does nothing and returns None.
    """
    message = json.loads(text)
    if data:
        message["data"] = data.to_bytes()
    event, moment = decode(message)
    if may_wait and extras.needs_decoder(event):
        return None
    if player_id not in players:
        players[player_id] = Player(Browser(monotonic, Random(), _rewind_budget), GAMES)
    return _to_javascript(players[player_id].handle(event, moment))


def close(player_id: int) -> None:
    """Free a player's document and machine."""
    players.pop(player_id, None)
    gc.collect()


def install_decoder(archive: Any) -> None:
    """Install chardet from the zip file that the worker has fetched."""
    extras.install(archive.to_bytes())


def _to_javascript(reply: Reply) -> Any:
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
