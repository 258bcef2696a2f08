"""Exercises, listings that are wrong on purpose, pictures, and what version 2 changes in a try."""

import json
from pathlib import Path

import pytest

from runhere import Spectrum
from support.listings import problems, tape_of_listing

RIGHT, WRONG, REFUSED = "10 PRINT 6*7\n", "10 PRINT 6+7\n", "10 PRINT 6*\n"
TRY = '[[try]]\nname = "it"\nexpect = ["42"]\n'
EXERCISE, BROKEN = 'solution = "_s.bas"\n', "broken = true\n"


def lesson(starter, settings, solution=RIGHT):
    return {"a.bas": starter, "a.toml": settings, "_s.bas": solution}


def test_an_exercise_has_its_solution_its_hints_and_the_solutions_screens(book, runhere):
    [found] = book(lesson(WRONG, f'{EXERCISE}hints = ["Times."]\n{TRY}', "10 print 6*7")).lessons
    assert (found.solution, found.hints, found.is_exercise) == (RIGHT, ("Times.",), True)
    assert (found.screen.split()[0], found.shots[0].text.split()[0]) == ("13", "42")
    assert runhere("check", "c").out.splitlines()[:2] == [
        *("ok  a: it", "ok  a: the starter fails 1 of 1 try")
    ]


@pytest.mark.parametrize(
    ("starter", "settings", "file"),
    [
        (REFUSED, BROKEN, "a.bas"),
        (REFUSED, BROKEN + EXERCISE + 'requires = ["*"]\n' + TRY, "a.bas"),
        (WRONG, BROKEN + TRY, "a.tap"),
        ("10 PRINT 1/0", BROKEN, "a.tap"),
        ('10 FOR i=1 TO 99: IF INKEY$="" THEN NEXT i\n20 PRINT x', BROKEN, "a.tap"),
    ],
)
def test_a_listing_may_be_wrong_on_purpose(book, capsys, starter, settings, file):
    [found] = book(lesson(starter, settings)).lessons
    assert (found.file_name, found.broken, capsys.readouterr().err) == (file, True, "")
    assert found.data == (starter.encode() if file == "a.bas" else tape_of_listing(starter, "a"))


@pytest.mark.parametrize(
    ("files", "errors"),
    [
        (lesson(RIGHT, EXERCISE + TRY), ["a.toml:1:1: the starter passes every try"]),
        (
            lesson(WRONG, EXERCISE + TRY, WRONG),
            ['a.toml:2: the try "it" failed with the solution, c/_s.bas'],
        ),
        (lesson(WRONG, EXERCISE + TRY, REFUSED), ["_s.bas:1:"]),
        (lesson(REFUSED, BROKEN + EXERCISE + TRY, REFUSED), ["_s.bas:1:"]),
        (lesson(REFUSED, EXERCISE + TRY), ["a.bas:1:", "a.toml:1:1: if the starter is wrong on"]),
        (lesson(WRONG, f'\nsolution = "s.bas"\n{TRY}'), ['a.toml:2:1: there is no "s.bas" in c']),
        (lesson(WRONG, f'solution = "a.bas"\n{TRY}'), ["a.toml:1:1: a lesson cannot be its own"]),
        (lesson(WRONG, EXERCISE), ["a.toml:1:1: an exercise needs a [[try]]"]),
        (lesson(WRONG, 'hints = ["a"]'), ["a.toml:1:1: hints are for an exercise"]),
        (lesson(RIGHT, BROKEN + TRY), ["a.toml:1:1: this listing is not broken: it passes every"]),
        (lesson(RIGHT, BROKEN), ["a.toml:1:1: this listing is not broken: it runs with no error"]),
        (
            lesson(REFUSED, BROKEN) | {"b.bas": WRONG, "b.toml": f'solution = "a"\n{TRY}'},
            ["b.toml:1:1: this listing is broken, so it cannot be compared"],
        ),
        (
            lesson(REFUSED, BROKEN + TRY) | {"a.md": "::: screen it\n:::"},
            ["a.md:1:12: this listing is wrong on purpose, so its screen needs a solution"],
        ),
    ],
)
def test_an_exercise_that_proves_nothing_is_refused(faults, files, errors):
    found = faults(files)
    assert [row[2 : 2 + len(start)] for row, start in zip(found, errors, strict=True)] == errors


