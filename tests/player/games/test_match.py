import pytest

from support.tab import Tab


@pytest.fixture
def match():
    return Tab("match/index.html")


def test_an_illegal_move_says_why_and_changes_nothing(match):
    match.type("55")
    assert (match.text("fields"), match.text("announcement")) == ("1234X6789", "Square 5 is taken.")


def test_only_a_real_line_is_highlighted(match):
    match.type("1374859")
    assert match.text("fields") == "X2OOO6XXX"
    assert (
        match.shown["verification"]["innerHTML"] == "X2O^OO6^<mark>XXX</mark>^XOX^2OX^O6X^XOX^XOO^"
    )
    assert match.shown["square-8"]["@aria-label"] == "Square 8, X, in the winning line"


def test_the_computer_answers_after_a_moment_or_at_once_for_a_quick_player(match):
    match.send("opponent", value="perfect")
    match.type("1")
    assert match.text("fields") == "X23456789"
    match.type("2")
    assert match.text("fields") == "XX34O6789"
    match.wait(1)
    assert (match.text("fields"), match.wake) == ("XXO4O6789", None)


def test_the_computer_starts_when_it_is_its_turn_to(match):
    match.send("opponent", value="perfect")
    while not match.shown["state"]["className"]:
        match.type(min(match.text("fields")))
        match.wait(1)
    loser_is_x = match.shown["state"]["className"] == "o"
    match.type("n")
    match.wait(1)
    assert match.text("fields").count("O") == (0 if loser_is_x else 1)


def test_shortcuts_are_not_moves(match):
    match.down("1", ctrl=True)
    assert match.text("fields") == "123456789"
