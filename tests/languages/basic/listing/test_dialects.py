import re

import pytest

from runhere.diagnostics import DiagnosticError
from runhere.errors import RunHereError
from runhere.languages.basic.listing.lister import listing
from runhere.languages.basic.syntax.lexemes import typed
from support.listings import line, problems, program, read, tokens


@pytest.mark.parametrize(
    ("written", "stored"),
    [
        (r"\a\U", "90 A4"),
        (r"\  \ '\' \ .\. \:'\::", "80 81 82 84 88 8B 8F"),
        (r"\*\`\\\@", "7F 60 5C 40"),
        (r"\{16}\{0x2a}", "10 2A"),
        (r"\#042", "2A"),
        (r"\{i2p7f1b0o1}\{vi}\{vn}", "10 02 11 07 12 01 13 00 15 01 14 01 14 00"),
        (r"\{a14,5t300}", "16 0E 05 17 2C 01"),
        ("{a}{U}{(C)}{2A}{CODE}{CAT}", "90 A4 7F 2A AF CF"),
        ("{-8}{-1}{-7}{+7}{+1}{+8}", "80 81 87 88 8E 8F"),
        ("{INK 2}{AT 10,5}{TAB 3}{INVERSE 1}", "10 02 16 0A 05 17 03 00 14 01"),
        ("{A}/\\{}", "90 2F 5C 7B 7D"),
        (r"\a{A}", "90 7B 41 7D"),
        ("{0x8B}{UDG-A}{udg u}{$160102}{A}", "8B 90 A4 16 01 02 7B 41 7D"),
    ],
)
def test_the_dialect_that_is_offered_reads_the_escapes(written, stored):
    try:
        (doubt,) = read(f'10 PRINT "{written}"').warnings
    except DiagnosticError as error:
        (doubt,) = error.diagnostics
    assert doubt.column == 11
    declaration = re.findall('"(# dialect: .*?)"', doubt.message)[-1]
    declared = read(f'{declaration}\n10 PRINT "{written}"')
    assert declared.program.lines[0].body[2:-1] == bytes.fromhex(stored)
    assert declared.warnings == ()


def test_a_guess_is_told_only_where_it_changes_something():
    assert read('10 PRINT "/\\_{x}"').warnings == ()


@pytest.mark.parametrize("header", ["", '5 POKE USR "g",0\n', "Auto 10\n"])
@pytest.mark.parametrize("written", [r"C:\games\new", r"\o/", r"..\..\a", r"\n\n", "/\\  ", r"\\"])
def test_backslashes_that_may_be_chance_are_refused_with_both_readings(header, written):
    text = f'{header}10 PRINT "{written}"'
    (problem,) = problems(text)
    assert "could be just these characters, or " in problem.message
    assert '"# dialect: plain" to keep it as written, or "# dialect: ' in problem.message
    assert program(f"# dialect: plain\n{text}").lines[-1].body[2:-1] == written.encode()


@pytest.mark.parametrize("written", ["{A}", "{a}{b}", "the set {10}", "{-1}", "my {cat}"])
def test_braces_that_may_be_chance_are_refused(written):
    (problem,) = problems(f'10 PRINT "{written}"')
    assert problem.message.endswith('to keep it as written, or "# dialect: bas2tap"')


@pytest.mark.parametrize(
    ("evidence", "udg"),
    [
        ('POKE USR "a",255', r"\a"),
        (r'POKE USR "\b",255', r"\a"),
        ("POKE 65368,255", r"\a"),
        (r'PRINT "x\::"', r"\a"),
        (r'PRINT "\b\c"', r"\a"),
        (r'PRINT "\* 1982"', r"\a"),
        (r'PRINT "\{16}\{2}"', r"\a"),
        (r'PRINT "\{i2}"', r"\a"),
        ("@top: CLS", r"\a"),
        ('POKE USR "A",255', "{A}"),
        ('PRINT "{INK 2}"', "{A}"),
        ('PRINT "{+8}{+8}"', "{A}"),
        ('PRINT "{(C)}"', "{A}"),
    ],
)
def test_clear_evidence_settles_the_dialect(evidence, udg):
    assert program(f'10 {evidence}\n20 PRINT "{udg}"').lines[1].body[1:] == b'"\x90"'


@pytest.mark.parametrize("string", [r"C:\\games\\new", r"\\o/", "{A}", r"\\\\{10}", r"\a\\::"])
@pytest.mark.parametrize("header", ["", "Auto 20\n", "Var n: Num = 1\n"])
def test_the_listers_own_text_reads_back_with_no_doubt(header, string):
    original = program(f'{header}10 CLS\n20 PRINT "{string}": REM {string}', "zmakebas")
    again = read(listing(original))
    assert (again.program, again.warnings) == (original, ())


