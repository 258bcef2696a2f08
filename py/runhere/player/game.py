"""What the player and the pages need to know of a game. `games/table.py` has one for each."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from runhere.player.board_panel import BoardPanel
from runhere.player.page.browser import Browser
from runhere.player.page.view import Panel
from runhere.player.protocol import Open


class ProgramGame(NamedTuple):
    """A game that a Spectrum program plays, and whose board a panel describes."""

    board: type[BoardPanel[Any]]
    has_hints: bool = False


class PageGame(NamedTuple):
    """A game that is played in the page itself, with no Spectrum and no program."""

    panel: Callable[[Browser, Open], Panel]
    template: str  # of its markup
    values: Mapping[str, object]  # that the template needs
    keys: str  # a regular expression for the keys that it takes from the browser


Game = ProgramGame | PageGame
