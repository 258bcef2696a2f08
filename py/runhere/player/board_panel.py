"""The base class for panels that describe a game's board and make its squares pressable."""

from collections.abc import Mapping
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from runhere.hardware.beam import LEFT, TOP
from runhere.hardware.monitor import HEIGHT, WIDTH
from runhere.machine.rom48 import interpreter
from runhere.player.page.view import Panel, View
from runhere.player.protocol import Event, Point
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
        """Whether a press falls inside this area."""
        return self.left <= point.x < self.right and self.top <= point.y < self.bottom


def square_at(x: int, y: int, width: int, height: int, keys: str) -> PressableArea:
    """Make a pressable area from pixels, counted from the paper's top left."""
    x, y = x + 8 * LEFT, y + TOP
    return PressableArea(x / WIDTH, y / HEIGHT, (x + width) / WIDTH, (y + height) / HEIGHT, keys)


class BoardPanel(Panel, Generic[Position]):
    """Reads a game's position from its BASIC variables, describes it, and takes presses."""

    SQUARES: ClassVar[tuple[PressableArea, ...]]

    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.emulator = workspace, workspace.emulator
        self.machine = workspace.emulator.machine
        self.position: Position | None = None  # when the screen last settled
        self.commentary: str | None = None  # describes the move that led to it
        self._description = ""
        self._stopped = False
        self._pressed: PressableArea | None = None  # so that a double click presses it only once
        self._settlings = 0

    @staticmethod
    def moves_on_screen() -> list[tuple[int, str, str, str]]:
        """For the head start, each move that the screen's text alone can show: the place of its
        square's label, that label, the prompt that asks for it, and the words for it."""
        return []

    def read(self, variables: Variables, /) -> Position | None:
        """The position that the program's variables hold, or None if they hold none."""
        raise NotImplementedError

    def describe(self, position: Position, /) -> str:
        """The whole position as text, for a screen reader."""
        raise NotImplementedError

    def describe_move(self, before: Position | None, after: Position, /) -> str:
        """Say how a position came from the previous one, which is None at a start."""
        raise NotImplementedError

    def unannounced_text(self, screen: str, /) -> str:
        """The screen's text, with blanks for whatever the commentary covers."""
        return screen

    def keys_for(self, square: PressableArea, _position: Position, _variables: Variables, /) -> str:
        """The keys that a press on a square should type in this position."""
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
        """Record the position on a settled screen. After a stop, all of it counts as new."""
        before = None if self._stopped and not self.machine.report else self.position
        self.position, self._stopped = now, bool(self.machine.report)
        self._description, self.commentary = "", None
        if now:
            self._description = self.describe(now)
            self.commentary = (
                "" if now == before or self._stopped else self.describe_move(before, now)
            )

    def draw(self, view: View) -> None:
        view.text("board", self._description)
        view.flag("screen", "pressable", self.position)
