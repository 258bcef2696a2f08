"""Positions and moves in words, for screen readers."""

from runhere.games.squares import listed
from runhere.games.three.board import EMPTY, LINES, OPPONENT, Board, empty_squares, squares_of
from runhere.messages import translate


def board_in_words(board: Board) -> str:
    """Such as "X has 1 and 5. O has 2. Empty: 3, 4, 6, 7, 8 and 9. O to move."."""
    held = [
        translate("board_held", mark=mark, squares=listed(squares_of(board, mark)))
        for mark in "XO"
        if mark in board.fields
    ]
    if not held:
        return f"{translate('board_empty')} {board_status(board)}"
    empty = [] if board.over else [translate("board_free", squares=listed(empty_squares(board)))]
    return " ".join([*held, *empty, board_status(board)])


def board_status(board: Board) -> str:
    """The result, or whose turn it is."""
    for line, name in LINES.items():
        if tuple(sorted(line)) == board.line:
            verdict, mark = "board_won" if board.winner else "board_line", board.fields[line[0] - 1]
            return translate(verdict, mark=mark, line=translate(name), squares=listed(line))
    return translate("board_drawn") if board.over else translate("board_turn", mark=board.turn)


def board_moves_in_words(before: Board, after: Board) -> str:
    """Such as "X took 5. O took 1.", or "" if nothing was played between the two boards."""
    if after.fields == EMPTY:
        return "" if before == after else translate("new_game")
    if not all(squares_of(before, mark) <= squares_of(after, mark) for mark in "XO"):
        return ""
    taken = {
        mark: squares_of(after, mark) - squares_of(before, mark)
        for mark in (before.turn, OPPONENT[before.turn])
    }
    return " ".join(
        translate("board_took", mark=mark, squares=listed(taken[mark]))
        for mark in taken
        if taken[mark]
    )
