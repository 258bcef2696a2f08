"""Positions and moves in words, for screen readers."""

from collections.abc import Iterable, Iterator

from runhere.games.battle import Battle, Move, moved, reply
from runhere.games.board import EMPTY, LINES, OPPONENT, Board, empty_squares, squares_of

NEW_GAME = "New game."


def board_in_words(board: Board) -> str:
    """Such as "X has 1 and 5. O has 2. Empty: 3, 4, 6, 7, 8 and 9. O to move."."""
    held = [
        f"{mark} has {listed(squares_of(board, mark))}." for mark in "XO" if mark in board.fields
    ]
    if not held:
        return f"The board is empty. {board_status(board)}"
    empty = [] if board.over else [f"Empty: {listed(empty_squares(board))}."]
    return " ".join([*held, *empty, board_status(board)])


def board_status(board: Board) -> str:
    """The result, or whose turn it is."""
    for line, name in LINES.items():
        if tuple(sorted(line)) == board.line:
            return f"{board.winner} wins with the {name}: {listed(line)}."
    return "The game is a draw." if board.over else f"{board.turn} to move."


def board_moves_in_words(before: Board, after: Board) -> str:
    """Such as "X took 5. O took 1.", or "" if nothing was played between the two boards."""
    if after.fields == EMPTY:
        return "" if before == after else NEW_GAME
    if not all(squares_of(before, mark) <= squares_of(after, mark) for mark in "XO"):
        return ""
    taken = {
        mark: squares_of(after, mark) - squares_of(before, mark)
        for mark in (before.turn, OPPONENT[before.turn])
    }
    return " ".join(f"{mark} took {listed(taken[mark])}." for mark in taken if taken[mark])


def battle_in_words(battle: Battle) -> str:
    """Where every piece stands, and the score."""
    return (
        f"Your O pieces are on {listed(battle.human)}. "
        f"The computer's X pieces are on {listed(battle.computer)}. {battle_status(battle)}"
    )


def battle_status(battle: Battle) -> str:
    """The result, or the score so far."""
    yours, its = battle.human_score, battle.computer_score
    if battle.winner == "O":
        return f"You win by {yours} captures to {its}."
    if battle.winner == "X":
        return f"The computer wins by {its} captures to {yours}."
    return f"Captures: you {yours}, the computer {its}."


def battle_moves_in_words(before: Battle, after: Battle) -> str:
    """The human's move, the computer's, or both; "" if no such play leads to `after`."""
    if before == after:
        return ""
    stories = [moves for battle, moves in continuations(before) if battle == after]
    if not stories:
        return NEW_GAME if after in (Battle.start(), Battle.start(advanced=True)) else ""
    sentences = []
    for versions in zip(*stories, strict=True):
        origin, target = versions[0]
        # A capture and recapture can leave the same position on either of two squares.
        targets = listed({target for _, target in versions}, "or")
        who, prey = ("You", "an X") if origin in before.human else ("The computer", "an O")
        capture = f" and captured {prey}" if target in before.human | before.computer else ""
        sentences.append(f"{who} moved {origin} to {targets}{capture}.")
        before = moved(before, origin, target)
    return " ".join(sentences)


def continuations(battle: Battle) -> Iterator[tuple[Battle, list[Move]]]:
    """Each position that a running game can show next, with the moves that lead there."""
    if not battle.over:
        yield moved(battle, *reply(battle)), [reply(battle)]
    for move in battle.moves:
        halfway = moved(battle, *move)
        yield halfway, [move]
        if not halfway.over:
            yield battle.play(*move), [move, reply(halfway)]


def listed(squares: Iterable[int], conjunction: str = "and") -> str:
    *others, last = map(str, sorted(squares))
    return f"{', '.join(others)} {conjunction} {last}" if others else last
