import random

import pytest

from runhere.errors import RunHereError
from runhere.languages.basic.editing.renumber import renumber as renumbered
from runhere.languages.basic.listing.rom_check import check_line
from support.listings import run


def renumber(text, *more, **named):
    return renumbered(text, check_line, *more, **named)


@pytest.mark.parametrize(
    "statement",
    [
        "GO TO {}",
        "goto{}",
        "Go  Sub   {} : REM GO TO 7",
        'PRINT "GO TO 7";7: RESTORE {}',
        "IFa=7THENRUN{}",
        "if a then list {0}: llist {0}",
        "LIST #2;{0}: LIST #2: RUN",
        'SAVE "7" LINE {}: INPUT LINE a$',
        'GO TO VAL "{}"',
        "GO TO val(“{}”)",
        'PRINT "£…\\a\\{{7}}": GO TO ({})',
        "PRINT +*: GO TO {}",
        "IF a=7 GO TO {}",
    ],
)
def test_a_target_moves_with_its_line_and_nothing_else_changes(statement):
    result = renumber(f"3 {statement.format(7)}\n7 STOP")
    assert result == (f"10 {statement.format(20)}\n20 STOP", {3: 10, 7: 20}, ())


def test_the_layout_is_kept():
    text = "# 1 GO TO 2\n\n  {1}\t@end: PRINT 1;\\\n2: GO TO {0}\n{0:04} GO TO @end \n"
    assert renumber(text.format(1, 2)) == (text.format(10, 20), {1: 10, 2: 20}, ())


def test_the_auto_header_is_followed():
    assert renumber("Auto 2\n1 CLS\n2 STOP").text == "Auto 20\n10 CLS\n20 STOP"


def test_basins_unset_auto_still_means_the_first_line():
    assert renumber("Auto 8224\n1 CLS\n9000 STOP").text == "Auto 8224\n10 CLS\n20 STOP"
    assert renumber("Auto 8224\n1 CLS\n2 STOP", 8214).text == "Auto 8214\n8214 CLS\n8224 STOP"


@pytest.mark.parametrize(
    ("old", "new"),
    [("0", "10"), ("4", "20"), ("3.4", "10"), ("3.5", "20"), (".7e1", "20"), ("8", "30")]
    + [(same, same) for same in ("21", "9999", "1e999")],
)
def test_a_target_that_names_no_line_goes_where_the_spectrum_would(old, new):
    assert renumber(f"3 GO TO {old}\n7 STOP").text == f"10 GO TO {new}\n20 STOP"


def test_past_the_end_stays_past_a_line_9999():
    assert renumber("1 GO TO 2", start=9999).text == "9999 GO TO 10000"


def test_rows_that_replace_and_delete_still_do():
    result = renumber("5 GO TO 3\n1 GO TO 5\n3 CLS\n1 STOP\n3\n4")
    assert result.text == "40 GO TO 40\n10 GO TO 40\n20 CLS\n10 STOP\n20\n30"
    assert result.numbers == {1: 10, 5: 40}


def test_computed_targets_are_left_and_listed():
    text = '{} go to 100+n*10: GO SUB menu\n{} IF a THEN RESTORE a: RUN VAL "1+1"'
    result = renumber(text.format(1, 2))
    assert result.text == text.format(10, 20)
    assert result.unfollowed == (
        (10, "go to 100+n*10"),
        (10, "GO SUB menu"),
        (20, "RESTORE a"),
        (20, 'RUN VAL "1+1"'),
    )


def test_a_hidden_number_is_not_followed_by_its_digits():
    result = renumber("1 \\!GO TO 1\\{14}\\{0}\\{0}\\{3}\\{0}\\{0}\n2 CLS\n3 STOP")
    assert result.text.startswith("10 \\!GO TO 1\\{14}")
    assert [number for number, _ in result.unfollowed] == [10]


@pytest.mark.parametrize(("start", "step"), [(9979, 10), (9980, 5), (9990, 2), (9996, 1)])
def test_the_step_shrinks_to_fit(start, step):
    numbers = renumber("1 CLS\n2 CLS\n3 CLS", start).numbers
    assert numbers == {1: start, 2: start + step, 3: start + 2 * step}


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("", {}, "Row 1 .* no lines"),
        ("1 CLS\nSTOP", {}, "Row 2 .* no line number"),
        ("prose\n" * 1100, {}, "Row 1 .* no line number"),
        ("@a: CLS\nGO TO @a", {}, "Row 1 .* line number"),
        ("# dialect: zmakebas\n10 GO TO 1\\\n0", {}, "Row 2 .* next row"),
        ("# dialect: zmakebas\n1 PRINT \\\n5\n1 CLS", {}, "Row 2 .* next row"),
        ("1 CLS\n2 CLS", {"start": 9999}, "2 lines do not fit"),
        ("1 CLS", {"step": 0}, "step above 0"),
    ],
    ids=lambda value: str(value)[:16],
)
def test_what_cannot_be_done_safely_is_refused(text, options, words):
    with pytest.raises(RunHereError, match=words):
        renumber(text, **options)


def tangled(chance):
    """Rows in any order, some repeated or deleted. Every jump goes forward, so it ends."""
    rows = ["1 LET n=0", "90 DATA 90: RETURN", "80 STOP", "85 PRINT 85;: RETURN"]
    for row in range(24):
        number = chance.randint(2, 60)
        ahead = number + chance.randint(1, 9)
        action = chance.choice(
            [
                f"GO TO {ahead}",
                f'if n<6 then goto val "{ahead}"',
                f"GOSUB{chance.randint(81, 90)}",
                f"RESTORE {chance.randint(0, 70)}: READ d: PRINT d;",
            ]
        )
        body = f'DATA {row}: LET n=n+1: PRINT "{row} ";: {action}'
        rows.append(f"{number} {body}" if chance.random() < 0.85 else f"# delete\n{number}")
    chance.shuffle(rows)
    return "\n".join(rows)


@pytest.mark.parametrize("seed", range(12))
def test_a_renumbered_program_prints_the_same(seed, tmp_path):
    chance = random.Random(seed)
    text = tangled(chance)
    result = renumber(text, chance.randint(1, 50), chance.randint(1, 20))
    before, after = run(text, tmp_path), run(result.text, tmp_path)
    assert after.screen.text.split("\n")[:22] == before.screen.text.split("\n")[:22]
    assert (before.report.code, before.report.line) == ("9", 80)
    assert after.report.line == result.numbers[80]


@pytest.mark.parametrize(
    ("text", "made"),
    [
        ("1 DATA 1,\n2,3\n5 GO TO\n1", "10 DATA 1,\n2,3\n20 GO TO\n10"),
        ("1 5 CLS\n2 7>GO TO 5", "1 10 CLS\n2 20>GO TO 10"),
        ("0 REM a\n0 REM b\n5 GO TO 0", "0 REM a\n0 REM b\n10 GO TO 0"),
        ("#autostart 7\n5 CLS\n7 CLS", "#autostart 20\n10 CLS\n20 CLS"),
    ],
)
def test_only_the_numbers_of_lines_are_taken_for_them(text, made):
    assert renumber(text).text == made
