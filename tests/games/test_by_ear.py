"""Whole games by keyboard alone, knowing only what is announced."""

import re

from runhere.games import Battle, Board
from runhere.games.battle.rules import moved, reply
from runhere.games.three.strategy import best_squares
from support.games import greedy_move
from support.tab import Tab


def answer(tab, keys, seconds=3):
    tab.heard()
    tab.type(keys)
    tab.wait(seconds)
    return tab.heard()


def test_three_in_a_row(three):
    taken = "Taken. Choose an empty square."
    assert three.heard()[-1].startswith("The board is empty. X to move.")
    assert [answer(three, key) for key in "111x14253q"] == [
        ["X took 1.\nO to move: choose 1-9."],
        [taken],
        [f"{taken}\xa0"],
        [],
        [taken],
        ["O took 4.\nX to move: choose 1-9."],
        ["X took 2.\nO to move: choose 1-9."],
        ["O took 5.\nX to move: choose 1-9."],
        ["X took 3.\nX WINS. Three in a row."],
        ["Three in a Row finished.\n9 STOP statement, 500:2\nThe program has stopped."],
    ]


def test_battle(battle):
    (opening,) = battle.heard()
    sides = re.match(
        r"Your O pieces are on (.*?)\. The computer's X pieces are on (.*?)\.", opening
    )
    position = Battle(*(frozenset(map(int, re.findall(r"\d+", it))) for it in sides.groups()))
    assert not re.search(r"[▀-▟░]|\b[OX] [OX]\b|1 2 3", opening)
    while not position.over:
        origin, target = greedy_move(position)
        assert answer(battle, f"{origin}\n") == [f"Move {origin} to which square?"]
        news = " ".join(answer(battle, f"{target}\n", seconds=5))
        before, position = position, position.play(origin, target)
        assert re.match(rf"You moved {origin} to (\d\d or )?{target}", news)
        if position.winner != "O":
            assert f"The computer moved {reply(moved(before, origin, target))[0]} to" in news
        if not position.over:
            assert re.fullmatch(r"((You|The computer|Captures:) [^.\n]*\. )+Your move\.", news)
    assert f"You win by 6 captures to {position.computer_score}." in news
    assert news.endswith(f"R: again\nQ: quit\nO WINS by 6 captures to {position.computer_score}.")


def test_battle_says_nothing_of_a_half_typed_number_and_repeats_a_refusal(battle):
    refusal = "Not your piece: 77."
    heard = [answer(battle, key) for key in "77\n77\n"]
    assert heard == [[], [], [refusal], [], [], [f"{refusal}\xa0"]]


def test_a_battle_whose_rules_were_changed_is_told_by_its_own_messages(tapes):
    tab = Tab("battle/index.html")
    tab.edit((tapes / "battle.bas").read_text(encoding="utf-8").replace("goal=6", "goal=3"))
    tab.send("run_changes")
    tab.wait(8)
    assert answer(tab, "33\n24\n", seconds=6) == ["X moves 17 to 26."]


def test_the_match():
    tab, board = Tab("match/index.html"), Board()
    tab.send("opponent", value="perfect")
    assert tab.heard() == ["New game. X to move."]
    while not board.over:
        news = " ".join(answer(tab, str(square := best_squares(board)[0])))
        for took in re.findall(r"[XO] took (\d)", news):
            board = board.play(int(took))
        if not board.over:
            taken = f"Square {square} is taken."
            assert news.endswith("X to move.")
            assert answer(tab, f"{square}x{square}") == [taken, f"{taken}\xa0"]
    assert news.endswith("The game is a draw.")
