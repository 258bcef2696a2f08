import pytest

from support.tab import LocalStorage, Tab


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


# The score

X_WINS, O_WINS, KEY = "14253", "142596", "runhere:score:1:/course/match/"


def score(tab):
    return [int(tab.text(f"score-{name}")) for name in ("x", "o", "draws")]


def test_the_score_outlasts_a_change_of_opponent_and_a_reload_until_it_is_cleared(match):
    match.type(X_WINS)
    match.send("opponent", value="easy")
    assert (score(match), match.text("fields")) == ([1, 0, 0], "123456789")
    match = match.reload()
    match.send("opponent", value="")
    match.type(O_WINS)
    assert (score(match), match.stored[KEY], match.text("score-note")) == ([1, 1, 0], "1 1 0", "")
    match.send("clear_score")
    assert score(match) == score(match.reload()) == [0, 0, 0]


@pytest.mark.parametrize("heard_in_time", [True, False])
def test_two_tabs_add_to_one_score(heard_in_time):
    storage = LocalStorage({KEY: "5 5 5"})
    one, two = Tab("match/index.html", storage), Tab("match/embed.html", storage)
    one.type(X_WINS)
    if heard_in_time:
        two.hear_other_tabs()
    two.type(O_WINS)
    for tab in one, two:
        tab.hear_other_tabs()
    assert (score(one), score(two), storage[KEY]) == ([6, 6, 5], [6, 6, 5], "6 6 5")


@pytest.mark.parametrize("stored", ["", "1 2", "1 2 3 4", "-1 0 0", "1.5 0 0", "9" * 5000 + " 0 0"])
def test_a_damaged_score_is_said_to_be_and_starts_again(stored):
    tab = Tab("match/index.html", {KEY: stored})
    assert (score(tab), "could not be read" in tab.text("score-note")) == ([0, 0, 0], True)
    tab.type(X_WINS)
    assert (tab.stored[KEY], tab.text("score-note")) == ("1 0 0", "")


@pytest.mark.parametrize("allowed", [True, False])
def test_with_storage_full_or_blocked_the_score_still_counts_and_the_page_warns(allowed):
    full = LocalStorage()
    full.quota = 0
    tab = Tab("match/index.html", full if allowed else None)
    tab.type(f"{X_WINS}n{X_WINS}")
    assert (score(tab), "a reload will lose it" in tab.text("score-note")) == ([1, 1, 0], True)
