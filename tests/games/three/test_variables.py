import pytest
from hypothesis import given
from hypothesis import strategies as st

from runhere.games import Board
from runhere.games.three.variables import board_from


def test_a_board_is_read_from_b():
    assert board_from({"b()": [1, 0, 0, 0, 2.0, 0, 0, 0, 1]}) == Board("X234O678X")


@pytest.mark.parametrize(
    "cells", [None, 1, [0] * 8, [0] * 10, [3] + [0] * 8, [0.5] * 9, [[0]] * 9, [1] * 9]
)
def test_any_other_b_is_no_board(cells):
    assert board_from({"b()": cells}) is None


VALUES = st.recursive(st.integers() | st.floats() | st.text("OX.#"), st.lists, max_leaves=12)


@given(st.dictionaries(st.just("b()"), VALUES))
def test_no_variables_raise_an_error(variables):
    assert isinstance(board_from(variables), Board | None)


def test_a_line_is_a_win_only_in_a_program_that_judges_and_has_not_played_on():
    line, played_on = [1, 1, 1, 2, 2, 0, 0, 0, 0], [1, 1, 1, 2, 2, 0, 2, 0, 0]
    assert board_from({"b()": line, "winner": 1}) == Board("XXXOO6789")
    for board in board_from({"b()": line}), board_from({"b()": played_on, "winner": 0}):
        assert (board.line, board.winner, board.over) == ((1, 2, 3), None, False)
