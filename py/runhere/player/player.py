"""The entry point of a page's Python, which answers the page's events one by one."""

from collections.abc import Mapping

from runhere.errors import RunHereError
from runhere.messages import translated
from runhere.player.document.addresses import fetchable
from runhere.player.game import Game, PageGame
from runhere.player.page.browser import Browser
from runhere.player.page.live_regions import ANSWERS
from runhere.player.page.view import Panel, View
from runhere.player.panels import player_panels
from runhere.player.protocol import Event, Fetch, Fetched, Moment, Open, Reply


class Player:
    """One player on a page. It makes its panels after `Open`, and passes them each event."""

    def __init__(self, browser: Browser, games: Mapping[str, Game]) -> None:
        self._games = games
        self.browser, self.view = browser, View()
        self.panels: list[Panel] = []
        self._opening: Open | None = None
        self._early: list[Event] = []  # what happens while the program is being fetched

    def handle(self, event: Event, moment: Moment) -> Reply:
        """Handle one event, and return what the page should change and do."""
        opening = event if isinstance(event, Open) else self._opening
        with translated(opening.lesson.words if opening else {}):
            return self._answer(event, moment)

    def _answer(self, event: Event, moment: Moment) -> Reply:
        self.browser.update(event, moment)
        match event:
            case Open():
                self._open(event)
            case Fetched():
                self._begin(event)
            case _ if self.panels:
                self._dispatch(event)
            case _:
                self._early.append(event)
        for panel in self.panels:
            panel.draw(self.view)
        for region in ANSWERS.get(type(event), ()):
            self.view.repeat(region)
        if self.panels:
            self.view.set("player", "@data-python", "ready")
        updates, wake = self.view.take()
        return Reply(updates, self.browser.take_effects(), wake)

    def _open(self, opening: Open) -> None:
        self._opening, source = opening, opening.query.get("src")
        if opening.lesson.has_program:
            return
        if not source or isinstance(self._games.get(opening.lesson.rules or ""), PageGame):
            self._begin(None)
            return
        try:
            self.browser.ask(Fetch(fetchable(source, self.browser.moment.address)))
        except RunHereError as error:
            self._begin(error)

    def _begin(self, program: Fetched | RunHereError | None) -> None:
        if not (opening := self._opening):
            raise TypeError("the first event must be Open")
        game = self._games.get(opening.lesson.rules or "")
        if isinstance(game, PageGame):
            self.panels = [game.panel(self.browser, opening)]
        else:
            self.panels = player_panels(self.browser, opening, program, game)
        early, self._early = self._early, []
        for event in (opening, *early):
            self._dispatch(event)

    def _dispatch(self, event: Event) -> None:
        for panel in self.panels:
            panel.handle(event)
        for panel in self.panels:
            panel.observe()
