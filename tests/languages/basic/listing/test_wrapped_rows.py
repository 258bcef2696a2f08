"""Listings as they come out of books, narrow windows and web pages."""

import textwrap
from random import Random

import pytest

from runhere import Spectrum
from runhere.diagnostics import MAX_DIAGNOSTICS
from runhere.errors import RunHereError
from runhere.languages.basic.listing.lister import listing
from runhere.languages.basic.listing.rom_check import check_line
from runhere.languages.basic.syntax.lexemes import lexemes
from support.listings import problems, program, read


@pytest.mark.parametrize(
    ("wrapped", "whole"),
    [
        ("10 GO TO\n120", "10 GO TO 120"),
        ("10 CLOSE\n#4", "10 CLOSE #4"),
        ("10 DATA 1,2\n3,4", "10 DATA 1,23,4"),
        ("10 IF a=1\n0 THEN\n\n     PRI\nNT a;\n   b", "10 IF a=10 THEN PRINT a;b"),
        ("10\nCLS", "10 CLS"),
        ("10 FOR i=a\nTO 9", "10 FOR i=a TO 9"),
    ],
)
def test_rows_are_joined_where_only_that_makes_basic(wrapped, whole):
    found = read(wrapped + "\n200 STOP")
    assert found.program == program(whole + "\n200 STOP")
    assert [(each.row, "joined" in each.message) for each in found.warnings] == [(2, True)]


@pytest.mark.parametrize(
    ("wrapped", "one", "other"),
    [
        ("10 GO TO 1\n20", "(10 GO TO 120)", "deletes that line"),
        ("10 GO TO 1\n20: CLS", "120: CLS", "its own"),
        ('10 PRINT\n#1;"x"', '(10 PRINT#1;"x")', "a comment"),
        ("10 PRINT\n#s", "(10 PRINT#s)", "a comment"),
        ("10 REM from\n1983", "from1983", "deletes that line"),
        ('10 PRINT "to\nday"', '"to day"', '"today"'),
        ("10 IF a\nor b THEN STOP", "a or b", "aor b"),
        ("10 REM title\nPRINT 1", "no line number", "join them"),
        ("10 PRINT a\nThe end", "no line number", "join them"),
    ],
)
def test_a_row_with_two_readings_is_refused_with_both(wrapped, one, other):
    (problem,) = problems(wrapped)
    assert problem.row == 2
    assert one in problem.message
    assert other in problem.message


def test_comments_spacers_and_mistakes_are_not_taken_for_wrapped_rows():
    found = read("10 PRINT\n# first, draw it\n20 GO TO 1\n30 :\n40 REM\n50 : CLS")
    assert (len(found.program.lines), found.warnings) == (5, ())
    assert "LET is missing" in problems("10 PRINT a\n20 b=1")[0].message


def test_a_row_with_a_hash_after_a_rem_is_a_comment():
    assert read('10 REM title\n#todo: fix\n#20 PRINT "a";b') == read("10 REM title")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("10 GO TO 1\n20 : CLS", "taken for a line"),
        ("10 REM set to\nAuto 10", "sets the line"),
        ("10 CLS\n#autostart 500 ; main", "past the last line"),
        ("Var a: Num = 12\n34\n10 CLS", "number alone"),
        ("Var a: Num = 1\nVar A: Num = 2\n10 CLS", "replaces the variable of row 1"),
        ("10 CLS\nVar a$: Num = 1", "only a string's name"),
        ('Auto 10\n10 PRINT "\\o\\p"', "read as a UDG"),
        ('@top:\nPRINT "\\o/"', "read as a UDG"),
    ],
)
def test_a_guess_is_never_silent(text, words):
    (warning,) = read(text).warnings
    assert (warning.row, words in warning.message) == (2, True)


def test_a_page_break_ends_a_row():
    assert read("10 REM a\f20 CLS\n\f30 STOP") == read("10 REM a\n20 CLS\n30 STOP")


def test_a_reading_that_is_cut_short_says_so():
    (problem,) = problems('10 IF a=1 THEN PRINT "a long message here": GO TO 1\n20')
    assert "(…g message" in problem.message


def test_a_price_in_braces_is_text():
    assert b"{$50}" in program('10 PRINT "{$50}"').to_bytes()


def test_a_bare_autostart_names_the_next_line_or_is_refused():
    assert program("@a: CLS\n#autostart\nSTOP").autostart == 12
    assert [each.row for each in problems("10 CLS\n#autostart")] == [2]


def test_joining_has_limits(monkeypatch):
    assert [each.row for each in problems("5 CLS\n10 PRINT 1\n" + "+1" * 2000)] == [3]
    monkeypatch.setattr("runhere.languages.basic.listing.wrapped_rows.MOST_READ", 1000)
    assert "too many lines are broken" in problems("10 PRINT 1\n+1\n" * 20)[-1].message


