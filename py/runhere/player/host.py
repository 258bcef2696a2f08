"""Messages from the page that embeds the player. The script lets in only its sender and version,
since it must know whether to start Python; whatever else is malformed is ignored here.
"""

from runhere.player.hands import Hands
from runhere.player.sources import Sources
from runhere.player.view import Event, Part


class Host(Part):
    def __init__(self, sources: Sources, hands: Hands) -> None:
        self.sources, self.hands, self.runner = sources, hands, sources.runner

    def on_message(self, event: Event) -> None:
        message, runner = event["message"], self.runner
        match message:
            case {"type": "run"} if runner.runs:
                runner.resume()
            case {"type": "run" | "reset"}:
                self.sources.on_reset(event)
            case {"type": "pause"}:
                runner.paused = True
            case {"type": "type", "text": str(text)}:
                self.hands.type(text)
            case {"type": "load"}:
                self._load(message, event)

    def _load(self, message: Event, event: Event) -> None:
        text, name = message.get("text"), message.get("name", "program")
        data = text.encode(errors="replace") if isinstance(text, str) else event.get("data")
        if data is not None and isinstance(name, str):
            self.sources.open_file(data, name, event["now"], sent=True)
