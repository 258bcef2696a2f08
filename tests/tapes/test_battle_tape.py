"""Battle on the emulated machine, against its rules."""

from collections import Counter
from random import Random
from statistics import mean

import pytest

from runhere import Spectrum
from runhere.games import Battle, IllegalMove
from runhere.games.battle.rules import IN_PLAY, moved, reply
from runhere.games.battle.variables import battle_from

FRAMES_A_SECOND = 50
STILL_FRAMES = 25  # how long the screen must stay the same before `type` returns
NOT_A_NUMBER = "Not a number. Type two digits."
GAMES = 50


@pytest.fixture
def zx(tapes):
    zx = Spectrum.open(tapes / "battle.tap")
    zx.type("")
    return zx


def message(zx):
    return zx.screen.text.splitlines()[21].strip()


def shown(zx):
    """The pieces and the scores as the screen has them."""
    rows = zx.screen.text.splitlines()
    marks = {square: rows[square // 10 * 2][square % 10 * 2] for square in IN_PLAY}
    human, computer = (frozenset(s for s in IN_PLAY if marks[s] == mark) for mark in "OX")
    return Battle(human, computer), int(rows[5][31]), int(rows[7][31])


def assert_agrees(zx, battle):
    assert zx.report is None
    assert battle_from(zx.variables) == battle
    assert shown(zx) == (battle, battle.human_score, battle.computer_score)


def announcement(before, move):
    after = before.play(*move)
    if after.over:
        loser = min(after.human_score, after.computer_score)
        return f"{after.winner} WINS by 6 captures to {loser}."
    verb = "captures," if after.computer_score > before.computer_score else "moves"
    return "X {} {} to {}.".format(verb, *reply(moved(before, *move)))


def try_a_wrong_move(zx, battle, chance):
    """Types a move near a random square, if the rules refuse it. Gives the kind of mistake."""
    origin = chance.choice([*sorted(battle.human), *sorted(battle.computer)[:3], 5, 55, 70])
    target = origin + chance.choice([-11, -9, 9, 11, 1, 22])
    if (origin, target) in battle.moves:
        return None
    with pytest.raises(IllegalMove) as refusal:
        battle.play(origin, target)
    zx.type(f"{origin}\n{target}\n" if origin in battle.human else f"{origin}\n")
    assert message(zx) == str(refusal.value)
    assert_agrees(zx, battle)
    return message(zx).partition(":")[0]


def choose(battle, chance, style):
    """Every style walks towards the enemy. A "keen" one captures; a "meek" one never does."""
    captures = [move for move in battle.moves if move[1] in battle.computer]
    if captures and style == "keen":
        return chance.choice(captures)
    moves = [move for move in battle.moves if move not in captures or style == "random"]
    return max(chance.choices(moves, k=4), key=lambda move: move[1] % 10)


@pytest.fixture(scope="module")
def series(tapes):
    """Plays whole games on the tape, checking each move, and notes what came up."""
    seen, answers = Counter(), []
    for game in range(GAMES):
        chance = Random(game)
        zx = Spectrum.open(tapes / "battle.tap", seed=game)
        zx.type("")
        advanced = zx.variables["b$"][55 - 1] == "X"
        battle = Battle.start(advanced=advanced)
        assert_agrees(zx, battle)
        while not battle.over:
            if chance.random() < 0.15:
                seen[try_a_wrong_move(zx, battle, chance)] += 1
            move = choose(battle, chance, ("keen", "keen", "random", "meek")[game % 4])
            zx.type("{}\n{}".format(*move))
            asked = zx.frames
            zx.type("\n")
            answers.append((zx.frames - asked - STILL_FRAMES) / FRAMES_A_SECOND)
            assert message(zx) == announcement(battle, move)
            battle = battle.play(*move)
            assert_agrees(zx, battle)
        zx.type(f"{min(battle.human)}\n")
        assert message(zx).startswith(f"{battle.winner} WINS")
        seen[advanced, battle.winner] += 1
    return seen, answers


def test_the_tape_agrees_with_the_rules_from_both_starts_to_wins_for_both_sides(series):
    seen, _ = series
    assert all(seen[advanced, winner] >= 3 for advanced in (False, True) for winner in "OX"), seen


def test_the_tape_refuses_each_kind_of_wrong_move_as_the_rules_do(series):
    seen, _ = series
    kinds = "Not your piece", "Not one diagonal step", "Off the board", "Onto your own piece"
    assert all(seen[kind] >= 3 for kind in kinds), seen


def test_the_computer_answers_in_two_seconds_on_average_and_five_at_worst(series):
    _, answers = series
    assert mean(answers) <= 2
    assert max(answers) <= 5


@pytest.mark.parametrize("text", ["", "a", "3a", " 3", "-1", "1.", "1e1", '"', "1/0", "hs"])
@pytest.mark.parametrize("first", ["", "33\n"])
def test_what_is_not_a_number_costs_no_turn(zx, first, text):
    start = battle_from(zx.variables)
    zx.type(f"{first}{text}\n")
    assert message(zx) == NOT_A_NUMBER
    zx.type("33\n24\n")
    assert_agrees(zx, start.play(33, 24))


@pytest.mark.parametrize(
    ("text", "number"), [("0", 0), ("00", 0), ("10", 10), ("90", 90), ("111", 111), ("3344", 334)]
)
def test_any_other_number_is_off_the_board(zx, text, number):
    zx.type(f"{text}\n")
    assert message(zx) == f"Off the board: {number}."


def test_delete_corrects_a_number(zx):
    start = battle_from(zx.variables)
    zx.type("{DELETE}39{DELETE}3\n7{DELETE}24\n")
    assert_agrees(zx, start.play(33, 24))


def test_delete_puts_the_chosen_piece_back(zx):
    zx.type("33\n")
    assert zx.variables["picked"] == 33
    zx.type("{DELETE}")
    assert (zx.variables["picked"], message(zx)) == (0, "Choose another piece.")


@pytest.mark.parametrize("keys", ["33\n24\nr", "33\n24\n3R", "33\nr"])
def test_r_restarts_at_once(zx, keys):
    zx.type(keys)
    assert battle_from(zx.variables) in (Battle.start(), Battle.start(advanced=True))
    assert (zx.variables["picked"], message(zx)) == (0, "Your move. Try 33, then 24.")


@pytest.mark.parametrize("keys", ["q", "33\n2Q"])
def test_q_quits_at_once(zx, keys):
    zx.type(keys)
    assert (zx.report.code, message(zx)) == ("9", "Battle finished.")


@pytest.mark.parametrize("first", ["", "33\n"])
def test_no_key_stops_the_program(zx, first):
    start = battle_from(zx.variables)
    named = ["{UP}", "{DOWN}", "{LEFT}", "{RIGHT}", "{DELETE}"]
    for key in [*named, *"!\"#$%&'()*+,-./:;<=>?@_£↑ azAZ09"]:
        zx.type(f"{first}{key}{key}\n")
        assert_agrees(zx, start)


def test_the_computer_passes_if_an_edit_leaves_it_no_move(edited):
    zx = edited("battle.bas", 'IF b$(f)="X" THEN', 'IF b$(f)="Y" THEN')
    zx.type("33\n24\n")
    assert (zx.report, message(zx)) == (None, "X passes.")
