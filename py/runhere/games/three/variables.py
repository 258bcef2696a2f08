"""Three in a Row's position, read from the BASIC variables of its tape.

There is none where the variables do not fit the rules: the program may have been edited, may not
have set them yet, or may be halfway through changing them.
"""

from collections.abc import Mapping

from runhere.games.errors import IllegalMove
from runhere.games.three.board import EMPTY, Board, Unjudged


def board_from(variables: Mapping[str, object]) -> Board | None:
    """The board in `b(9)`, where 0 is empty, 1 is X and 2 is O.

    A line is a win only in a program that has a `winner`, and has not played on.
    """
    cells = variables.get("b()")
    if not isinstance(cells, list) or len(cells) != len(EMPTY):
        return None
    if any(cell not in (0, 1, 2) for cell in cells):
        return None
    fields = (f"{digit}XO"[int(cell)] for digit, cell in zip(EMPTY, cells, strict=True))
    try:
        board = Unjudged("".join(fields))
    except IllegalMove:
        return None
    played_on = board.turn * 3 in board.verification
    return board if played_on or (board.line and "winner" not in variables) else Board(board.fields)
