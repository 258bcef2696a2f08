import pytest
from playwright.sync_api import expect

from runhere.games import Battle
from runhere.games.battle.descriptions import battle_in_words
from support.games import greedy_move
from support.learner import (
    all_is_in_view,
    button,
    open_file,
    press_at,
    python_is_ready,
    run,
    shows,
    state_is,
)


def test_a_whole_game_of_battle_by_ear_with_the_keyboard(page, site):
    page.goto(site + "battle/")
    run(page)
    board = page.locator("#board")
    expect(board).to_contain_text("Your O pieces")
    battle = Battle.start(advanced="55" in board.text_content())
    python_is_ready(page)
    shows(page, "33 ENTER, then 24 ENTER")
    heard, screen = page.locator("#announcement"), page.locator("#screen-text")

    press_at(page, 52, 52, click_count=2)
    expect(heard).to_have_text("Move 33 to which square?")
    in_hand = screen.text_content()
    page.keyboard.press("Escape")
    expect(heard).to_contain_text("The program was interrupted")
    button(page, "Continue").press("Enter")
    expect(screen).to_have_js_property("textContent", in_hand)
    expect(page.locator("#screen")).to_be_focused()
    page.keyboard.press("Backspace")
    expect(heard).to_have_text("Choose another piece.")

    while not battle.over:
        move = greedy_move(battle)
        page.keyboard.type("{}\n{}\n".format(*move))
        battle = battle.play(*move)
        expect(board).to_have_text(battle_in_words(battle))
        expect(heard).to_contain_text("WINS by 6" if battle.over else "Your move.")
    shows(page, f"{battle.winner} WINS by 6 captures")
    all_is_in_view(page, ".pad button, .tools button")


def test_on_a_phone_the_board_lesson_plays_past_a_line_and_an_error_is_explained(page, site):
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(site + "three-board/embed.html")
    run(page)
    expect(page.locator("#board")).to_contain_text("The board is empty")
    for square in 1, 4, 2, 5, 3, 7, 8:
        row, column = divmod(square - 1, 3)
        press_at(page, 80 + 48 * column, 43 + 40 * row)
        expect(page.locator("#announcement")).to_contain_text(f"took {square}.")

    open_file(page, "10 READ a")
    ending = page.locator("#ending")
    expect(ending).to_contain_text("error in line 10. READ has run past the last DATA item.")
    for width, height in (390, 844), (844, 390):
        page.set_viewport_size({"width": width, "height": height})
        for part in page.locator("#screen"), ending:
            expect(part).to_be_in_viewport(ratio=0.99)


@pytest.fixture
def match(kept_page, site):
    kept_page.goto(site + "match/")
    return kept_page


def result_is(page, state, kind, score):
    expect(page.locator("#state")).to_have_text(state)
    expect(page.locator("#state")).to_have_class(kind)
    expect(page.locator(".score dd")).to_have_text(score)


def test_a_match_by_keys_by_pointer_and_by_touch_both_ways_up(match):
    state_is(match, "running")
    match.keyboard.type("14253")  # with no click first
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
    for again in "", "\xa0":
        match.keyboard.press("1")
        heard = match.locator("#announcement")
        expect(heard).to_have_js_property("textContent", f"Square 1 is taken.{again}")

    match.reload()
    expect(match.locator(".score dd")).to_have_text(["1", "1", "1"])
    expect(match.get_by_label("Computer, perfect")).to_be_checked()
    button(match, "Clear the score").click()
    button(match, "Bring the score back").click()
    expect(match.locator(".score dd")).to_have_text(["1", "1", "1"])
    button(match, "Clear the score").click()
    expect(match.locator(".score dd")).to_have_text(["0", "0", "0"])

    match.get_by_label("A friend").check()
    for width, height, result in (390, 844, "Xs Win!"), (844, 390, "Os Win!"):
        match.set_viewport_size({"width": width, "height": height})
        match.locator("#player").evaluate("player => player.scrollIntoView()")
        for each in *match.locator("#grid button, #state").all(), button(match, "Next game"):
            expect(each).to_be_in_viewport(ratio=0.99)
        for square in "14253":
            match.locator(f"#square-{square}").tap()
        expect(match.locator("#state")).to_have_text(result)
        button(match, "Next game").tap()
