"""A lesson's `rules` at work: they read the running program's variables to say what is on the
board, make its squares pressable, and give hints. If the program does not fit, they step aside."""

from typing import Any

from runhere.games.battle.panel import BattlePanel
from runhere.games.board_panel import BoardPanel
from runhere.games.three.panel import ThreePanel

BOARDS: dict[str, type[BoardPanel[Any]]] = {"three": ThreePanel, "battle": BattlePanel}
