"""Choosing a cell or a pixel, by pressing the picture or by giving its place."""

from runhere.hardware.beam import LEFT, TOP
from runhere.hardware.monitor import HEIGHT, WIDTH
from runhere.hardware.screen_layout import COLUMNS, LINES
from runhere.messages import translate
from runhere.player.ide.watch.inspector.choices import CELL, Choice, cell_at, pixel_at
from runhere.player.page.view import View
from runhere.player.protocol import Aim, AimAcross, AimDown, Event, Fill, Focus
from runhere.player.workspace import Workspace

FIELDS = ("aim-across", "aim-down")
PAPER, BORDER = (CELL * COLUMNS, LINES), (CELL * LEFT, TOP)  # pixels across, and down


class Aiming:
    """A mark on the picture, with a field for each of its coordinates."""

    def __init__(self, workspace: Workspace) -> None:
        self.machine, self.browser = workspace.emulator.machine, workspace.browser
        self._size = CELL  # of the mark, in pixels
        self._at = [0, 0]  # in pixels, so that a cell and a pixel are in the same place
        self._wrong: set[int] = set()  # the axes whose fields hold no place

    @property
    def _place(self) -> list[int]:
        return [each // self._size for each in self._at]

    @property
    def _last(self) -> list[int]:
        return [each // self._size - 1 for each in PAPER]

    @property
    def choice(self) -> Choice | str:
        """What is chosen, or else why nothing is."""
        if self._wrong:
            return translate("aim_outside", across=self._last[0], down=self._last[1])
        return (cell_at if self._size == CELL else pixel_at)(self.machine, *self._place)

    def begin(self, size: int) -> None:
        """Start to choose a square of this many pixels each way."""
        self._size = size
        self._fill()

    def handle(self, event: Event) -> None:
        match event:
            case Aim():
                pressed = zip((event.x * WIDTH, event.y * HEIGHT), BORDER, PAPER, strict=True)
                self._at = [max(0, min(int(at) - edge, size - 1)) for at, edge, size in pressed]
                self._fill()
                self.browser.ask(Focus("what-wrote"))
            case AimAcross() | AimDown():
                axis, text = int(isinstance(event, AimDown)), event.value.strip()
                self._wrong.add(axis)
                if text.isdecimal() and float(text) <= self._last[axis]:
                    self._at[axis] = int(float(text)) * self._size
                    self._wrong.remove(axis)

    def _fill(self) -> None:
        self._wrong.clear()
        for field, value in zip(FIELDS, self._place, strict=True):
            self.browser.ask(Fill(field, str(value), False))

    def draw(self, view: View) -> None:
        for field, last in zip(FIELDS, self._last, strict=True):
            view.set(field, "max", last)
        x, y = (at * self._size + edge for at, edge in zip(self._place, BORDER, strict=True))
        box = f"left: {x / WIDTH:.3%}; top: {y / HEIGHT:.3%}; width: {self._size / WIDTH:.3%}"
        view.set("aim-mark", "@style", box)
