from runhere.machine.rom48 import interpreter


def point(tab, x, y, clicks=1):
    """Pixels from the top left of the paper."""
    tab.send("point", x=(x + 32) / 320, y=(y + 24) / 240, clicks=clicks)


def test_in_battle_a_second_press_on_ones_own_piece_changes_ones_mind(battle):
    tab = battle
    for row, column in ((1, 3), (3, 3), (2, 4)):
        point(tab, 16 * column + 4, 16 * row + 4)
        tab.wait(4)
    assert interpreter.values(tab.machine.memory)["b$"][23] == "O"
    assert "33 to 24" in tab.text("announcement")


def test_in_battle_a_double_click_counts_once(battle):
    for clicks in 1, 2:
        point(battle, 52, 52, clicks)
    battle.wait(4)
    assert "Move 33 to which square?" in battle.screen


def test_battle_shows_a_worked_move_that_works(battle):
    battle.type("33\n24\n")
    battle.wait(6)
    assert "33 ENTER, then 24 ENTER" in battle.screen
    assert "You moved 33 to 24." in battle.text("announcement")


def test_a_quick_press_on_another_square_is_no_double_click(battle):
    point(battle, 52, 52)
    point(battle, 68, 36, clicks=2)
    battle.wait(8)
    assert "You moved 33 to 24." in "".join(each.text for each in battle.effects["announce"])
