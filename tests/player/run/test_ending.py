import pytest

from runhere.machine.rom48 import interpreter
from support.tab import Tab


def offered(tab):
    buttons = ("continue", "play-again") if tab.visible("ending") else ()
    return [button for button in buttons if tab.visible(button)]


def escape(tab):
    tab.down("Escape")
    tab.wait(0.1)
    tab.up("Escape")
    tab.wait(1)


def test_after_q_there_is_another_game_and_no_advice_to_continue(three):
    assert offered(three) == []
    three.type("5q")
    three.wait(3)
    assert offered(three) == ["play-again"]
    assert "CONTINUE" not in three.text("report") + three.text("announcement")
    three.send("continue")
    assert three.machine.keyboard.idle
    three.send("play_again")
    three.wait(4)
    assert (offered(three), three.focus) == ([], "screen")
    assert three.text("board").startswith("The board is empty")


def test_the_advice_after_stop_works(three):
    three.type("5q")
    three.wait(3)
    assert "R, then ENTER" in three.text("report")
    three.type("r\n")
    three.wait(4)
    assert (offered(three), "X to move" in three.screen) == ([], True)


@pytest.mark.parametrize(
    ("listing", "headline", "explanation"),
    [
        ("10 PRINT 1", "The program has finished.", ""),
        ("10 STOP", "The program has stopped.", ""),
        ("10 REM\n20 READ a", "The program stopped with an error in line 20.", "READ has run past"),
    ],
)
def test_a_plain_embed_says_why_the_program_stopped(listing, headline, explanation):
    tab = Tab("three/embed.html")
    tab.open(listing, seconds=2)
    assert (offered(tab), tab.text("ending-headline")) == (["play-again"], headline)
    assert tab.text("ending-explanation")[:17] == explanation


def test_with_no_program_only_a_commands_error_is_told(play):
    play.send("run")
    play.wait(1)
    play.type("p1\n")
    play.wait(2)
    assert (play.machine.report.code, play.visible("ending")) == ("0", False)
    play.type("pa\n")
    play.wait(2)
    assert (play.visible("ending"), offered(play)) == (True, [])
    assert play.text("ending-headline") == "That command stopped with an error."


@pytest.mark.parametrize("stray_keys", ["", "2", "24\n"])
def test_continue_goes_back_to_the_battle_in_hand_with_its_screen(battle, stray_keys):
    battle.type("33\n2")
    battle.wait(3)
    in_hand = battle.screen
    escape(battle)
    battle.type(stray_keys)
    battle.wait(5)
    assert offered(battle) == ["continue", "play-again"]
    battle.send("continue")
    battle.wait(2)
    assert (battle.screen, offered(battle), battle.focus) == (in_hand, [], "screen")
    assert battle.text("announcement").startswith("Your O pieces are on")
    battle.type("4\n")
    battle.wait(5)
    assert battle.text("announcement").startswith("You moved 33 to 24.")


@pytest.mark.parametrize("seconds", [0.6, 0.9, 1.2, 1.5])
def test_a_break_in_the_middle_of_a_move_loses_nothing(battle, seconds):
    battle.type("33\n24")
    battle.wait(3)
    battle.type("\n")
    battle.wait(seconds)
    escape(battle)
    battle.send("continue")
    battle.wait(5)
    assert "X moves 17 to 26." in battle.screen
    assert "From  _" in battle.screen


def test_continue_keeps_a_line_that_was_typed_meanwhile_and_drops_one_half_typed(play):
    play.open("10 LET n=7\n20 GO TO 20")
    escape(play)
    play.type("20pn\n99")
    play.wait(4)
    play.send("continue")
    play.send("continue")
    play.wait(4)
    assert (str(play.machine.report), "\n7 " in f"\n{play.screen}") == ("0 OK, 20:1", True)


def test_continue_keeps_a_variable_that_was_changed_meanwhile(play):
    play.open("10 LET n=7\n20 GO TO 20")
    escape(play)
    play.send("toggle_watch")
    play.send("pause")
    play.send("set_variable", name="n", value="8")
    play.send("continue")
    play.wait(2)
    assert (play.machine.report, interpreter.values(play.machine.memory)) == (None, {"n": 8})


@pytest.mark.parametrize(
    ("listing", "keys", "code", "again"),
    [
        ("10 PRINT 1: GO TO 10", "n", "D", "scroll?"),
        ('10 INPUT "Age";a', "{SYMBOL+A}\n", "H", "Age"),
    ],
)
def test_continue_asks_again_where_a_question_was_refused(play, listing, keys, code, again):
    play.open(listing, seconds=3)
    play.host(type="type", text=keys)
    play.wait(2)
    assert (play.machine.report.code, offered(play)[0]) == (code, "continue")
    play.send("continue")
    play.wait(4)
    assert (offered(play), again in play.screen) == ([], True)


def test_a_command_after_break_leaves_the_way_back(battle):
    escape(battle)
    battle.type("p1\n")
    battle.wait(2)
    assert (str(battle.machine.report), offered(battle)[0]) == ("0 OK, 0:1", "continue")
    battle.send("continue")
    battle.wait(2)
    assert (battle.machine.report, offered(battle)) == (None, [])
