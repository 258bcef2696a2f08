import pytest

from runhere.games import Battle, IllegalMove
from runhere.games.battle.rules import IN_PLAY, STEPS, moved, reply

START = Battle()


def position(*moves):
    """The start, with pieces lifted from square to square."""
    battle = START
    for move in moves:
        battle = moved(battle, *move)
    return battle


def test_the_two_starts():
    assert sorted(START.human) == [11, 13, 22, 31, 33, 42, 51, 53, 62, 71, 73, 82, 91, 93]
    assert sorted(START.computer) == [17, 19, 28, 37, 39, 48, 57, 59, 68, 77, 79, 88, 97, 99]
    assert (START.human_score, START.computer_score, START.winner) == (0, 0, None)
    assert Battle.start() == START
    assert Battle.start(advanced=True) == Battle(START.human, START.computer - {57} | {55})


def test_a_move_is_answered_by_the_first_x_that_can_move():
    assert START.play(33, 44) == position((33, 44), (17, 26))


def test_a_capture_comes_before_an_earlier_piece_s_plain_move():
    battle = Battle.start(advanced=True).play(33, 44)
    assert 44 in battle.computer - battle.human
    assert (battle.human_score, battle.computer_score) == (0, 1)


def test_the_first_x_that_can_capture_does():
    assert reply(position((13, 86), (11, 46))) == (37, 46)


@pytest.mark.parametrize("prey", [[44, 64, 46, 66], [64, 46, 66], [46, 66], [66]])
def test_the_computer_looks_up_left_down_left_up_right_down_right(prey):
    battle = position((37, 55), *zip([11, 31, 51, 71], prey, strict=False))
    assert reply(battle) == (55, prey[0])


def test_the_sixth_capture_wins_and_is_not_answered():
    five_up = position((11, 17), (13, 19), (22, 28), (31, 37), (33, 39))
    won = five_up.play(37, 48)
    assert (five_up.over, won.over, won.winner, won.human_score) == (False, True, "O", 6)
    assert (won.computer, won.moves) == (five_up.computer - {48}, [])
    with pytest.raises(IllegalMove, match="The game is over"):
        won.play(53, 44)


def test_the_computer_can_win():
    battle = position((17, 11), (19, 13), (28, 22), (37, 31), (39, 33)).play(93, 84)
    assert (battle.winner, battle.human_score, battle.computer_score) == ("X", 0, 6)


@pytest.mark.parametrize(
    ("move", "message"),
    [
        ((44, 55), "Not your piece: 44."),
        ((57, 46), "Not your piece: 57."),
        ((33, 34), "Not one diagonal step: 33 to 34."),
        ((33, 55), "Not one diagonal step: 33 to 55."),
        ((33, 33), "Not one diagonal step: 33 to 33."),
        ((31, 20), "Off the board: 20."),
        ((13, 4), "Off the board: 4."),
        ((93, 104), "Off the board: 104."),
        ((0, 11), "Off the board: 0."),
        ((33, 22), "Onto your own piece: 22."),
        (("33", 44), "Not a number of a square: '33'."),
        ((33, 44.0), "Not a number of a square: 44.0."),
    ],
)
def test_each_wrong_move_has_its_own_message(move, message):
    with pytest.raises(IllegalMove) as refusal:
        START.play(*move)
    assert str(refusal.value) == message


@pytest.mark.parametrize(
    ("human", "computer", "why"),
    [
        (list(START.human), START.computer, "O's pieces are a frozenset"),
        (START.human - {11} | {12}, START.computer, "No O can stand on 12"),
        (START.human, START.computer | {55}, "X has from 8 to 14 pieces, not 15"),
        (frozenset(), START.computer, "O has from 8 to 14 pieces, not 0"),
        (START.human - {11} | {17}, START.computer, "cannot both stand on 17"),
        (frozenset(sorted(START.human)[:8]), frozenset(sorted(START.computer)[:8]), "Both sides"),
    ],
)
def test_an_impossible_position_says_why(human, computer, why):
    with pytest.raises(IllegalMove, match=why):
        Battle(human, computer)


def test_moves_lists_exactly_what_play_accepts(battle_turns):
    for battle, _ in battle_turns[::100]:
        accepted = []
        for move in ((origin, target) for origin in IN_PLAY for target in range(111)):
            try:
                battle.play(*move)
            except IllegalMove:
                continue
            accepted.append(move)
        assert sorted(accepted) == sorted(battle.moves)


def test_no_side_can_be_shut_in_because_steps_join_every_square():
    reached = {11}
    for _ in IN_PLAY:
        reached |= {square + step for square in reached for step in STEPS} & IN_PLAY
    assert reached == IN_PLAY
