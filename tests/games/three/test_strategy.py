import re
from functools import cache
from random import Random

import pytest

from runhere.errors import RunHereError
from runhere.games import Board, IllegalMove
from runhere.games.three.board import LINES, OPPONENT, empty_squares
from runhere.games.three.strategy import best_squares, computer_move, hint
from runhere.messages import translate


class Dice(Random):
    """Rolls the number that most favours a careless move, and remembers what it chose among."""

    def random(self):
        return 0.0

    def choice(self, options):
        self.options = options
        return options[0]


@cache
def destiny(board):
    """Who wins with perfect play, worked out from the rules alone."""
    if board.over:
        return board.winner
    endings = {destiny(board.play(square)) for square in empty_squares(board)}
    return next(ending for ending in (board.turn, None, OPPONENT[board.turn]) if ending in endings)


@pytest.mark.parametrize("first", "XO")
def test_the_top_level_loses_no_possible_game(first):
    @cache
    def winners(board):
        if board.over:
            return {board.winner}
        squares = empty_squares(board)
        if board.turn == "O":
            computer_move(board, "perfect", dice := Dice())
            squares = dice.options
        return set().union(*(winners(board.play(square)) for square in squares))

    assert winners(Board(first_player=first)) == {"O", None}


def test_easier_levels_lose_more_often():
    def losses(level):
        chance, lost = Random(1), 0
        for _ in range(200):
            board = Board()
            while not board.over:
                player = level if board.turn == "O" else "perfect"
                board = board.play(computer_move(board, player, chance))
            lost += board.winner == "X"
        return lost

    assert losses("easy") > losses("medium") > losses("perfect") == 0


def test_a_best_square_gives_nothing_away(boards):
    for board in boards:
        if not board.over:
            assert {destiny(board.play(s)) for s in best_squares(board)} == {destiny(board)}


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ("123456789", "5 takes the centre, which is on four lines"),
        ("XX3OO6789", "3 completes X's top row"),
        ("OX3X5678O", "5 blocks O's diagonal"),
        ("X23456789", "5 is O's only safe square"),
        ("XO3456789", "4 leads to a win for X, whatever O does"),
        ("XO34X678O", "4 gives X two ways to win"),
        ("XOXXOOOX9", "9 is the last square"),
    ],
)
def test_hints(fields, words):
    assert hint(Board(fields)) == (int(words[0]), words)


def completed_lines(board, square, mark):
    fields = board.fields.replace(str(square), mark)
    return {
        translate(name) for line, name in LINES.items() if all(fields[s - 1] == mark for s in line)
    }


def test_every_hint_is_a_best_move_for_a_true_reason(boards):
    for board in (board for board in boards if not board.over):
        square, words = hint(board)
        me, you, after = board.turn, OPPONENT[board.turn], board.play(square)
        threats = sum(bool(completed_lines(after, s, me)) for s in empty_squares(after))
        safe = [s for s in empty_squares(board) if destiny(board.play(s)) != you]
        truths = {
            **{f"completes {me}'s {name}": True for name in completed_lines(board, square, me)},
            **{f"blocks {you}'s {name}": True for name in completed_lines(board, square, you)},
            f"gives {me} two ways to win": threats > 1 and destiny(after) == me,
            f"leads to a win for {me}, whatever {you} does": destiny(after) == me,
            f"holds out longest, but {you} can force a win": not safe,
            "is the last square": after.fields.isalpha(),
            f"is {me}'s only safe square": safe == [square],
            "takes the centre, which is on four lines": square == 5,
            f"is safe, and makes {you} block": square in safe and threats == 1,
            f"keeps {me} safe": square in safe,
        }
        assert truths[words.removeprefix(f"{square} ")], (board, words)
        assert destiny(after) == destiny(board)


def test_a_finished_game_has_no_hint():
    with pytest.raises(IllegalMove, match="The game is over"):
        hint(Board("XXXOO6789"))


def test_an_unknown_level_is_refused():
    with pytest.raises(RunHereError, match=re.escape("easy, medium, perfect, not 'hard'")):
        computer_move(Board(), "hard", Random())
