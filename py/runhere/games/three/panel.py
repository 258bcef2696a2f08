"""Three in a Row's panel, which makes the squares clickable, announces moves and gives hints."""

from itertools import product

from runhere.games import Board
from runhere.games.three import descriptions
from runhere.games.three.strategy import hint
from runhere.games.three.variables import board_from
from runhere.hardware.screen_layout import COLUMNS
from runhere.messages import translate
from runhere.player.board_panel import BoardPanel, square_at
from runhere.player.emulator.screen_text import SETTLED
from runhere.player.page.view import View
from runhere.player.protocol import Event, Hint
from runhere.player.workspace import Workspace


class ThreePanel(BoardPanel[Board]):
    """Follows Three in a Row on the Spectrum, by reading the program's variables."""

    SQUARES = tuple(
        square_at(56 + 48 * column, 23 + 40 * row, 48, 40, str(3 * row + column + 1))
        for row, column in product(range(3), repeat=2)
    )

    read = staticmethod(board_from)
    describe = staticmethod(descriptions.board_in_words)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._hint: tuple[Board | None, str] = (None, "")  # for which position, and what it says
        self._busy_at: int | None = None  # while a hint is owed: the last frame with a key in it

    @staticmethod
    def moves_on_screen() -> list[tuple[int, str, str, str]]:
        return [
            (
                (5 + 5 * row) * (COLUMNS + 1) + 10 + 6 * column,
                str(square),
                f"{mark} to move",
                translate("board_took", mark=mark, squares=square),
            )
            for square, (row, column) in enumerate(product(range(3), repeat=2), 1)
            for mark in "XO"
        ]

    def describe_move(self, before: Board | None, after: Board, /) -> str:
        if not before:
            return self.describe(after)
        moves = descriptions.board_moves_in_words(before, after)
        same_prompt = before.turn == after.turn and not (after.over or after.line)
        return f"{moves} {descriptions.board_status(after)}" if moves and same_prompt else moves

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
            return translate("ending_stopped")
        if board.over:
            return translate("game_over")
        return translate("move_after_line") if board.line else f"{hint(board)[1]}."

    def draw(self, view: View) -> None:
        super().draw(view)
        view.text("hint", self._hint[1])
        view.show("hint-button", self.position or not self._settlings)
