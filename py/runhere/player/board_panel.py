"""What the boards of all games share."""

from collections.abc import Mapping
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from runhere.hardware.beam import LEFT, TOP
from runhere.hardware.monitor import HEIGHT, WIDTH
from runhere.machine.rom48 import interpreter
from runhere.player.protocol import Event, Point
from runhere.player.view import Panel, View
from runhere.player.workspace import Workspace

Position = TypeVar("Position")
Variables = Mapping[str, Any]


class PressableArea(NamedTuple):
    """A part of the picture, in fractions of its size, and what a press there types."""

    left: float
    top: float
    right: float
    bottom: float
    keys: str

    def holds(self, point: Point) -> bool:
        return self.left <= point.x < self.right and self.top <= point.y < self.bottom


def square_at(x: int, y: int, width: int, height: int, keys: str) -> PressableArea:
    """From pixels, counted from the paper's top left."""
    x, y = x + 8 * LEFT, y + TOP
    return PressableArea(x / WIDTH, y / HEIGHT, (x + width) / WIDTH, (y + height) / HEIGHT, keys)


class BoardPanel(Panel, Generic[Position]):
    SQUARES: ClassVar[tuple[PressableArea, ...]]

    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.emulator = workspace, workspace.emulator
        self.machine = workspace.emulator.machine
        self.position: Position | None = None  # when the screen last settled
        self.commentary: str | None = None  # on how it came about
        self._description = ""
        self._stopped = False
        self._pressed: PressableArea | None = (
            None  # which the rest of a double click must not press again
        )
        self._settlings = 0

    def read(self, variables: Variables, /) -> Position | None:
        raise NotImplementedError

    def describe(self, position: Position, /) -> str:
        raise NotImplementedError

    def comment(self, before: Position | None, after: Position, /) -> str:
        """On a position that is not the one before."""
        raise NotImplementedError

    def unannounced_text(self, screen: str, /) -> str:
        return screen

    def keys_for(self, square: PressableArea, _position: Position, _variables: Variables, /) -> str:
        return square.keys

    def _variables(self) -> Variables:
        suits = self.workspace.document.origin.of_lesson
        return interpreter.values(self.machine.memory) if suits else {}

    def handle(self, event: Event) -> None:
        if not isinstance(event, Point) or self.machine.report:
            return
        # Halfway through a move, the variables may not fit the rules.
        variables, last = self._variables(), self._pressed
        position = variables and (self.read(variables) or self.position)
        self._pressed = square = next((it for it in self.SQUARES if it.holds(event)), None)
        if position and square and not (event.clicks > 1 and square is last):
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
            self.commentary = "" if now == before or self._stopped else self.comment(before, now)

    def draw(self, view: View) -> None:
        view.text("board", self._description)
        view.flag("screen", "pressable", self.position)
