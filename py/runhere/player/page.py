"""A page's Python: it is told what the page is, and then answers its events one by one."""

from runhere.player.view import Event, Part, Reply, View


class Page:
    def __init__(self) -> None:
        self.view = View()
        self.parts: list[Part] = []

    def handle(self, event: Event) -> Reply:
        if event["type"] == "open":
            self.parts = self._parts(event)
        for part in self.parts:
            if handler := getattr(part, f"on_{event['type']}", None):
                handler(event)
        for part in self.parts:
            part.refresh(event["now"])
        return self.view.take()

    def _parts(self, opening: Event) -> list[Part]:
        """Each kind of page imports only what it needs."""
        if opening["lesson"]["rules"] == "match":
            from runhere.player.match import MatchPage

            return [MatchPage(self.view)]
        from runhere.player.player import player_parts

        return player_parts(self.view, opening)
