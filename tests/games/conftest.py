from random import Random

import pytest

from runhere.games import Battle, Board
from runhere.games.three.board import empty_squares


@pytest.fixture(scope="session")
def boards():
    """Every position that play can reach with X first."""
    found, level = [], {Board()}
    while level:
        found += sorted(level, key=repr)
        level = {b.play(square) for b in level if not b.over for square in empty_squares(b)}
    return found


@pytest.fixture(scope="session")
def battle_turns():
    """Each position and the human's move from it, in twenty games of random play."""
    turns, chance = [], Random(0)
    for game in range(20):
        battle = Battle.start(advanced=game % 2 == 1)
        while not battle.over:
            move = chance.choice(battle.moves)
            turns.append((battle, move))
            battle = battle.play(*move)
    return turns