@pytest.mark.parametrize(
    "text",
    [
        "10 IF a THEN RUN\n1186:\nRESTORE",
        "30\nCLS: IF a THEN RUN\n1248",
        "30 IF a>1\n13 OR b \nTHEN RUN \n1113: LET\n t=a*\n13+b: P\nRINT a;b",
    ],
)
def test_a_number_in_the_middle_of_a_wrapped_line_is_not_lost(text):
    assert "could be the end" in problems(text)[0].message


@pytest.mark.parametrize("form", ["{} ", "{:>3}\t", "{}. ", "{:02} | "])
def test_a_count_on_every_row_is_dropped_with_a_note(form):
    rows = ["# title", "10 CLS", "", "20 GO TO 10"]
    found = read("\n".join(form.format(count) + row for count, row in enumerate(rows, 1)))
    assert found.program == program("\n".join(rows))
    assert ["only counts" in each.message for each in found.warnings] == [True]


def test_two_numbers_on_only_some_rows_are_refused():
    assert [each.row for each in problems("1 10 CLS\n20 CLS\n3 30 CLS")] == [1, 3]
    assert [each.row for each in problems("1 CLS\n2 20 CLS")] == [2]


def test_the_cursor_that_list_shows_is_dropped():
    assert read("  10>CLS\n20 > STOP") == read("10 CLS\n20 STOP")


def test_every_line_0_is_kept_and_listed():
    text = "0 REM one\n0 REM two\n10 CLS\n"
    assert listing(program(text), check_line) == text


def test_a_rem_loses_its_accents_with_one_warning():
    found = read("10 CLS: REM ¿José Łø?\n20 rem an\u0303o £")
    assert found.program == program("10 CLS: REM ?Jose Lo?\n20 REM ano £")
    assert [(each.row, each.column) for each in found.warnings] == [(1, 13)]
    assert len(problems('10 PRINT "REM é"\n20 REM 日本')) == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Phone me.\n" * 3000, "a line number and a command begin none of its 3,000 rows"),
        ("".join(f"{n},2,3\n" for n in range(50)), "begin none of its 50 rows"),
        ("<!DOCTYPE html>\n<pre>\n10 PRINT 1\n</pre>", "it looks like a web page"),
        ("  org 32768\n  ret", "it looks like assembly source"),
        ("".join(f"{n},{n},x\n" for n in range(1, 3000)), "begin none of its 2,999 rows"),
        ('{\\rtf1\\ansi\n10 PRINT "a"\\par\n}', "a word processor's file"),
    ],
    ids=["prose", "table", "page", "assembly", "long table", "rtf"],
)
def test_what_is_not_basic_gets_one_line(text, cause):
    with pytest.raises(RunHereError, match=rf"\Atest.bas is not a BASIC listing: .*{cause}.*\Z"):
        read(text)


def test_the_list_of_warnings_has_an_end():
    warnings = read("10 CLS\n" * (MAX_DIAGNOSTICS + 50)).warnings
    assert len(warnings) == MAX_DIAGNOSTICS + 1
    assert "no more are shown" in warnings[-1].message


STATEMENTS = (
    *("GO TO {n}", "RESTORE {n}", "RESTORE", "PRINT", "PRINT #1;a", "CLS", "PRINT a;b", "LIST #2"),
    *("LET total=a*{n}+b", "IF a>{n} OR b THEN RUN {n}", "FOR i={n} TO a STEP 2", "DATA {n},{n}"),
    *('PRINT AT 1,{n};"£{n} each"', 'INPUT #0;"a b";a$', "POKE {n},PEEK {n}", "PRINT #s"),
)


def meaning(found):
    """A space outside a string means nothing, and a wrap may have swallowed it."""
    return [
        (number, [each.data for each in lexemes(body) if each.data.strip()])
        for number, body in found.lines
    ]


def test_a_listing_wrapped_numbered_or_re_encoded_is_the_same_program_or_refused():
    chance, same = Random(15), 0
    for _ in range(400):
        lines = [
            f"{number} "
            + ": ".join(chance.choices(STATEMENTS, k=chance.randint(1, 3))).format(
                n=chance.randrange(2000)
            )
            for number in range(10, 40, 10)
        ]
        width, how = chance.randint(9, 50), chance.randrange(3)
        rows = [
            row
            for line in lines
            for row in (
                textwrap.wrap(line, width, subsequent_indent="   " * how)
                if how < 2
                else [line[at : at + width] for at in range(0, len(line), width)]
            )
        ]
        if chance.random() < 0.3:
            rows = [f"{count:3}  {row}" for count, row in enumerate(rows, 1)]
        text = chance.choice(["\n", "\r\n", "\r", "\n\n"]).join(rows)
        try:
            found = program(text.encode(chance.choice(["utf-8", "utf-16", "cp1252"])))
        except RunHereError:
            continue
        assert meaning(found) == meaning(program("\n".join(lines))), text
        same += len(rows) > len(lines)
    assert same > 100


def test_the_library_tells_what_it_guessed(tmp_path):
    (tmp_path / "a.bas").write_text("10 GO TO\n20\n20 STOP")
    (warning,) = Spectrum.open(tmp_path / "a.bas").warnings
    assert "a.bas:2:1: warning: this row is joined" in warning
    assert Spectrum().warnings == ()
