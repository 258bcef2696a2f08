"""A lesson's `rules` at work: they read the running program's variables to say what is on the
board, make its squares pressable, and give hints. If the program does not fit, they step aside."""

from collections.abc import Mapping
from typing import Any, Generic, TypeVar

from runhere.core.beam import LEFT, TOP
from runhere.core.monitor import HEIGHT, WIDTH
from runhere.games import Battle, Board, words
from runhere.games.strategy import hint
from runhere.games.variables import battle_from, board_from
from runhere.machine.rom48 import interpreter
from runhere.player.hands import Hands
from runhere.player.view import Event, Part, View

Position = TypeVar("Position")
Variables = Mapping[str, Any]


class Guide(Part, Generic[Position]):
    def __init__(self, view: View, hands: Hands) -> None:
        self.view, self.hands, self.machine = view, hands, hands.runner.machine
        self.position: Position | None = None  # when the screen last settled

    def read(self, variables: Variables, /) -> Position | None:
        raise NotImplementedError

    def describe(self, position: Position, /) -> str:
        raise NotImplementedError

    def moves(self, before: Position, after: Position, /) -> str:
        raise NotImplementedError

    def keys_for(self, x: float, y: float, position: Position, variables: Variables) -> str:
        """What to type for a press that is `x` and `y` pixels from the paper's top left."""
        raise NotImplementedError

    def commentary(self) -> str | None:
        before = self.position
        self.position = now = self.read(interpreter.values(self.machine.memory))
        self.view.text("board", self.describe(now) if now else "")
        self.view.set("screen", "@data-pressable", "" if now else None)
        if now is None:
            return None
        return self.moves(before, now) if before else self.describe(now)

    def on_point(self, event: Event) -> None:
        variables = interpreter.values(self.machine.memory)
        position = self.read(variables)
        if position and not self.machine.report:
            x, y = event["x"] * WIDTH - 8 * LEFT, event["y"] * HEIGHT - TOP
            if keys := self.keys_for(x, y, position, variables):
                self.hands.type(keys)


class ThreeGuide(Guide[Board]):
    GRID_LEFT, GRID_TOP, SQUARE_WIDTH, SQUARE_HEIGHT = 56, 23, 48, 40

    read = staticmethod(board_from)
    describe = staticmethod(words.board_in_words)
    moves = staticmethod(words.board_moves_in_words)

    def keys_for(self, x: float, y: float, position: Board, variables: Variables) -> str:
        column = int((x - self.GRID_LEFT) // self.SQUARE_WIDTH)
        row = int((y - self.GRID_TOP) // self.SQUARE_HEIGHT)
        return str(3 * row + column + 1) if row in range(3) and column in range(3) else ""

    def commentary(self) -> str | None:
        before, said = self.position, super().commentary()
        if self.position != before:
            self.view.text("hint", "")
        self.view.show("hint-button", self.position and not self.machine.report)
        return said

    def on_hint(self, event: Event) -> None:
        if board := self.read(interpreter.values(self.machine.memory)):
            self.view.text("hint", "The game is over." if board.over else f"{hint(board)[1]}.")


class BattleGuide(Guide[Battle]):
    SQUARE = 16  # pixels. Row or column n has its piece in character cell 2n.

    read = staticmethod(battle_from)
    describe = staticmethod(words.battle_in_words)
    moves = staticmethod(words.battle_moves_in_words)

    def keys_for(self, x: float, y: float, position: Battle, variables: Variables) -> str:
        row, column = (round((pixels - 4) / self.SQUARE) for pixels in (y, x))
        if row not in range(1, 10) or column not in range(1, 10):
            return ""
        square, settled = 10 * row + column, self.machine.keyboard.idle
        changed_mind = settled and variables.get("picked") and square in position.human
        return "{DELETE}" * bool(changed_mind) + f"{square}\n"


GUIDES: dict[str, type[Guide[Any]]] = {"three": ThreeGuide, "battle": BattleGuide}
