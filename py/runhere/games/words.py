"""Positions and moves in words, for screen readers."""

from collections.abc import Iterable, Iterator

from runhere.games.battle import Battle, Move, moved, reply
from runhere.games.board import EMPTY, LINES, OPPONENT, Board, empty_squares, squares_of
from runhere.words import say


def board_in_words(board: Board) -> str:
    """Such as "X has 1 and 5. O has 2. Empty: 3, 4, 6, 7, 8 and 9. O to move."."""
    held = [
        say("board_held", mark=mark, squares=listed(squares_of(board, mark)))
        for mark in "XO"
        if mark in board.fields
    ]
    if not held:
        return f"{say('board_empty')} {board_status(board)}"
    empty = [] if board.over else [say("board_free", squares=listed(empty_squares(board)))]
    return " ".join([*held, *empty, board_status(board)])


def board_status(board: Board) -> str:
    """The result, or whose turn it is."""
    for line, name in LINES.items():
        if tuple(sorted(line)) == board.line:
            verdict, mark = "board_won" if board.winner else "board_line", board.fields[line[0] - 1]
            return say(verdict, mark=mark, line=say(name), squares=listed(line))
    return say("board_drawn") if board.over else say("board_turn", mark=board.turn)


def board_moves_in_words(before: Board, after: Board) -> str:
    """Such as "X took 5. O took 1.", or "" if nothing was played between the two boards."""
    if after.fields == EMPTY:
        return "" if before == after else say("new_game")
    if not all(squares_of(before, mark) <= squares_of(after, mark) for mark in "XO"):
        return ""
    taken = {
        mark: squares_of(after, mark) - squares_of(before, mark)
        for mark in (before.turn, OPPONENT[before.turn])
    }
    return " ".join(
        say("board_took", mark=mark, squares=listed(taken[mark])) for mark in taken if taken[mark]
    )


def battle_in_words(battle: Battle) -> str:
    """Where every piece stands, and the score."""
    pieces = say("battle_pieces", yours=listed(battle.human), its=listed(battle.computer))
    return f"{pieces} {battle_status(battle)}"


def battle_status(battle: Battle) -> str:
    """The result, or the score so far."""
    name = {"O": "battle_won", "X": "battle_lost", None: "battle_score"}[battle.winner]
    return say(name, yours=battle.human_score, its=battle.computer_score)


def battle_turn_in_words(before: Battle | None, after: Battle, *, thinking: bool) -> str:
    """The moves, the score if that has changed, and whose turn it is.

    Where the moves cannot be told, the whole position stands in for them.
    """
    if not (before and (moves := battle_moves_in_words(before, after))):
        told = [battle_in_words(after)]
    elif len(before.human | before.computer) > len(after.human | after.computer):
        told = [moves, battle_status(after)]
    else:
        told = [moves]
    if not after.over:
        told.append(say("battle_its_turn" if thinking else "battle_your_turn"))
    return " ".join(told)


def battle_moves_in_words(before: Battle, after: Battle) -> str:
    """The human's move, the computer's, or both; "" if no such play leads to `after`."""
    if before == after:
        return ""
    stories = [moves for battle, moves in continuations(before) if battle == after]
    if not stories:
        return say("new_game") if after in (Battle.start(), Battle.start(advanced=True)) else ""
    sentences = []
    for versions in zip(*stories, strict=True):
        origin, target = versions[0]
        # A capture and recapture can leave the same position on either of two squares.
        targets = listed({target for _, target in versions}, "squares_or")
        if origin in before.human:
            name = "battle_you_captured" if target in before.computer else "battle_you_moved"
        else:
            name = "battle_it_captured" if target in before.human else "battle_it_moved"
        sentences.append(say(name, origin=origin, target=targets))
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


def listed(squares: Iterable[int], joined: str = "squares_and") -> str:
    *others, last = map(str, sorted(squares))
    return say(joined, others=", ".join(others), last=last) if others else last
