"""A page's Python: it is told what the page is, and then answers its events one by one."""

from runhere.player.view import Event, Part, Reply, View


class Page:
    def __init__(self) -> None:
        self.view = View()
        self.parts: list[Part] = []
        self.held: list[Event] | None = None  # what happens while the program is being fetched

    def handle(self, event: Event) -> Reply:
        if self.held is None:
            self._dispatch(event)
        elif event["type"] != "fetched":
            self.held.append(event)
        else:
            held, self.held = self.held, None
            for each in (event, *held):
                self._dispatch(each | {"now": event["now"]})
        return self.view.take()

    def _dispatch(self, event: Event) -> None:
        if event["type"] == "open":
            self.parts = self._parts(event)
        for part in self.parts:
            if handler := getattr(part, f"on_{event['type']}", None):
                handler(event)
        for part in self.parts:
            part.refresh(event["now"])
        if any(name == "fetch" for name, _ in self.view.reply.effects):
            self.held = []

    def _parts(self, opening: Event) -> list[Part]:
        """Each kind of page imports only what it needs."""
        if opening["lesson"]["rules"] == "match":
            from runhere.player.match import MatchPage

            return [MatchPage(self.view)]
        from runhere.player.player import player_parts

        return player_parts(self.view, opening)
