import pytest

from runhere.machine.rom48 import interpreter
from support.tab import Tab


def point(tab, x, y, clicks=1):
    """Pixels from the top left of the paper."""
    tab.send("point", x=(x + 32) / 320, y=(y + 24) / 240, clicks=clicks)


def test_the_board_and_the_last_move_are_put_in_words(three):
    three.type("5")
    three.wait(3)
    assert three.text("announcement").startswith("X took 5.\nO to move")
    assert three.text("board").startswith("X has 5. Empty: 1, 2, 3, 4, 6")


@pytest.mark.parametrize(
    ("x", "y", "square"), [(57, 24, 1), (199, 24, 3), (128, 83, 5), (60, 142, 7)]
)
def test_a_square_can_be_pressed(three, x, y, square):
    point(three, x, y)
    three.wait(2)
    assert interpreter.values(three.machine.memory)["b()"].index(1) == square - 1


def test_a_press_beside_the_board_types_nothing(three):
    for x, y in ((50, 50), (205, 50), (100, 20), (100, 150)):
        point(three, x, y)
    assert three.machine.keyboard.idle


def test_a_hint_gives_its_reason_and_goes_with_the_next_move(three):
    three.type("2149")
    three.wait(7)
    three.send("hint")
    assert three.text("hint") == "5 blocks O's diagonal."
    three.type("5")
    three.wait(3)
    assert three.text("hint") == ""


@pytest.mark.parametrize("listing", ["10 DIM b(4)", "10 DIM b(9): LET b(1)=7", '10 LET b$="x"'])
def test_the_rules_step_aside_from_a_program_that_does_not_fit(three, listing):
    three.open(listing + ': PRINT "mine": PAUSE 0', seconds=2)
    three.send("hint")
    point(three, 128, 83)
    assert three.machine.keyboard.idle
    assert (three.text("board"), three.text("hint"), three.state) == ("", "", "running")
    assert three.shown["hint-button"]["hidden"]
    assert three.text("announcement") == "mine"


def test_the_board_lesson_plays_on_past_a_line():
    tab = Tab("three-board/embed.html")
    tab.send("run")
    tab.wait(4)
    for row, column in (divmod(int(square) - 1, 3) for square in "14253"):
        point(tab, 80 + 48 * column, 43 + 40 * row)
        tab.wait(2)
    tab.send("hint")
    assert tab.text("board").endswith("Empty: 6, 7, 8 and 9. X has the top row: 1, 2 and 3.")
    assert tab.text("hint").startswith("There is already a line")
    for column, news in enumerate(("O took 7.", "X took 8.", "O took 9.")):
        point(tab, 80 + 48 * column, 123)
        tab.wait(2)
        assert tab.text("announcement").startswith(news)


@pytest.mark.parametrize("seconds", [0, 0.1, 0.2, 0.4, 0.7, 1, 1.3, 1.6])
def test_a_hint_just_after_a_move_is_for_the_new_board_and_stays(three, seconds):
    three.type("14")
    three.wait(4)
    three.type("2")
    three.wait(seconds)
    three.send("hint")
    three.wait(5)
    assert three.text("hint") == "3 blocks X's top row."


def test_the_hint_button_stays_from_the_start_until_after_the_end():
    tab = Tab("three/embed.html")
    tab.send("run")
    for key in "5rq":
        assert tab.visible("hint-button")
        tab.type(key)
        tab.wait(4)
    tab.send("hint")
    assert (tab.visible("hint-button"), tab.text("hint")) == (True, "The program has stopped.")


def test_after_two_quick_moves_the_turn_is_told_though_the_prompt_is_the_same(three):
    three.type("15")
    three.wait(5)
    assert three.text("announcement") == "X took 1. O took 5. X to move."
