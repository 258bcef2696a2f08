"""The world outside Python: what the browser last said, and what it is next to be asked."""

from collections.abc import Callable
from random import Random

from runhere.player.live_regions import unlike
from runhere.player.protocol import Announce, Effect, Event, Intersection, Moment, Visibility


class Browser:
    def __init__(self, stopwatch: Callable[[], float], chance: Random) -> None:
        """`stopwatch` gives seconds, and unlike the page's clock moves during an event."""
        self.stopwatch, self.chance = stopwatch, chance
        self.moment = Moment(0, 0, None, "")
        self._effects: list[Effect] = []
        self._announced = ""
        self._tab_visible = True
        self._in_view = {"player": True}  # by element

    @property
    def now(self) -> float:
        return self.moment.now

    @property
    def visible(self) -> bool:
        return self._tab_visible and any(self._in_view.values())

    def hear(self, event: Event, moment: Moment) -> None:
        self.moment = moment
        match event:
            case Visibility():
                self._tab_visible = event.visible
            case Intersection():
                self._in_view[event.id] = event.visible

    def ask(self, effect: Effect) -> None:
        self._effects.append(effect)

    def announce(self, news: str) -> None:
        self._announced = unlike(self._announced, news)
        self.ask(Announce(self._announced))

    def take_effects(self) -> list[Effect]:
        effects, self._effects = self._effects, []
        return effects
