"""Battle's position, read from the BASIC variables of its tape."""

from collections.abc import Mapping

from runhere.games.battle.rules import GOAL, Battle
from runhere.games.errors import IllegalMove


def battle_from(variables: Mapping[str, object]) -> Battle | None:
    """The position in `b$`, whose nth character is what stands on square n."""
    cells = variables.get("b$")
    if not isinstance(cells, str):
        return None
    human, computer = (
        frozenset(square for square, cell in enumerate(cells, 1) if cell == mark) for mark in "OX"
    )
    try:
        battle = Battle(human, computer)
    except IllegalMove:
        return None
    expected = {"hs": battle.human_score, "cs": battle.computer_score, "goal": GOAL}
    return battle if all(variables.get(name) == expected[name] for name in expected) else None
