from collections import Counter
from dataclasses import FrozenInstanceError
from functools import cache, reduce
from itertools import product

import pytest

import runhere.games
from runhere.errors import RunHereError
from runhere.games import Board, IllegalMove
from runhere.games.three.board import empty_squares


def played(keys):
    return reduce(Board.play, map(int, keys), Board())


def test_the_package_exports_four_names():
    assert runhere.games.__all__ == ["Battle", "Board", "IllegalMove", "Match"]
    assert issubclass(IllegalMove, RunHereError)


@pytest.mark.parametrize(
    ("keys", "over", "winner", "line"),
    [
        ("", False, None, None),
        ("1425", False, None, None),
        ("14253", True, "X", (1, 2, 3)),
        ("123546879", True, None, None),
        ("142596", True, "O", (4, 5, 6)),
        ("123456879", True, "X", (1, 5, 9)),
        ("31527", True, "X", (3, 5, 7)),
        ("253648791", True, "X", (1, 4, 7)),  # the top row too, but it is checked earlier
    ],
)
def test_results(keys, over, winner, line):
    board = played(keys)
    assert (board.over, board.winner, board.line) == (over, winner, line)


@pytest.mark.parametrize(
    ("fields", "verification", "winner"),
    [
        ("123456789", "123^456^789^147^258^369^159^753^", None),
        ("X234O678X", "X23^4O6^78X^X47^2O8^36X^XOX^7O3^", None),
        ("X2OOO6XXX", "X2O^OO6^XXX^XOX^2OX^O6X^XOX^XOO^", "X"),
    ],
)
def test_marks_from_neighbouring_triples_never_join(fields, verification, winner):
    assert (Board(fields).verification, Board(fields).winner) == (verification, winner)


def test_either_player_may_start():
    board = Board(first_player="O").play(5)
    assert (board.fields, board.turn) == ("1234O6789", "X")


def test_the_known_numbers_of_positions_and_games(boards):
    @cache
    def games(board):
        return 1 if board.over else sum(games(board.play(s)) for s in empty_squares(board))

    assert len(boards) == 5478
    assert Counter(b.winner for b in boards if b.over) == {"X": 626, "O": 316, None: 16}
    assert games(Board()) == 255168


def test_only_boards_that_play_can_reach_are_accepted(boards):
    reachable = {board.fields for board in boards}
    for fields in map("".join, product(*(f"{digit}XO" for digit in range(1, 10)))):
        if fields not in reachable:
            with pytest.raises(IllegalMove):
                Board(fields)


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["1234"], "nine characters, not '1234'"),
        ([None], "nine characters, not None"),
        (["12345678x"], "Square 9 holds X, O or 9, not 'x'"),
        (["213456789"], "Square 1 holds X, O or 1, not '2'"),
        (["XX3456789"], "with X first, cannot leave 2 X and 0 O"),
        (["X23456789", "O"], "with O first, cannot leave 1 X and 0 O"),
        (["XXXOOO789"], "O has moved after X won"),
        (["123456789", "XO"], "first player is 'X' or 'O', not 'XO'"),
    ],
)
def test_an_impossible_board_says_why(arguments, why):
    with pytest.raises(IllegalMove, match=why):
        Board(*arguments)


@pytest.mark.parametrize(
    ("keys", "square", "why"),
    [
        ("1", 1, "Square 1 is taken"),
        ("14253", 9, "The game is over"),
        *(("", square, "from 1 to 9") for square in (0, 10, -1, 12, "5", 5.0, True, None)),
    ],
)
def test_an_illegal_move_says_why(keys, square, why):
    with pytest.raises(IllegalMove, match=why):
        played(keys).play(square)


def test_a_board_never_changes():
    board = Board()
    board.play(5)
    with pytest.raises(FrozenInstanceError):
        board.fields = "X23456789"
    assert board == Board()
