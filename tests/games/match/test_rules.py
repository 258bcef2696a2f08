from functools import reduce

import pytest

from runhere.games import Board, IllegalMove, Match

STARTER_WINS, SECOND_WINS, DRAW = "14253", "142596", "123546879"


def played(match, keys):
    return reduce(Match.play, map(int, keys), match)


@pytest.mark.parametrize(
    ("first", "keys", "state", "state_class", "next_first"),
    [
        ("X", "", "Local Multiplayer:\nXs turn", "", "X"),
        ("X", "5", "Local Multiplayer:\nOs turn", "", "X"),
        ("O", "5", "Local Multiplayer:\nXs turn", "", "O"),
        ("X", STARTER_WINS, "Xs Win!", "x", "O"),
        ("O", SECOND_WINS, "Xs Win!", "x", "O"),
        ("X", SECOND_WINS, "Os Win!", "o", "X"),
        ("O", STARTER_WINS, "Os Win!", "o", "X"),
        ("X", DRAW, "Draw!", "d", "O"),
        ("O", DRAW, "Draw!", "d", "X"),
    ],
)
def test_the_state_and_who_starts_next(first, keys, state, state_class, next_first):
    match = played(Match(Board(first_player=first)), keys)
    assert (match.state, match.state_class, match.first_player) == (state, state_class, first)
    assert match.next_game().board == Board(first_player=next_first)


def test_fields_and_verification_follow_the_board():
    match = played(Match(), "159")
    assert match.fields == "X234O678X"
    assert match.verification == "X23^4O6^78X^X47^2O8^36X^XOX^7O3^"


def test_each_finished_game_is_counted_once():
    match, scores = Match(), []
    for keys in STARTER_WINS, STARTER_WINS, DRAW, "12", SECOND_WINS:
        match = played(match, keys)
        scores.append(match.score)
        match = match.next_game()
    assert scores == [(1, 0, 0), (1, 1, 0), (1, 1, 1), (1, 1, 1), (2, 1, 1)]
    assert match.score._asdict() == {"x": 2, "o": 1, "draws": 1}


def test_no_move_follows_a_result():
    with pytest.raises(IllegalMove, match="The game is over"):
        played(Match(), STARTER_WINS + "9")


@pytest.mark.parametrize("arguments", [["123456789"], [Board(), 3]])
def test_a_match_refuses_what_is_not_a_board_or_a_score(arguments):
    with pytest.raises(IllegalMove, match="A match"):
        Match(*arguments)