def test_the_dialect_can_be_given_or_declared():
    literal = tokens(r'[PRINT]"\a{A}"')
    assert line(r'PRINT "\a{A}"', "plain").body == literal
    assert program('# dialect: plain\n10 PRINT "\\a{A}"').lines[0].body == literal
    with pytest.raises(RunHereError, match="'gw' is not one of plain, zmakebas"):
        read("10 CLS", "gw")


@pytest.mark.parametrize("text", [r"\\//", r"\a \z", r"C:\games", "{A}"])
def test_a_comment_that_could_be_read_two_ways_is_kept_with_a_warning(text):
    found = read(f"10 REM {text}")
    assert found.program.lines[0].body[1:] == text.encode()
    assert "# dialect:" in found.warnings[0].message


@pytest.mark.parametrize(
    ("text", "dialect", "words"),
    [
        (r"\z", "zmakebas", "not a zmakebas escape"),
        (r"\{256}", None, "too big for a byte"),
        (r"\{i300}", None, "too big for a byte"),
        ("{AT 1}", None, "AT takes two numbers"),
    ],
)
def test_a_bad_escape_is_an_error_at_its_column(text, dialect, words):
    (problem,) = problems(f"10 REM {text}", dialect)
    assert words in problem.message
    assert problem.column == 8


def test_a_backslash_continues_a_line_and_errors_keep_their_row():
    assert program("10 PRINT 1: \\\n   PRINT 2") == program("10 PRINT 1:    PRINT 2")
    assert program("10 DATA 1,\\\n2,3") == program("10 DATA 1,2,3")
    (problem,) = problems("10 PRINT 1: \\\n  PRINT *")
    assert (problem.row, problem.column) == (2, 9)


@pytest.mark.parametrize("header", ["", "Auto 10\n"])
def test_a_backslash_does_not_swallow_the_next_numbered_line(header):
    first, second = program(f"{header}10 REM /\\\n20 CLS").lines
    assert (first.body, second.number) == (tokens("[REM]/\\"), 20)


def test_labels_stand_for_line_numbers():
    labelled = 'gosub @sub\n@top: goto val "@top"\n@sub:\nprint "a@b": return'
    assert program(labelled) == program('10 GOSUB 14\n12 GOTO VAL "12"\n14 PRINT "a@b": RETURN')
    assert program("@top:\n50 GO TO @top") == program("50 GO TO 50")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("@a: GO TO @b", "no line has the label @b"),
        ("@a: CLS\n@a: CLS", "defined twice"),
        ("GO TO @end\n@end:", "no line after it"),
    ],
)
def test_a_bad_label_is_an_error(text, words):
    (problem,) = problems(text)
    assert words in problem.message


def test_headers_set_the_start():
    found = read('Check 0A1B2C3D\nAuto 20\nVar a$: Str = "\\z"\n\n  10 CLS\n  20 STOP')
    assert found.program.autostart == 20
    assert [warning.row for warning in found.warnings] == [3]
    assert program("#autostart 20\n10 CLS\n20 CLS").autostart == 20
    assert program("10 CLS\n#AUTOSTART\n20 CLS\n30 CLS").autostart == 20
    assert program("# autostart is off\n10 CLS\n20 CLS").autostart == 10
    assert program("Auto 8224\n10 CLS").autostart == 10
    assert program("Auto 8224\n10 CLS\n8224 CLS").autostart == 8224


@pytest.mark.parametrize("name", ["zmakebas", "basin", "bas2tap"])
def test_the_outside_samples_are_one_program(outside, name):
    folder = outside / "inputs" / "dialects"
    found = program((folder / f"{name}.bas").read_bytes())
    assert bool(found.variables) == (name == "basin")
    other = program((folder / "zmakebas.bas").read_bytes(), "zmakebas")
    assert found._replace(variables=b"") == other
    assert typed(found.lines[-1].body)[2:-1] == b"\x16\x0a\x05\x14\x01inverse\x14\x00"


def test_a_path_is_not_taken_for_graphics_because_another_line_has_some():
    [found] = problems('10 POKE USR "a",1: PRINT "\\a"\n20 PRINT "C:\\games\\new"')
    assert (found.row, found.column) == (2, 13)
    assert "write \\\\g to keep the backslash" in found.message
