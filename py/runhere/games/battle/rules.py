"""Battle: the human's O against the computer's X, on a board of nine by nine.

A square's number is its row times ten plus its column, so 11 is top left and 99 bottom right.

Neither side is ever without a move. Diagonal steps join up all 41 squares in play, so some piece
always has a neighbouring square that its own side does not hold.
"""

from dataclasses import dataclass

from runhere.games.errors import IllegalMove

SQUARES = frozenset(10 * row + column for row in range(1, 10) for column in range(1, 10))
IN_PLAY = frozenset(square for square in SQUARES if sum(divmod(square, 10)) % 2 == 0)
STEPS = (-11, +9, -9, +11)  # as the computer tries them: up-left, down-left, up-right, down-right
PIECES = 14
GOAL = 6

Move = tuple[int, int]


@dataclass(frozen=True)
class Battle:
    """A position: the squares on which each side's pieces stand. The human is to move."""

    human: frozenset[int] = frozenset(square for square in IN_PLAY if square % 10 <= 3)
    computer: frozenset[int] = frozenset(square for square in IN_PLAY if square % 10 >= 7)

    def __post_init__(self) -> None:
        for mark, pieces in ("O", self.human), ("X", self.computer):
            if not isinstance(pieces, frozenset):
                raise IllegalMove(f"{mark}'s pieces are a frozenset of squares, not {pieces!r}.")
            for square in pieces:
                if type(square) is not int or square not in IN_PLAY:
                    raise IllegalMove(f"No {mark} can stand on {square!r}.")
            if not PIECES - GOAL <= len(pieces) <= PIECES:
                raise IllegalMove(
                    f"{mark} has from {PIECES - GOAL} to {PIECES} pieces, not {len(pieces)}."
                )
        if shared := self.human & self.computer:
            raise IllegalMove(f"An O and an X cannot both stand on {min(shared)}.")
        if self.human_score == self.computer_score == GOAL:
            raise IllegalMove("Both sides cannot have won.")

    @classmethod
    def start(cls, *, advanced: bool = False) -> "Battle":
        """A new game. In an `advanced` one, the X from 57 stands on 55."""
        return moved(cls(), 57, 55) if advanced else cls()

    @property
    def human_score(self) -> int:
        return PIECES - len(self.computer)

    @property
    def computer_score(self) -> int:
        return PIECES - len(self.human)

    @property
    def winner(self) -> str | None:
        """Who has made six captures: "O", "X" or None."""
        if self.human_score == GOAL:
            return "O"
        return "X" if self.computer_score == GOAL else None

    @property
    def over(self) -> bool:
        return self.winner is not None

    @property
    def moves(self) -> list[Move]:
        """The human's legal moves, each a pair to give to `play`."""
        return [] if self.over else moves_of(self.human)

    def play(self, origin: int, target: int) -> "Battle":
        """The position after the human's move and, unless that wins, the computer's reply."""
        if self.over:
            raise IllegalMove("The game is over.")
        check_square(origin)
        if origin not in self.human:
            raise IllegalMove(f"Not your piece: {origin}.")
        check_square(target)
        if target - origin not in STEPS:
            raise IllegalMove(f"Not one diagonal step: {origin} to {target}.")
        if target in self.human:
            raise IllegalMove(f"Onto your own piece: {target}.")
        battle = moved(self, origin, target)
        return battle if battle.over else moved(battle, *reply(battle))


def check_square(square: object) -> None:
    """Raise IllegalMove unless this is the number of a square on the board."""
    if type(square) is not int:
        raise IllegalMove(f"Not a number of a square: {square!r}.")
    if square not in SQUARES:
        raise IllegalMove(f"Off the board: {square}.")


def moves_of(pieces: frozenset[int]) -> list[Move]:
    """One side's moves, in the order in which the computer thinks of them."""
    open_squares = SQUARES - pieces
    return [
        (square, square + step)
        for square in sorted(pieces)
        for step in STEPS
        if square + step in open_squares
    ]


def reply(battle: Battle) -> Move:
    """The computer's choice: the first capture that it sees, or else the first move."""
    moves = moves_of(battle.computer)
    return next((move for move in moves if move[1] in battle.human), moves[0])


def moved(battle: Battle, origin: int, target: int) -> Battle:
    """The position after either side's piece goes to `target`, capturing whatever is there."""

    def after(pieces: frozenset[int]) -> frozenset[int]:
        return pieces - {origin} | {target} if origin in pieces else pieces - {target}

    return Battle(after(battle.human), after(battle.computer))
