import random

import pytest

from runhere.languages.basic.lint.advice import REFUSED, advise
from runhere.languages.basic.lint.grammar import grammar_mistake
from runhere.languages.basic.listing.rom_check import check_line
from runhere.languages.basic.syntax.tokeniser import Names, Tokeniser
from support.listings import problems

# A statement with ‸ where the caret belongs, and words of the reason.
REASONS = [
    ('LET a=‸"x"', "such as a$"),
    ('LET name=‸"Ada"', "such as n$"),
    ('LET a=‸"5"', "write 5 without quotes"),
    ("LET a=‸b$", "write VAL b$"),
    ("LET a=‸INKEY$", "write VAL INKEY$"),
    ("LET a$=‸5", 'write "5" in quotes'),
    ("LET a$=‸x+1", "write STR$ (x+1)"),
    ("LET a$(2)=‸hello", 'write "hello" in quotes'),
    ('LET a$=‸b$="x"', "is a number"),
    ('PRINT "Age "‸+5', "write ; in place of +"),
    ("PRINT LEN a$‸+b$", "cannot join the string b$"),
    ('LET a$="Age "‸+n*2', "write STR$ (n*2)"),
    ('PRINT ("Age "‸+5)', "write STR$ 5"),
    ("PRINT ‸a$*2", "* works on numbers"),
    ("PRINT 2/‸a$", "/ works on numbers"),
    ("PRINT -‸a$", "- works on numbers"),
    ("IF a$=‸yes THEN STOP", 'write "yes" in quotes'),
    ('IF a<>‸"yes" THEN STOP', "such as a$"),
    ('IF a$="y" OR ‸"Y" THEN STOP', "compare on each side"),
    ("IF ‸a$ THEN STOP", "IF needs a condition"),
    ("PRINT LEN ‸5", "LEN needs a string"),
    ("PRINT CHR$ ‸a$", "CHR$ needs a number"),
    ('PRINT ATTR (1,‸"a")', "ATTR needs a number"),
    ('PRINT AT ‸"a",1', "AT needs a number"),
    ('PRINT a$(‸"x" TO 2)', "a position in brackets"),
    ('PLOT INK 2;‸"a",1', "PLOT needs a number"),
    ('INK ‸"red"', "INK needs a number"),
    ("LOAD ‸game", 'write "game" in quotes'),
    ("DEF FN f$(x)=‸x", "FN f$ needs a string"),
    ("INPUT LINE ‸a", "leave out LINE"),
    ("FOR ‸a$=1 TO 2", "counts with a number"),
    ('INPUT "Age" ‸a', 'semicolon is missing between "Age" and a'),
    ('PRINT "a" ‸"b"', "semicolon is missing"),
    ("PRINT TAB 5 ‸a$", "between TAB 5 and a$"),
    ('PRINT "a" ‸INK 2;"b"', "semicolon is missing"),
    ('PRINT "Say "‸hi" now"', "write it twice"),
    ("LET x=5‸;", "the ; at the end"),
    ('PRINT "a"‸.', "the . at the end"),
    ("CLS‸;", "the ; at the end"),
    ("DATA 1,2‸,", "the , at the end"),
    ("IF a=1‸, THEN STOP", "remove the ,"),
    ("LET a$=‸'x'", 'write "x"'),
    ("PRINT ‸'Hello, world!'", 'write "Hello, world!"'),
    ("INPUT ‸'Name: ';n$", 'write "Name: "'),
    ("PRINT ‸Hello!", 'PRINT "Hello!"'),
    ("PRINT ‸Welcome to the game", 'PRINT "Welcome to the game"'),
    ("PRINT ‸Game over", 'PRINT "Game over"'),
    ("INPUT ‸What is your name?;n$", 'INPUT "What is your name?";n$'),
    ("FOR i=1‸,10", "FOR needs TO"),
    ("FOR i=1 TO 9‸,2", "FOR needs STEP"),
    ("LET x‸", "LET needs = and a value"),
    ("LET x=‸", "a value is missing after ="),
    ("GO TO‸", "write GO TO line"),
    ("PLOT 1‸", "write PLOT x,y"),
    ("INK 1‸,2", "too many values"),
    ("POKE 1‸;2", "needs a comma"),
    ("READ a‸;b", "needs a comma"),
    ("LET a=1‸; PRINT a", "a colon is needed before PRINT"),
    ("PRINT score ‸GO TO 10", "a colon is needed before GO TO"),
    ("LET a=1‸,b=2", "LET sets one variable"),
    ('LET a$="a"‸;b$', "join strings with +"),
    ("LET y=2‸x", "to multiply"),
    ("LET a‸+=1", "no +="),
    ("DIM a‸[5]", "brackets are round"),
    ("PRINT 7 ‸MOD 2", "no MOD"),
    ('PRINT "a"‸&"b"', "joins strings with +"),
    ("LET a=5‸%2", "remainder"),
    ("‸CLS()", "no brackets"),
    ("‸// comment", "begins with REM"),
    ("LET total=1‸,000", "no commas"),
]


