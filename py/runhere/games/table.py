"""Every game, by the name that a lesson's `rules` gives it."""

from runhere.games.battle.panel import BattlePanel
from runhere.games.match.panel import MatchPanel
from runhere.games.match.rules import Match
from runhere.games.three.panel import ThreePanel
from runhere.games.three.strategy import LEVELS
from runhere.player.game import Game, PageGame, ProgramGame

GAMES: dict[str, Game] = {
    "three": ProgramGame(ThreePanel, has_hints=True),
    "battle": ProgramGame(BattlePanel),
    "match": PageGame(MatchPanel, "match.html", {"match": Match(), "levels": LEVELS}, "^[1-9nN]$"),
}


def page_game(rules: str | None) -> PageGame | None:
    """The game of this name, if it is one that takes the place of a lesson's program."""
    game = GAMES.get(rules or "")
    return game if isinstance(game, PageGame) else None


def program_game(rules: str | None) -> ProgramGame | None:
    """The game of this name, if it is one that a lesson's program plays."""
    game = GAMES.get(rules or "")
    return game if isinstance(game, ProgramGame) else None
