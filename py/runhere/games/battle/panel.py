"""Battle's panel, which makes the squares clickable and announces the moves."""

import re
from itertools import product

from runhere.games import Battle
from runhere.games.battle import descriptions as words
from runhere.games.battle.variables import battle_from
from runhere.player.board_panel import BoardPanel, PressableArea, Variables, square_at


class BattlePanel(BoardPanel[Battle]):
    """Follows a game of Battle on the Spectrum, by reading the program's variables."""

    SQUARES = tuple(  # row or column n has its piece in character cell 2n
        square_at(16 * column - 4, 16 * row - 4, 16, 16, f"{row}{column}\n")
        for row, column in product(range(1, 10), repeat=2)
    )

    read = staticmethod(battle_from)
    describe = staticmethod(words.battle_in_words)

    # On our tape's screen: the board and what is being typed; the scores and the computer's move
    DRAWN = re.compile(r"(?m)^[ 1-9OX░▀-▟]{21}|(?<=From  |To    ).{4}$")
    ANNOUNCED = re.compile(r"(?m)(You |Me  ) \([OX]\) \d|^X (is thinking|moves|captures).*")

    def describe_move(self, before: Battle | None, after: Battle, /) -> str:
        return words.battle_turn_in_words(before, after, thinking=not self.machine.waiting)

    def unannounced_text(self, screen: str, /) -> str:
        if "▛" in screen and self.workspace.document.origin.of_lesson:
            screen = self.DRAWN.sub("", screen)
        return self.ANNOUNCED.sub("", screen) if self.position else screen

    def keys_for(self, square: PressableArea, position: Battle, variables: Variables, /) -> str:
        picked = self.machine.keyboard.idle and variables.get("picked")
        changed_mind = picked and int(square.keys) in position.human
        return "{DELETE}" + square.keys if changed_mind else square.keys
