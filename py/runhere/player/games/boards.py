"""A lesson's `rules` at work: they read the running program's variables to say what is on the
board, make its squares pressable, and give hints. If the program does not fit, they step aside."""

import re
from collections.abc import Mapping
from itertools import product
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from runhere.core.beam import LEFT, TOP
from runhere.core.monitor import HEIGHT, WIDTH
from runhere.games import Battle, Board, words
from runhere.games.strategy import hint
from runhere.games.variables import battle_from, board_from
from runhere.machine.rom48 import interpreter
from runhere.player.emulator.screen_text import SETTLED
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
        self._stopped = False
        self._settlings = 0

    def read(self, variables: Variables, /) -> Position | None:
        raise NotImplementedError

    def describe(self, position: Position, /) -> str:
        raise NotImplementedError

    def comment(self, before: Position | None, after: Position, /) -> str:
        """On a position that is not the one before."""
        raise NotImplementedError

    def untold(self, screen: str, /) -> str:
        return screen

    def keys_for(self, square: Square, _position: Position, _variables: Variables, /) -> str:
        return square.keys

    def _variables(self) -> Variables:
        suits = self.workspace.document.origin.of_lesson
        return interpreter.values(self.machine.memory) if suits else {}

    def handle(self, event: Event) -> None:
        if not isinstance(event, Point) or event.clicks > 1 or self.machine.report:
            return
        # Halfway through a move, the variables may not fit the rules.
        if (variables := self._variables()) and (position := self.read(variables) or self.position):
            for square in self.SQUARES:
                if square.left <= event.x < square.right and square.top <= event.y < square.bottom:
                    self.emulator.input.type(self.keys_for(square, position, variables))

    def observe(self) -> None:
        if self._settlings != self.emulator.screen.settlings:
            self._settlings = self.emulator.screen.settlings
            self.settle(self.read(self._variables()))

    def settle(self, now: Position | None, /) -> None:
        """After a stop, the whole position is news again."""
        before = None if self._stopped and not self.machine.report else self.position
        self.position, self._stopped = now, bool(self.machine.report)
        self._description, self.commentary = "", None
        if now:
            self._description = self.describe(now)
            self.commentary = "" if now == before else self.comment(before, now)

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

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._hint: tuple[Board | None, str] = (None, "")  # for which position, and what it says
        self._busy_at: int | None = None  # while a hint is owed: the last frame with a key in it

    def comment(self, before: Board | None, after: Board, /) -> str:
        return words.board_moves_in_words(before, after) if before else self.describe(after)

    def handle(self, event: Event) -> None:
        super().handle(event)
        if isinstance(event, Hint):
            self._hint, self._busy_at = (None, ""), self.machine.frames

    def settle(self, now: Board | None, /) -> None:
        super().settle(now)
        if now != self._hint[0] or self.machine.report:
            self._hint = None, ""

    def observe(self) -> None:
        """A hint waits for the moves that are on their way, or it would be for the wrong board."""
        super().observe()
        machine = self.machine
        if self._busy_at is None:
            return
        if not machine.keyboard.idle:
            self._busy_at = machine.frames
        elif machine.waiting or self.emulator.paused or machine.frames - self._busy_at >= SETTLED:
            board, self._busy_at = self.read(self._variables()), None
            self._hint = board, self._hint_for(board) if board else ""

    def _hint_for(self, board: Board) -> str:
        if self.machine.report:
            return say("ending_stopped")
        if board.over:
            return say("game_over")
        return say("move_after_line") if board.line else f"{hint(board)[1]}."

    def draw(self, view: View) -> None:
        """A button that hides drops the focus, so this goes only if the program does not fit."""
        super().draw(view)
        view.text("hint", self._hint[1])
        view.show("hint-button", self.position or not self._settlings)


class BattlePanel(BoardPanel[Battle]):
    SQUARES = tuple(  # row or column n has its piece in character cell 2n
        _square(16 * column - 4, 16 * row - 4, 16, 16, f"{row}{column}\n")
        for row, column in product(range(1, 10), repeat=2)
    )

    read = staticmethod(battle_from)
    describe = staticmethod(words.battle_in_words)

    # On our tape's screen: the board and what is being typed; the scores and the computer's move
    DRAWN = re.compile(r"(?m)^[ 1-9OX░▀-▟]{21}|(?<=From  |To    ).{4}$")
    TOLD = re.compile(r"(?m)(You |Me  ) \([OX]\) \d|^X (is thinking|moves|captures).*")

    def comment(self, before: Battle | None, after: Battle, /) -> str:
        thinking = "X is thinking" in self.emulator.screen.text
        return words.battle_turn_in_words(before, after, thinking=thinking)

    def untold(self, screen: str, /) -> str:
        if "▛" in screen and self.workspace.document.origin.of_lesson:
            screen = self.DRAWN.sub("", screen)
        return self.TOLD.sub("", screen) if self.position else screen

    def keys_for(self, square: Square, position: Battle, variables: Variables, /) -> str:
        picked = self.machine.keyboard.idle and variables.get("picked")
        changed_mind = picked and int(square.keys) in position.human
        return "{DELETE}" * bool(changed_mind) + square.keys


BOARDS: dict[str, type[BoardPanel[Any]]] = {"three": ThreePanel, "battle": BattlePanel}
