"""Battle's positions and moves in words, for screen readers."""

from collections.abc import Iterator

from runhere.games.battle.rules import Battle, Move, moved, reply
from runhere.games.squares import listed
from runhere.messages import translate


def battle_in_words(battle: Battle) -> str:
    """Where every piece stands, and the score."""
    pieces = translate("battle_pieces", yours=listed(battle.human), its=listed(battle.computer))
    return f"{pieces} {battle_status(battle)}"


def battle_status(battle: Battle) -> str:
    """The result, or the score so far."""
    name = {"O": "battle_won", "X": "battle_lost", None: "battle_score"}[battle.winner]
    return translate(name, yours=battle.human_score, its=battle.computer_score)


def battle_turn_in_words(before: Battle | None, after: Battle, *, thinking: bool) -> str:
    """Describe the moves, the score if that has changed, and whose turn it is.

    If the moves cannot be worked out, the whole position is described in their place.
    """
    if not (before and (moves := battle_moves_in_words(before, after))):
        sentences = [battle_in_words(after)]
    elif len(before.human | before.computer) > len(after.human | after.computer):
        sentences = [moves, battle_status(after)]
    else:
        sentences = [moves]
    if not after.over:
        sentences.append(translate("battle_its_turn" if thinking else "battle_your_turn"))
    return " ".join(sentences)


def battle_moves_in_words(before: Battle, after: Battle) -> str:
    """The human's move, the computer's, or both; "" if no such play leads to `after`."""
    if before == after:
        return ""
    stories = [moves for battle, moves in continuations(before) if battle == after]
    if not stories:
        return (
            translate("new_game") if after in (Battle.start(), Battle.start(advanced=True)) else ""
        )
    sentences = []
    for versions in zip(*stories, strict=True):
        origin, target = versions[0]
        # A capture and recapture can leave the same position on either of two squares.
        targets = listed({target for _, target in versions}, "squares_or")
        if origin in before.human:
            name = "battle_you_captured" if target in before.computer else "battle_you_moved"
        else:
            name = "battle_it_captured" if target in before.human else "battle_it_moved"
        sentences.append(translate(name, origin=origin, target=targets))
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
