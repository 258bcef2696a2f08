import io
import sys
from pathlib import Path

import pytest

from runhere import Spectrum
from runhere.course.reading.folder import Folder
from support.courses import checked_course

TRY = '[[try]]\nname = "it"\n'
ACTION = '10 LET n=0\n20 LET n=n+1: PRINT AT 0,0;n: IF INKEY$="p" THEN PRINT "fired"\n30 GO TO 20'


@pytest.fixture
def check(runhere, write):
    def one_lesson(listing, lesson_file=""):
        write({"a.bas": listing, "a.toml": lesson_file})
        return runhere("check", ".")

    return one_lesson


def test_our_own_course_passes(runhere, tapes):
    status, out, err = runhere("check", tapes)
    assert "only prints" not in out + err
    assert (status, err) == (0, "")
    assert "ok  three: X takes the top row\n" in out


def test_a_failed_try_shows_the_screen_beside_what_was_expected(check):
    status, out, err = check("10 CLS : INPUT n: PRINT n*2", f'\n{TRY}keys = "4\\n"\nexpect = ["9"]')
    assert (status, out) == (1, "")
    assert err.splitlines()[:7] == [
        'a.toml:2: the try "it" failed',
        '  the screen does not show "9"',
        "  +--------------------------------+  Typed:",
        "  |8                               |    4{ENTER}",
        "  |                                |",
        "  |                                |  Expected:",
        "  |                                |    9",
    ]


def test_an_error_report_fails_a_try_unless_it_is_expected(check):
    status, _, err = check("10 PRINT n", TRY)
    assert status == 1
    assert 'stopped with "2 Variable not found, 10:1"' in err
    assert check("10 PRINT n", TRY + 'report = "2"').status == 0


def test_a_lesson_with_no_tries_must_run_without_an_error(check):
    assert check("10 PRINT 1") == (0, "ok  a: no tries\nChecked 1 lesson and 0 tries.\n", "")
    assert check("10 PRINT n") == (
        1,
        "",
        'a.bas:1: the program stops with "2 Variable not found, 10:1".\n'
        "  If it is meant to, add broken = true, or a [[try]] with its `report`.\n",
    )


def test_words_without_quotes_are_mended_in_the_error(check):
    assert check("10 PRINT hello world").err.splitlines()[0] == (
        'a.bas:1: the program stops with "2 Variable not found, 10:1". '
        'To print these words, put them in quotes: PRINT "hello world".'
    )


def test_a_tape_that_lacks_a_part_does_not_load(check):
    assert check('10 LOAD ""') == (
        1,
        "",
        "a.bas: the program waits for more tape than the file holds\n",
    )


def test_an_action_game_needs_frames(check):
    assert "give `frames`" in check(ACTION, TRY).err
    assert check(ACTION, TRY + 'keys = "p"\nframes = 5\nexpect = ["fired"]').status == 0


def test_a_try_sees_the_random_numbers_that_run_does(check, runhere, write):
    write({"a.bas": "10 CLS : PRINT RND"})
    number = runhere("run", "a.bas", "--seed", 5).out.split()[0]
    assert check("10 CLS : PRINT RND", f'{TRY}seed = 5\nexpect = ["{number}"]').status == 0
    assert check("10 CLS : PRINT RND", f'{TRY}expect = ["{number}"]').status == 1


def test_the_picture_is_of_the_first_wait_or_of_two_seconds_in(write):
    write({"slow.bas": '10 CLS : PAUSE 300: PRINT "ready": PAUSE 0', "action.bas": ACTION})
    action, slow = checked_course(Folder(Path())).lessons
    assert slow.screen.startswith("ready")
    assert slow.picture == Spectrum.open("slow.bas").screen.png()
    early = Spectrum.open("action.bas", wait=False)
    early.run(frames=100)
    assert (action.screen, action.picture) == (early.screen.text, early.screen.png())


def test_a_terminal_gets_a_progress_bar(write, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    write({"a.bas": "10 STOP", "b.bas": "10 STOP"})
    monkeypatch.setattr(sys, "stderr", Terminal())
    checked_course(Folder(Path()))
    assert "0/2" in sys.stderr.getvalue()
