"""The world outside Python: the browser's last known state, and the effects to send it."""

from collections.abc import Callable
from random import Random

from runhere.player.page.budget import Budget
from runhere.player.page.live_regions import as_change
from runhere.player.protocol import Announce, Effect, Event, Intersection, Moment, Visibility


class Browser:
    """Holds the page's clocks and visibility, and collects the effects for the next reply."""

    def __init__(
        self, stopwatch: Callable[[], float], chance: Random, budget: Budget | None = None
    ) -> None:
        """`stopwatch` gives seconds, and unlike the page's clock moves during an event.

        Players that share a page are given the same `budget`.
        """
        self.stopwatch, self.chance = stopwatch, chance
        self.rewind_budget = budget or Budget()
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

    def update(self, event: Event, moment: Moment) -> None:
        """Record an event's moment, and any change in the player's visibility."""
        self.moment = moment
        match event:
            case Visibility():
                self._tab_visible = event.visible
            case Intersection():
                self._in_view[event.id] = event.visible

    def ask(self, effect: Effect) -> None:
        """Add an effect to the next reply."""
        self._effects.append(effect)

    def announce(self, message: str) -> None:
        """Have a screen reader speak a message, even if it repeats the last one."""
        self._announced = as_change(self._announced, message)
        self.ask(Announce(self._announced))

    def take_effects(self) -> list[Effect]:
        """Return the effects that have been asked for, and forget them."""
        effects, self._effects = self._effects, []
        return effects