@pytest.mark.parametrize("version", ["", "version = 2"])
@pytest.mark.parametrize("text", ["10", "Hello"])
def test_only_what_was_printed_counts(faults, text, version):
    files = {"Hello.bas": "10 PRINT 7", "Hello.toml": TRY.replace("42", text)}
    assert faults(files | {"course.toml": version}) == ['c/Hello.toml:1: the try "it" failed']


@pytest.mark.parametrize("version", ["", "version = 2"])
def test_run_check_and_the_api_put_a_listings_text_on_the_same_row(course, runhere, version):
    [checked] = course({"course.toml": version, "a.bas": RIGHT}).lessons
    screens = {
        checked.screen,
        Spectrum.open("c/a.bas").screen.text,
        runhere("run", "c/a.bas").out[:-1],
    }
    assert [screen[:3] for screen in screens] == ["42 "]


DEAD = " org 32768\n di\n halt"


@pytest.mark.parametrize(
    ("files", "error"),
    [
        ({"a.bas": "# Sums\n10 PRINT total"}, 'c/a.bas:2: the program stops with "2 Variable not'),
        ({"a.tap": tape_of_listing("10 PRINT 1/0", "a")}, 'c/a.tap: the program stops with "6 '),
        ({"a.asm": DEAD}, "c/a.asm:3: The program stopped for good"),
        ({"a.asm": " include _b.asm", "_b.asm": DEAD}, "c/_b.asm:3: The program stopped for good"),
        ({"a.asm": " org 32768\n di\n ret"}, "c/a.asm:3: The program returned to BASIC from line"),
        ({"a.bas": "10 POKE 4e4,243: POKE 40001,118: PRINT USR 4e4"}, "c/a.bas: HALT waits"),
        ({"a.bas": "10 REM\n20 REM b\n20 REM c"}, "c/a.bas:3:1: rows 2 and 3 are both line 20"),
        ({"a.bas": "10 REM\n20 REM\n# Gone\n20"}, "c/a.bas:4:1: rows 2 and 4 are both line 20"),
        (
            {"a.bas": WRONG, "a.toml": f'solution = "_b.bas"\n{TRY}', "_b.bas": "10 REM\n" + RIGHT},
            "c/_b.bas:2:1: rows 1 and 2 are both line 10",
        ),
        (lesson(RIGHT, TRY + TRY.replace('"it"', '" IT"')), "c/a.toml:5:1: another try has this"),
    ],
)
def test_a_lesson_that_is_plainly_wrong_fails(faults, files, error):
    [found] = faults(files)
    assert found.startswith(error)


@pytest.mark.parametrize("settings", ["broken = true", '[[try]]\nname = "it"\nreport = "2"'])
def test_an_error_that_is_meant_passes(book, settings):
    assert len(book(lesson("10 PRINT total", settings)).lessons) == 1


@pytest.mark.parametrize(
    "program",
    [{"a.asm": DEAD}, {"a.bas": "10 POKE 4e4,243: POKE 40001,118: PRINT USR 4e4"}],
    ids=["assembly", "basic"],
)
def test_a_crash_fails_a_try_that_asks_for_nothing_else(faults, program):
    settings = '[[try]]\nname = "it"\nframes = 20\nabsent = ["X WINS"]'
    assert faults(program | {"a.toml": settings}) == ['c/a.toml:1: the try "it" failed']


def test_two_sources_that_make_one_tape_are_each_blamed_at_their_own_row(write, runhere):
    write({"course.toml": "version = 2"})
    write({"x/a.asm": " org 32768\n nop\n db 0", "y/a.asm": " org 32768\n nop\n\n nop"})
    write({f"{folder}/a.toml": '[[try]]\nname = "it"' for folder in "xy"})
    lessons = json.loads(runhere("check", ".", "--json").out)["lessons"]
    assert [[it.partition(".")[0] for it in each["tries"][0]["faults"]] for each in lessons] == [
        ["the program crashed after line 2"],
        ["the program crashed after line 4"],
    ]


