"""The rules of three games, as immutable values: a move gives a new position.

>>> Board().play(1).play(4).play(2).play(5).play(3).winner
'X'
"""

from runhere.games.battle import Battle
from runhere.games.board import Board
from runhere.games.errors import IllegalMove
from runhere.games.match import Match

__all__ = ["Battle", "Board", "IllegalMove", "Match"]
