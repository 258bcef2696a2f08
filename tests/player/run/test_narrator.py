from runhere.player.run.narrator import new_rows


def test_news_is_the_rows_that_were_not_there_before_even_if_they_scrolled():
    assert new_rows("one\ntwo  ", "two\nthree  ░░ 3\n▀▀▀___") == "three 3"


def test_a_change_is_announced_once_when_it_has_settled(play):
    play.open("10 CLS: FOR n=1 TO 200: PRINT AT 0,0;n: NEXT n: PAUSE 0", seconds=0)
    play.wait(8)
    assert [each.text for each in play.effects["announce"]] == ["200"]


def test_an_error_is_announced_with_its_meaning(play):
    play.open("10 READ a", seconds=2)
    assert "E Out of DATA, 10:1" in play.text("announcement")
    assert "RESTORE" in play.text("announcement")


def test_the_screen_text_has_24_rows_of_32(three):
    assert [len(row) for row in three.screen.split("\n")] == [32] * 24


def test_the_same_answer_to_input_is_announced_each_time(play):
    play.open('10 INPUT n: PRINT AT 0,0;"Too big": GO TO 10')
    for _ in range(3):
        play.type("9")
        play.wait(1)
        play.heard()
        play.type("\n")
        play.wait(1)
        assert "Too big" in "".join(play.heard())
