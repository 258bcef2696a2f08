import pytest
from playwright.sync_api import expect

from runhere.games import Battle
from runhere.games.words import battle_in_words
from support.learner import button, press_at, run, shows, state_is


def greedy_move(battle):
    """Capture if possible; else come as close as is safe."""

    def worth(move):
        after = battle.play(*move)
        return after.human_score - after.computer_score, move[1] % 10, move

    return max(battle.moves, key=worth)


def test_a_whole_game_of_battle_by_keys_and_by_pointer(page, site):
    page.goto(site + "battle/")
    run(page)
    board = page.locator("#board")
    expect(board).to_contain_text("Your O pieces")
    battle, by_keys = Battle.start(advanced="55" in board.text_content()), True
    while not battle.over:
        move = greedy_move(battle)
        for square in move:
            if by_keys:
                page.keyboard.type(f"{square}\n")
            else:
                press_at(page, 16 * (square % 10) + 4, 16 * (square // 10) + 4)
        battle, by_keys = battle.play(*move), not by_keys
        expect(board).to_have_text(battle_in_words(battle))
    shows(page, f"{battle.winner} WINS by 6 captures")


@pytest.fixture
def match(page, site):
    page.goto(site + "match/")
    return page


def result_is(page, state, kind, score):
    expect(page.locator("#state")).to_have_text(state)
    expect(page.locator("#state")).to_have_class(kind)
    expect(page.locator(".score dd")).to_have_text(score)


def test_a_match_of_three_games_by_keys_and_by_pointer(match):
    match.keyboard.type("14253")  # with no click first, and before Python has started
    state_is(match, "running")
    result_is(match, "Xs Win!", "x", ["1", "0", "0"])
    expect(match.locator("#verification mark")).to_have_text("XXX")
    expect(match.get_by_role("button", name="in the winning line")).to_have_count(3)
    assert match.evaluate("getComputedStyle(grid, '::after').content") == '""'

    button(match, "Next game").click()
    expect(match.locator("#state")).to_have_text("Local Multiplayer: Os turn")
    for square in "51327":
        button(match, f"Square {square}, empty").click()
    result_is(match, "Os Win!", "o", ["1", "1", "0"])

    match.keyboard.type("N123546879")
    result_is(match, "Draw!", "d", ["1", "1", "1"])
    expect(match.locator("#fields")).to_have_text("XOXXOOOXX")

    match.get_by_label("Computer, perfect").check()
    match.keyboard.press("1")
    expect(match.locator("#fields")).to_have_text("X234O6789")
