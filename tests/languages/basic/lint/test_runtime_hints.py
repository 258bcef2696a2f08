import pytest

from runhere.languages.basic.lint.runtime_hints import suggestion
from runhere.machine.rom48.reports import Report
from support.listings import program, run


@pytest.mark.parametrize(
    ("text", "mended"),
    [
        ("10 PRINT hello world", 'PRINT "hello world"'),
        ("10 print Hello", 'PRINT "Hello"'),
        ("10 PRINT hello, world", 'PRINT "hello, world"'),
        ("10 PRINT it's me", 'PRINT "it\'s me"'),
        ("10 PRINT 'hello'", 'PRINT "hello"'),
        ("10 PRINT cats and dogs", 'PRINT "cats and dogs"'),
        ("10 LET n=1: IF n THEN PRINT AT n,2;You have;n: STOP", 'PRINT AT n,2;"You have";n'),
        ('10 LET n$="a": PRINT Hello;n$', 'PRINT "Hello";n$'),
    ],
)
def test_words_after_print_are_shown_in_quotes(text, mended, tmp_path):
    expected = f"To print these words, put them in quotes: {mended}."
    assert suggestion(run(text, tmp_path).report, program(text)) == expected


def test_a_prompt_without_quotes_is_shown_with_them(tmp_path):
    text = "10 INPUT What is your name;n$"
    zx = run(text, tmp_path)
    zx.type("Ada\n")
    assert suggestion(zx.report, program(text)).endswith('INPUT "What is your name";n$.')


@pytest.mark.parametrize(
    "text",
    [
        "10 PRINT score\n20 LET Score=1",
        "10 PRINT high score\n20 IF 1 THEN READ a,HighScore",
        '10 PRINT age\n20 INPUT "Age";age',
        "10 PRINT scroe\n20 LET score=1",
        "10 PRINT n",
        "10 PRINT x1",
        "10 PRINT a$",
        "10 PRINT total+1",
        "10 PRINT AT 1,column;1",
        "10 PRINT ATTR (1,column)",
        '10 PRINT "Score: ";score',
        '10 PRINT 1: PRINT hello: REM "',
        "10 LET a=hello",
        "10 INPUT your age",
        "10 INPUT width,height",
        "10 INPUT your age;n$\n20 PRINT your age",
    ],
)
def test_what_was_meant_as_a_variable_gets_no_quotes(text):
    assert suggestion(Report("2", "Variable not found", 10, 1), program(text)) == ""


@pytest.mark.parametrize(("code", "line", "statement"), [("0", 10, 1), ("2", 0, 1), ("2", 10, 9)])
def test_another_report_or_place_gets_no_suggestion(code, line, statement):
    assert suggestion(Report(code, "", line, statement), program("10 PRINT hello")) == ""
