"""The match: one game of Three in a Row after another, with a running score."""

from dataclasses import dataclass, field
from typing import NamedTuple

from runhere.games.errors import IllegalMove
from runhere.games.three.board import OPPONENT, Board
from runhere.messages import translate


class Score(NamedTuple):
    """The numbers of games that X has won, that O has won, and that were drawn."""

    x: int = 0
    o: int = 0
    draws: int = 0


@dataclass(frozen=True)
class Match:
    """The game on the `board`, and a `score` that counts each game as its last move is played."""

    board: Board = field(default_factory=Board)
    score: Score = field(default_factory=Score)

    def __post_init__(self) -> None:
        if not isinstance(self.board, Board):
            raise IllegalMove(f"A match is played on a Board, not {self.board!r}.")
        if not isinstance(self.score, Score):
            raise IllegalMove(f"A match takes another match's score, not {self.score!r}.")

    @property
    def fields(self) -> str:
        return self.board.fields

    @property
    def verification(self) -> str:
        return self.board.verification

    @property
    def first_player(self) -> str:
        """Who started this game."""
        return self.board.first_player

    @property
    def state(self) -> str:
        """The result, or whose turn it is, ready to show."""
        if self.board.winner:
            return translate("match_won", mark=self.board.winner)
        return (
            translate("match_drawn")
            if self.board.over
            else translate("match_turn", mark=self.board.turn)
        )

    @property
    def state_class(self) -> str:
        """The CSS class of the box that shows `state`: "x", "o", "d", or "" during play."""
        if self.board.winner:
            return self.board.winner.lower()
        return "d" if self.board.over else ""

    def play(self, square: int) -> "Match":
        """The match after the player whose turn it is marks `square`."""
        board = self.board.play(square)
        x, o, draws = self.score
        drawn = board.over and not board.winner
        return Match(
            board, Score(x + (board.winner == "X"), o + (board.winner == "O"), draws + drawn)
        )

    def next_game(self) -> "Match":
        """A new board. The loser starts, or after a draw the player who went second.

        An unfinished game counts for nothing, and the same player starts again.
        """
        first = self.first_player
        if self.board.over:
            first = OPPONENT[self.board.winner or first]
        return Match(Board(first_player=first), self.score)