@pytest.mark.parametrize(("marked", "words"), REASONS)
def test_a_beginners_mistake_gets_its_reason_in_any_case_and_place(marked, words):
    for setting in "10 {}", '10 PRINT "a:b": {}: STOP', "10 IF a$<b$ THEN {}":
        for case in str, str.lower, str.upper:
            text = case(setting.format(marked))
            (problem,) = problems(text.replace("‸", ""))
            assert words.lower() in problem.message.lower(), text
            assert problem.column - 1 == text.index("‸"), text


@pytest.mark.parametrize(("text", "words"), [("FORi=1,10", "needs TO"), ("LETa$=5", "in quotes")])
def test_a_crunched_command_is_not_taken_for_a_name(text, words):
    assert words in problems(f"10 {text}")[0].message


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("PRINT score AND total OR", "missing after OR"),
        ("print score and total or", "missing after OR"),
        ("PRINT score,total.", "the . at the end"),
        ("PRINT x!", "the ! at the end"),
        ('PRINT "a" ELSE PRINT "b"', "no ELSE"),
        ('LET name$="a"', "too long a name"),
        ('IF a$=="y" THEN STOP', "no =="),
    ],
)
def test_a_mistake_that_resembles_another_keeps_its_own_reason(text, words):
    assert words in problems(f"10 {text}")[0].message


@pytest.mark.parametrize(
    "text",
    [
        "PRINT 'a+*'",
        "PRINT a'b'*",
        "PRINT first TO last",
        "PRINT 5 apples",
        "PRINT 1e",
        "PRINT 0x1F",
        "PRINT a$.b$",
        'PRINT "a""b";*',
        'PRINT "a" AND x;USR "a";CODE a$+1;*',
        'LET a$=STR$ 1+"a" AND NOT b$="c"%',
        "LET a=1.2.3",
        'SAVE "a" CODE 1,2,3',
        "INPUT a+1",
        "STOP 5",
    ],
)
def test_a_near_miss_gets_no_reason_rather_than_a_wrong_one(text):
    assert problems(f"10 {text}")[0].message == REFUSED


def test_another_lines_variable_is_not_taken_for_a_function_with_no_value():
    (problem,) = problems("10 LET len=1\n20 LET a$=len")
    assert "len is the name of a number" in problem.message


def test_no_fault_is_found_in_what_the_rom_accepts():
    chance = random.Random(1)
    commands = [
        "PRINT ",
        "INPUT ",
        "LET a=",
        "LET a$=",
        "PLOT ",
        "DRAW 1,",
        "DATA ",
        "RUN ",
        "LOAD ",
        "FOR i=1 TO ",
    ]
    parts = [
        "1",
        "a",
        "a$",
        '"x"',
        "+",
        "-",
        "*",
        "=",
        ",",
        ";",
        "(1)",
        "(a$)",
        " AND ",
        " OR ",
        "NOT ",
        "LEN ",
        "STR$ ",
        "USR ",
        "INK ",
        "PI ",
        ".",
    ]
    accepted = 0
    for _ in range(2500):
        text = chance.choice(commands) + "".join(chance.choices(parts, k=chance.randint(1, 4)))
        if isinstance(check_line(bytes(Tokeniser(text, Names([text])).body)), bytes):
            accepted += 1
            assert not any(grammar_mistake(text, marker) for marker in range(len(text) + 1)), text
    assert accepted > 200


@pytest.mark.parametrize("unit", ["(", "-", "a$(", "1+", "'", "='", "a ", '"a";', "NOT ", "FN f("])
def test_a_long_line_gets_a_short_reason(unit):
    text = "INPUT " + unit * (20_000 // len(unit)) + "%"
    assert len(advise(text, len(text) - 1)[1]) < 200
