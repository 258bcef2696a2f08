import pytest
from hypothesis import given
from hypothesis import strategies as st

from runhere.games import Battle
from runhere.games.battle.variables import battle_from

CELLS = "#" * 10 + "O.O...X.X#.O.....X.#" * 4 + "O.O...X.X#" + "#" * 10
BATTLE = {"b$": CELLS, "hs": 0, "cs": 0, "goal": 6}


def test_a_battle_is_read_from_its_string_and_scores():
    assert battle_from(BATTLE) == Battle()
    assert battle_from(BATTLE | {"b$": CELLS.replace("X", ".", 1), "hs": 1}).human_score == 1


@pytest.mark.parametrize(
    "change",
    [{"b$": None}, {"b$": ""}, {"b$": CELLS[1:]}, {"b$": CELLS + "X"}, {"hs": 1}, {"goal": 3}],
)
def test_an_edited_battle_is_no_battle(change):
    assert battle_from(BATTLE | change) is None


VALUES = st.recursive(st.integers() | st.floats() | st.text("OX.#"), st.lists, max_leaves=12)


@given(st.dictionaries(st.sampled_from([*BATTLE]), VALUES))
def test_no_variables_raise_an_error(variables):
    assert isinstance(battle_from(variables), Battle | None)