def test_a_listing_starts_on_a_clear_screen_from_the_same_tape(book):
    listing, tape = book({"a.bas": RIGHT, "b.tap": tape_of_listing(RIGHT, "b")}).lessons
    assert (listing.screen[:2], listing.data) == ("42", tape_of_listing(RIGHT, "a"))
    assert tape.screen.split()[:2] == ["Program:", "b"]


def test_a_try_queues_keys_as_its_lesson_does_unless_it_says(book):
    [found] = book(
        lesson(RIGHT, f"queue = false\n{TRY}{TRY.replace('it', 'b')}queue = true")
    ).lessons
    assert [found.queue, *(attempt.queue for attempt in found.tries)] == [False, False, True]


@pytest.mark.parametrize("name", ["shots/a.png", "a.scr"])
def test_update_writes_the_picture_that_a_try_then_has_to_match(faults, runhere, write, name):
    [missing] = faults(lesson(RIGHT, f'{TRY}picture = "{name}"'))
    assert missing == f"c/a.toml:4:1: there is no c/{name}: `runhere check --update` writes it"
    assert runhere("check", "c", "--update")[::2] == (0, f"Wrote c/{name}\n")
    assert runhere("check", "c", "--update")[::2] == (0, "")
    write({"c/a.bas": RIGHT + "20 PLOT 9,9"})
    status, _, err = runhere("check", "c")
    assert (status, "`runhere check --update` writes it" in err) == (1, True)

    before = Path("c", name).read_bytes()
    write({"c/a.bas": WRONG})
    status, _, err = runhere("check", "c", "--update")
    assert (status, err.partition(":")[0]) == (1, f"Did not write c/{name}")
    assert Path("c", name).read_bytes() == before


def test_a_solution_that_is_a_lesson_keeps_its_dialect_and_starts_clear_over_a_tape(book):
    cell = '[[try]]\nname = "it"\ncells = [{ row = 0, column = 0, character = "{" }]'
    files = {"a.tap": tape_of_listing(WRONG, "a"), "a.toml": f'solution = "b"\n{cell}'}
    found = book(files | {"b.bas": '10 PRINT "{A}"', "b.toml": 'dialect = "plain"'})
    assert found.lessons[0].shots[0].text.startswith("{A}")


@pytest.mark.parametrize(
    ("listing", "settings", "causes"),
    [
        ('10 PRINT "no"', 'keys = "5\\n"\nabsent = ["no"]', ["stopped reading", "should not"]),
        ('10 PRINT "bye"', 'keys = "p42\\n"\nexpect = ["42"]', ["stopped reading", "not show"]),
        ("10 PRINT x", 'keys = "123"', ["2 Variable not found"]),
        ("10 INPUT n: PRINT n", 'keys = "2\\n{WAIT 9}"\nexpect = ["2"]', []),
        ("10 FOR i=1 TO 30: PRINT i: NEXT i", "", ['waiting at "scroll?"']),
        ("10 FOR i=1 TO 30: PRINT i: NEXT i", 'keys = "y"', []),
    ],
)
def test_keys_are_the_programs_alone(write, runhere, listing, settings, causes):
    write({"course.toml": "version = 2", "a.bas": listing})
    write({"a.toml": f'[[try]]\nname = "it"\n{settings}'})
    [played] = json.loads(runhere("check", ".", "--json").out)["lessons"][0]["tries"]
    assert all(cause in fault for cause, fault in zip(causes, played["faults"], strict=True))
    assert "K" not in played["screen"][23].replace("OK", "")


def test_a_broken_listing_takes_its_dialect_to_the_page(book):
    [found] = book(lesson('10 PRINT "{A}"\n20 PRNT', 'broken = true\ndialect = "plain"')).lessons
    assert [each.row for each in problems(found.data)] == [2]
