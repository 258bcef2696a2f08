"""The rules of three games, as immutable values: a move gives a new position.

>>> Board().play(1).play(4).play(2).play(5).play(3).winner
'X'
"""

from runhere.games.battle.rules import Battle
from runhere.games.errors import IllegalMove
from runhere.games.match.rules import Match
from runhere.games.three.board import Board

__all__ = ["Battle", "Board", "IllegalMove", "Match"]
