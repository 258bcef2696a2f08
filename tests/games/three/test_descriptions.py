import pytest

from runhere.games import Board
from runhere.games.three.descriptions import board_in_words, board_moves_in_words


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ("123456789", "The board is empty. X to move."),
        ("1234X6789", "X has 5. Empty: 1, 2, 3, 4, 6, 7, 8 and 9. O to move."),
        ("OOX4X6X89", "X has 3, 5 and 7. O has 1 and 2. X wins with the diagonal: 3, 5 and 7."),
        ("XOXXOOOXX", "X has 1, 3, 4, 8 and 9. O has 2, 5, 6 and 7. The game is a draw."),
    ],
)
def test_a_board_in_words(fields, words):
    assert board_in_words(Board(fields)) == words


@pytest.mark.parametrize(
    ("before", "after", "words"),
    [
        ("123456789", "1234X6789", "X took 5."),
        ("1234X6789", "O234X678X", "O took 1. X took 9."),
        ("1234X6789", "123456789", "New game."),
        ("123456789", "123456789", ""),
        ("1234X6789", "1234X6789", ""),
        ("O234X6789", "1234X6789", ""),
    ],
)
def test_moves_on_a_board_in_words(before, after, words):
    assert board_moves_in_words(Board(before), Board(after)) == words
