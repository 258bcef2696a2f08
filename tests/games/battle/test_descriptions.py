import pytest

from runhere.games import Battle
from runhere.games.battle.descriptions import battle_in_words, battle_moves_in_words, battle_status
from runhere.games.battle.rules import moved, reply

START, ADVANCED = Battle.start(), Battle.start(advanced=True)


def test_a_battle_in_words():
    assert battle_in_words(ADVANCED.play(33, 44)) == (
        "Your O pieces are on 11, 13, 22, 31, 42, 51, 53, 62, 71, 73, 82, 91 and 93. "
        "The computer's X pieces are on 17, 19, 28, 37, 39, 44, 48, 59, 68, 77, 79, 88, 97 and 99. "
        "Captures: you 0, the computer 1."
    )


def test_the_end_of_a_battle_names_the_winner_and_the_score():
    humans, computers = sorted(START.human), sorted(START.computer)
    won = Battle(frozenset(humans[2:]), frozenset(computers[6:]))
    lost = Battle(frozenset(humans[6:]), frozenset(computers[1:]))
    assert battle_status(won) == "You win by 6 captures to 2."
    assert battle_status(lost) == "The computer wins by 6 captures to 1."


@pytest.mark.parametrize(
    ("before", "after", "words"),
    [
        (START, START.play(33, 44), "You moved 33 to 44. The computer moved 17 to 26."),
        (START, moved(START, 33, 44), "You moved 33 to 44."),
        (
            moved(ADVANCED, 33, 44),
            ADVANCED.play(33, 44),
            "The computer moved 55 to 44 and captured an O.",
        ),
        (START.play(33, 44), ADVANCED, "New game."),
        (START, START, ""),
        (START, START.play(33, 44).play(53, 64), ""),
    ],
)
def test_moves_in_a_battle_in_words(before, after, words):
    assert battle_moves_in_words(before, after) == words


def test_an_exchange_that_could_have_been_on_either_square_names_both():
    before = moved(moved(moved(START, 33, 35), 17, 26), 57, 46)
    after = before.play(35, 26)
    assert after == before.play(35, 46)
    assert battle_moves_in_words(before, after) == (
        "You moved 35 to 26 or 46 and captured an X. "
        "The computer moved 37 to 26 or 46 and captured an O."
    )


def test_both_moves_of_any_turn_are_found(battle_turns):
    for battle, move in battle_turns[::5]:
        yours, its = battle_moves_in_words(battle, battle.play(*move)).split(". ")
        assert yours.startswith("You moved {} to {}".format(*move))
        assert its.startswith("The computer moved {} to {}".format(*reply(moved(battle, *move))))
