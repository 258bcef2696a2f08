import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from runhere.diagnostics import MAX_DIAGNOSTICS
from runhere.errors import RunHereError
from runhere.hardware.charset import TOKENS
from runhere.languages.basic.listing.reader import DiagnosticError, read_listing
from runhere.languages.basic.listing.rom_check import check_line
from runhere.machine.rom48.program import MAX_PROGRAM
from runhere.rows import MAX_ROWS, MAX_SOURCE
from support.listings import line, problems, program, read, run, tokens

CLEAN = '10 PRINT "£1 - it\'s ©": LET a=-1\n20 GO TO 10\n'


@pytest.mark.parametrize(
    "source",
    [
        CLEAN.encode(),
        CLEAN.rstrip(),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", " \t\n\n \n"),
        "\ufeff" + CLEAN,
        CLEAN + "\x1a",
        *(CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
        CLEAN.encode("cp1252"),
        CLEAN.replace("10 P", "  10   P").replace("20 ", "0020\t"),
        CLEAN.replace(" ", "\xa0"),
        CLEAN.replace(' "', " “").replace('":', "”:").replace("'", "’").replace("-", "–"),
        CLEAN.replace("PRINT", "\u200bPRI\xadNT"),
        CLEAN.replace("£", "`"),
        "# A comment, with an é\n" + CLEAN,
        "".join(reversed(CLEAN.splitlines(keepends=True))),
    ],
)
def test_the_same_listing_saved_another_way_gives_the_same_program(source):
    listing = read(source)
    assert listing.program == program(CLEAN)
    assert listing.warnings == ()


def test_a_repeated_number_replaces_and_a_bare_number_deletes():
    listing = read("30 STOP\n10 CLS\n20 NEW\n\n10 COPY\n20\n99\n")
    assert listing.program.to_bytes() == tokens("\0\x0a\2\0[COPY]\r\0\x1e\2\0[STOP]\r")
    assert listing.rows == {10: 5, 30: 1}
    assert listing.program.autostart == 10
    assert [(warning.row, warning.message) for warning in listing.warnings] == [
        (5, "this replaces line 10 of row 2"),
        (6, "this deletes line 20 of row 3"),
        (7, "this number alone is left out; if it goes on from the row above, join them"),
    ]


def test_a_problem_shows_its_place_and_a_caret():
    (problem,) = problems("10 CLS\n\n140 PRINT AT 1;2")
    assert str(problem) == (
        "test.bas:3:15: the Spectrum does not accept this line\n"
        "  140 PRINT AT 1;2\n"
        "                ^"
    )


def test_every_bad_line_is_reported_in_the_order_of_the_text():
    found = problems('30 PRINT +\n20 CLS\nCLS\n10 PRINT "é"\n')
    assert [problem.row for problem in found] == [1, 3, 4]
    error = pickle.loads(pickle.dumps(DiagnosticError(found)))
    assert str(error) == "\n".join(map(str, found))


def test_a_long_row_is_shown_around_its_caret_without_control_codes():
    (problem,) = problems(f"10 REM {'a' * 5000}\x1b{'b' * 5000}")
    _, shown, caret = str(problem).split("\n")
    assert len(shown) < 220
    assert shown[len(caret) - 2 :].startswith("a b")


@pytest.mark.parametrize(
    ("text", "pointed_at", "words"),
    [
        ('10 LET name$="a"', "name$", "name$ is too long a name"),
        ("10 PRINT a$;score$", "score$", "one letter and $"),
        ("10 DIM board(9)", "board", "an array's name"),
        ("10 PRINT board(9)", "board", "an array's name"),
        ("10 FOR row=1 TO 3", "row", "a loop's variable"),
        ("10 DEF FN area(r)=r", "area", "a function's name"),
        ("10 LET my_age=1", "_age", "only letters and digits"),
        ("10 CLS: x=1", "x=1", "LET is missing"),
        ("10 IF a THEN ink=1", "ink=1", "LET is missing"),
        ("10 b(1)=2", "b(1)", "LET is missing"),
        ('10 PLAY "abc"', "PLAY", "128K"),
        ("10 spectrum", "spectrum", "128K"),
        ('10 SAVE !"a"', "!", "128K"),
        ('10 PRINT "café"', "é", "no character é (U+00E9)"),
        ('10 PRINT "a";"b', '"b', "no closing quote"),
        ("10 IF a THEN STOP ELSE CLS", "ELSE", "no ELSE"),
        ("10 IF a THEN 100", "100", "GO TO"),
        ("10 IF a=1 GO TO 10", "GO TO", "IF needs THEN"),
        ("10 IF a==1 THEN STOP", "==", "no =="),
        ("10 END", "END", "use STOP"),
        ("10 WHILE a", "WHILE", "no WHILE"),
        ("10 PRINT LEFT$(a$,1)", "LEFT$", "slice"),
        ("10 LET x=rnd(10)", "rnd", "RND takes no number"),
        ("10 NEXT: CLS", ": CLS", "NEXT needs"),
        ("10 PRINT (1: CLS", ": CLS", "brackets"),
        ("10 PRNT 1", "PRNT", "did you mean PRINT?"),
        ("10 PRINT 1;2;3;*", "*", "does not accept"),
        ("10 " + "CLS:" * 127 + "NEW", "NEW", "only 127 statements"),
        ('10 PRINT "{AT 13,1}"', "{AT", "code 13"),
        ("10 10 CLS\n20 CLS", "10 CLS", "two numbers"),
        ("10 ON ERR GO TO 100", "ON ERR", "ON ERR is a Timex keyword"),
        ("10 sound 8,15", "sound", "Timex"),
        ("10 LET a=STICK (1,1)", "STICK", "Timex"),
        ("10 sound=8", "sound", "LET is missing"),
        ("10 LAYER 2,1", "LAYER", "Spectrum Next"),
        ("10 LET %a=1", "%a", "Spectrum Next"),
        ("10 RUN AT 3", "AT", "Spectrum Next"),
        ("10 .cd games", ".cd", "dot command"),
        ("#autostart soon\n10 CLS", "#auto", "needs a line number"),
        ("10000 CLS", "10000", "from 0 to 9999"),
        ("9" * 5000 + " CLS", "999", "from 0 to 9999"),
        (" PRINT 1", "PRINT", "no line number"),
        ("", "", "no lines"),
    ],
    ids=lambda value: value[:24],
)
def test_common_mistakes_get_plain_words(text, pointed_at, words):
    (problem,) = problems(text)
    assert words in problem.message
    assert problem.text[problem.column - 1 :].startswith(pointed_at)


def test_a_word_from_another_basic_that_passes_as_a_name_gets_a_warning():
    (warning,) = read('10 PRINT a MOD 2\n20 PRINT "a MOD 2"').warnings
    assert (warning.row, warning.column) == (1, 12)
    assert "no MOD" in warning.message


def comments(size):
    """A listing whose program takes `size` bytes."""
    rows = [f"{number} REM {'a' * 994}" for number in range(1, size // 1000 + 1)]
    return "\n".join([*rows, f"9999 REM {'a' * (size % 1000 - 6)}"])


def test_a_program_may_fill_the_memory_but_not_overfill_it(tmp_path):
    assert str(run(comments(MAX_PROGRAM), tmp_path).report) == "0 OK, 9999:1"
    assert len(program(comments(MAX_PROGRAM)).to_bytes()) == MAX_PROGRAM
    (problem,) = problems(comments(MAX_PROGRAM + 1))
    assert "too big" in problem.message


@pytest.mark.parametrize(
    "source",
    [
        "10 REM " + "a" * MAX_PROGRAM,
        "".join(f"{number} CLS\n" for number in range(1, 7000)),
        "".join(f"{number} PRINT 1,2,3,4,5,6,7,8,9\n" for number in range(1, 600)),
    ],
    ids=["one line", "many lines", "hidden numbers"],
)
def test_a_program_that_is_too_big_is_refused_without_troubling_the_rom(source):
    with pytest.raises(DiagnosticError, match="too big"):
        read_listing(source, "big.bas", lambda body: pytest.fail("the ROM was asked"))


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (b" " * (MAX_SOURCE + 1), "too big for a listing"),
        ("\n" * MAX_ROWS + "10 CLS", "too long for a listing"),
        (b"\x13\0\0\0program   \x1b\0\x0a\0\x1b\0", "not a listing"),
    ],
    ids=["size", "rows", "binary"],
)
def test_what_is_no_listing_is_refused_whole(source, words):
    with pytest.raises(RunHereError, match=f"test.bas is {words}"):
        read(source)


def test_the_list_of_problems_has_an_end():
    found = problems("".join(f"{n} CLS\nprose\n" for n in range(1, MAX_DIAGNOSTICS + 50)))
    assert len(found) == MAX_DIAGNOSTICS + 1
    assert "stopped after" in found[-1].message


def test_unicode_gives_the_spectrums_own_characters():
    assert line('PRINT "£©↑^▝█ⒶⓊ…";a↑b').body == tokens('[PRINT]"`\x7f^^\x81\x8f\x90\xa4...";a^b')


FRAGMENTS = st.sampled_from(
    [
        *TOKENS,
        *'\n\n\n     ""::()=,;$#@\\{}.-+1aAe\t£█é\xad',
        *("\n10 ", "\n20 ", "ink", "to", "@a:", "@a", "\\a", "\\{14}", "\\{13}", "\\{300}", "\\!"),
        *("{A}", "{AT 1}", "{INK 2}", "\\{i2}", "\\#999", "\\\n", "Auto 99999", "1e99", "0x1F"),
    ]
)


@settings(max_examples=300)
@given(
    st.lists(FRAGMENTS, max_size=25).map(lambda parts: "10 " + "".join(parts))
    | st.binary(max_size=40)
    | st.text(max_size=40),
    st.sampled_from([None, "plain", "zmakebas", "basin", "bas2tap"]),
)
def test_any_input_gives_a_program_or_our_own_error(source, dialect):
    try:
        listing = read_listing(source, "a.bas", check_line, dialect)
    except RunHereError as error:
        found, message = getattr(error, "problems", ()), str(error)
    else:
        found, message = listing.warnings, "a.bas"
        assert [line.number for line in listing.program.lines] == sorted(listing.rows)
    assert message.startswith("a.bas")
    assert all(1 <= problem.column <= len(problem.text) + 1 for problem in found)
