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
from runhere.player.protocol import Event, Hint, Point
from runhere.player.view import Panel, View
from runhere.player.workspace import Workspace
from runhere.words import say

Position = TypeVar("Position")
Variables = Mapping[str, Any]


class BoardPanel(Panel, Generic[Position]):
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.emulator = workspace, workspace.emulator
        self.machine = workspace.emulator.machine
        self.position: Position | None = None  # when the screen last settled
        self.commentary: str | None = None  # on how it came about
        self._description = ""
        self._settlings = 0

    def read(self, variables: Variables, /) -> Position | None:
        raise NotImplementedError

    def describe(self, position: Position, /) -> str:
        raise NotImplementedError

    def moves(self, before: Position, after: Position, /) -> str:
        raise NotImplementedError

    def keys_for(self, x: float, y: float, position: Position, variables: Variables) -> str:
        """What to type for a press that is `x` and `y` pixels from the paper's top left."""
        raise NotImplementedError

    def _variables(self) -> Variables:
        suits = self.workspace.document.origin.of_lesson
        return interpreter.values(self.machine.memory) if suits else {}

    def handle(self, event: Event) -> None:
        if not isinstance(event, Point) or self.machine.report:
            return
        if position := self.read(variables := self._variables()):
            x, y = event.x * WIDTH - 8 * LEFT, event.y * HEIGHT - TOP
            if keys := self.keys_for(x, y, position, variables):
                self.emulator.input.type(keys)

    def observe(self) -> None:
        if self._settlings == self.emulator.screen.settlings:
            return
        self._settlings, before = self.emulator.screen.settlings, self.position
        self.position = now = self.read(self._variables())
        self._description = self.describe(now) if now else ""
        self.commentary = self.moves(before, now) if before and now else self._description or None

    def draw(self, view: View) -> None:
        view.text("board", self._description)
        view.flag("screen", "pressable", self.position)


class ThreePanel(BoardPanel[Board]):
    GRID_LEFT, GRID_TOP, SQUARE_WIDTH, SQUARE_HEIGHT = 56, 23, 48, 40

    read = staticmethod(board_from)
    describe = staticmethod(words.board_in_words)
    moves = staticmethod(words.board_moves_in_words)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._hint: tuple[Board | None, str] = (None, "")  # for which position, and what it says

    def keys_for(self, x: float, y: float, position: Board, variables: Variables) -> str:
        column = int((x - self.GRID_LEFT) // self.SQUARE_WIDTH)
        row = int((y - self.GRID_TOP) // self.SQUARE_HEIGHT)
        return str(3 * row + column + 1) if row in range(3) and column in range(3) else ""

    def handle(self, event: Event) -> None:
        super().handle(event)
        if isinstance(event, Hint) and (board := self.read(self._variables())):
            self._hint = board, say("game_over") if board.over else f"{hint(board)[1]}."

    def observe(self) -> None:
        before = self.position
        super().observe()
        if self.position not in (before, self._hint[0]) or self.machine.report:
            self._hint = None, ""

    def draw(self, view: View) -> None:
        super().draw(view)
        view.text("hint", self._hint[1])
        view.show("hint-button", self.position and not self.machine.report)


class BattlePanel(BoardPanel[Battle]):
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


BOARDS: dict[str, type[BoardPanel[Any]]] = {"three": ThreePanel, "battle": BattlePanel}
