import pytest

from runhere.machine.rom48 import interpreter
from support.tab import Tab


def point(tab, x, y):
    """Pixels from the top left of the paper."""
    tab.send("point", x=(x + 32) / 320, y=(y + 24) / 240)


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


def test_in_battle_a_second_press_on_ones_own_piece_changes_ones_mind():
    tab = Tab("battle/embed.html")
    tab.send("run")
    tab.wait(6)
    for row, column in ((1, 3), (3, 3), (2, 4)):
        point(tab, 16 * column + 4, 16 * row + 4)
        tab.wait(4)
    assert interpreter.values(tab.machine.memory)["b$"][23] == "O"
    assert "33 to 24" in tab.text("announcement")
