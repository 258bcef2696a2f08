"""Three in a Row played well: the computer's moves, and hints with their reasons."""

from functools import cache
from typing import TYPE_CHECKING

from runhere.errors import RunHereError
from runhere.games.errors import IllegalMove
from runhere.games.three.board import LINES, OPPONENT, SQUARES, Board, empty_squares, squares_of
from runhere.messages import translate

if TYPE_CHECKING:
    from random import Random

# The chance, at each level, that the computer plays any empty square without thinking.
LEVELS = {"easy": 0.7, "medium": 0.3, "perfect": 0.0}

CENTRE = 5
Squares = frozenset[int]


def computer_move(board: Board, level: str, chance: "Random") -> int:
    """The square that the computer marks. `chance` also chooses among equally good moves."""
    if level not in LEVELS:
        raise RunHereError(f"The level is one of {', '.join(LEVELS)}, not {level!r}.")
    best = best_squares(board)
    return chance.choice(empty_squares(board) if chance.random() < LEVELS[level] else best)


def hint(board: Board) -> tuple[int, str]:
    """A best move and why, such as `(5, "5 blocks O's diagonal")`."""
    ranked = {square: reason(board, square) for square in best_squares(board)}
    square = min(ranked, key=lambda square: ranked[square][0])
    return square, ranked[square][1]


def reason(board: Board, square: int) -> tuple[int, str]:
    """The plainest reason to play one of the best squares, as its rank and its text.

    A lower rank is a plainer reason.
    """
    me, you = board.turn, OPPONENT[board.turn]
    mine, yours = squares_of(board, me), squares_of(board, you)
    worth = move_worths(board)
    threats = winning_squares(mine | {square}, yours)
    completed, blocked = line_in(mine | {square}), line_in(yours | {square})
    reasons = [
        (completed, "move_completes"),
        (blocked, "move_blocks"),
        (len(threats) > 1, "move_forks"),
        (worth[square] > 0, "move_wins"),
        (worth[square] < 0, "move_holds_out"),
        (len(worth) == 1, "move_last"),
        (sum(value >= 0 for value in worth.values()) == 1, "move_only_safe"),
        (square == CENTRE, "move_centre"),
        (threats, "move_threatens"),
        (True, "move_safe"),
    ]
    rank, name = next((rank, name) for rank, (holds, name) in enumerate(reasons) if holds)
    line = completed or blocked
    return rank, translate(name, square=square, mark=me, other=you, line=line and translate(line))


def best_squares(board: Board) -> list[int]:
    """The empty squares that are best for the player whose turn it is."""
    worth = move_worths(board)
    return [square for square in worth if worth[square] == max(worth.values())]


def move_worths(board: Board) -> dict[int, int]:
    """Each empty square's worth to the player whose turn it is."""
    if board.over:
        raise IllegalMove("The game is over.")
    mine, yours = squares_of(board, board.turn), squares_of(board, OPPONENT[board.turn])
    return {square: worth_after(mine | {square}, yours) for square in empty_squares(board)}


@cache
def worth_after(mine: Squares, yours: Squares) -> int:
    """How the game ends for me, who have just moved, if both sides play perfectly.

    A win is above 0, and the sooner the higher; a draw is 0. What is best for you is worst for me.
    """
    free = free_squares(mine, yours)
    if line_in(mine):
        return 1 + len(free)
    return -max((worth_after(yours | {square}, mine) for square in free), default=0)


@cache
def line_in(squares: Squares) -> str | None:
    """The name of a line that lies wholly within `squares`."""
    return next((name for line, name in LINES.items() if squares.issuperset(line)), None)


def winning_squares(mine: Squares, yours: Squares) -> list[int]:
    """The free squares that would complete a line of `mine`."""
    return [square for square in free_squares(mine, yours) if line_in(mine | {square})]


def free_squares(mine: Squares, yours: Squares) -> Squares:
    """The squares that neither side holds."""
    return frozenset(SQUARES) - mine - yours
