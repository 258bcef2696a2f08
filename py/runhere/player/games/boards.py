"""A lesson's `rules` at work: they read the running program's variables to say what is on the
board, make its squares pressable, and give hints. If the program does not fit, they step aside."""

from collections.abc import Mapping
from itertools import product
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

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


class Square(NamedTuple):
    """A part of the picture, in fractions of its size, and what a press there types."""

    left: float
    top: float
    right: float
    bottom: float
    keys: str


def _square(x: int, y: int, width: int, height: int, keys: str) -> Square:
    """From pixels, counted from the paper's top left."""
    x, y = x + 8 * LEFT, y + TOP
    return Square(x / WIDTH, y / HEIGHT, (x + width) / WIDTH, (y + height) / HEIGHT, keys)


class BoardPanel(Panel, Generic[Position]):
    SQUARES: ClassVar[tuple[Square, ...]]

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

    def keys_for(self, square: Square, _position: Position, _variables: Variables, /) -> str:
        return square.keys

    def _variables(self) -> Variables:
        suits = self.workspace.document.origin.of_lesson
        return interpreter.values(self.machine.memory) if suits else {}

    def handle(self, event: Event) -> None:
        if not isinstance(event, Point) or self.machine.report:
            return
        if position := self.read(variables := self._variables()):
            for square in self.SQUARES:
                if square.left <= event.x < square.right and square.top <= event.y < square.bottom:
                    self.emulator.input.type(self.keys_for(square, position, variables))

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
    SQUARES = tuple(
        _square(56 + 48 * column, 23 + 40 * row, 48, 40, str(3 * row + column + 1))
        for row, column in product(range(3), repeat=2)
    )

    read = staticmethod(board_from)
    describe = staticmethod(words.board_in_words)
    moves = staticmethod(words.board_moves_in_words)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._hint: tuple[Board | None, str] = (None, "")  # for which position, and what it says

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
    SQUARES = tuple(  # row or column n has its piece in character cell 2n
        _square(16 * column - 4, 16 * row - 4, 16, 16, f"{row}{column}\n")
        for row, column in product(range(1, 10), repeat=2)
    )

    read = staticmethod(battle_from)
    describe = staticmethod(words.battle_in_words)
    moves = staticmethod(words.battle_moves_in_words)

    def keys_for(self, square: Square, position: Battle, variables: Variables, /) -> str:
        picked = self.machine.keyboard.idle and variables.get("picked")
        changed_mind = picked and int(square.keys) in position.human
        return "{DELETE}" * bool(changed_mind) + square.keys


BOARDS: dict[str, type[BoardPanel[Any]]] = {"three": ThreePanel, "battle": BattlePanel}
