"""Three in a Row. Squares are numbered 1 to 9 in reading order."""

from dataclasses import dataclass

from runhere.games.errors import IllegalMove
from runhere.messages import translate

SQUARES = range(1, 10)
EMPTY = "123456789"
OPPONENT = {"X": "O", "O": "X"}

# In the order in which they are checked, each with its name in the table of words.
LINES = {
    (1, 2, 3): "top_row",
    (4, 5, 6): "middle_row",
    (7, 8, 9): "bottom_row",
    (1, 4, 7): "left_column",
    (2, 5, 8): "middle_column",
    (3, 6, 9): "right_column",
    (1, 5, 9): "diagonal",
    (7, 5, 3): "diagonal",
}


@dataclass(frozen=True)
class Board:
    """A position. `fields` has a character for each square: its mark, or its digit if empty."""

    fields: str = EMPTY
    first_player: str = "X"

    def __post_init__(self) -> None:
        if self.first_player not in ("X", "O"):
            raise IllegalMove(f"The first player is 'X' or 'O', not {self.first_player!r}.")
        if not isinstance(self.fields, str) or len(self.fields) != len(EMPTY):
            raise IllegalMove(f"A board is a string of nine characters, not {self.fields!r}.")
        for digit, field in zip(EMPTY, self.fields, strict=True):
            if field not in ("X", "O", digit):
                raise IllegalMove(f"Square {digit} holds X, O or {digit}, not {field!r}.")
        xs, os = self.fields.count("X"), self.fields.count("O")
        if (xs - os if self.first_player == "X" else os - xs) not in (0, 1):
            raise IllegalMove(
                f"Taking turns, with {self.first_player} first, cannot leave {xs} X and {os} O."
            )
        self._check_ending()

    def _check_ending(self) -> None:
        if self.turn * 3 in self.verification:
            raise IllegalMove(f"{OPPONENT[self.turn]} has moved after {self.turn} won.")

    @property
    def verification(self) -> str:
        """The eight triples, each followed by `^` so that neighbours' marks never join."""
        fields = self.fields
        return "".join(f"{fields[a - 1]}{fields[b - 1]}{fields[c - 1]}^" for a, b, c in LINES)

    @property
    def turn(self) -> str:
        """Who moves next, or would if the game were not over: "X" or "O"."""
        level = self.fields.count("X") == self.fields.count("O")
        return self.first_player if level else OPPONENT[self.first_player]

    @property
    def winner(self) -> str | None:
        """Who has three in a row: "X", "O" or None."""
        return next((mark for mark in "OX" if mark * 3 in self.verification), None)

    @property
    def line(self) -> tuple[int, ...] | None:
        """The winning squares, lowest first. Of two lines, this is the one checked later."""
        for line in reversed(LINES):
            if len({self.fields[square - 1] for square in line}) == 1:
                return tuple(sorted(line))
        return None

    @property
    def over(self) -> bool:
        """Whether someone has won or the board is full."""
        return self.winner is not None or self.fields.isalpha()

    def play(self, square: int) -> "Board":
        """The board after the player whose turn it is marks `square`."""
        if self.over:
            raise IllegalMove(translate("game_over"))
        if type(square) is not int or square not in SQUARES:
            raise IllegalMove(f"A square is a number from 1 to 9, not {square!r}.")
        if str(square) not in self.fields:
            raise IllegalMove(translate("square_taken", square=square))
        return Board(self.fields.replace(str(square), self.turn), self.first_player)


class Unjudged(Board):
    """A position with a line in it, in a program that does not take that for a win."""

    def _check_ending(self) -> None:
        pass

    @property
    def winner(self) -> None:
        return None


def squares_of(board: Board, mark: str) -> frozenset[int]:
    """The squares that hold this mark."""
    return frozenset(square for square in SQUARES if board.fields[square - 1] == mark)


def empty_squares(board: Board) -> list[int]:
    """The squares that hold no mark, in order."""
    return [int(field) for field in board.fields if field.isdigit()]
