import pytest

from runhere.languages.basic.listing.reader import read_listing
from runhere.languages.basic.listing.rom_check import check_line
from runhere.languages.basic.syntax.lexemes import typed
from support.listings import line, problems, program, tokens

LINES = {
    # Spelling and spaces
    "GOTO 10: gosub 20: Go  To 30": "[GO TO]10:[GO SUB]20:[GO TO]30",
    'randomise: open#4,"p": CLOSE # 4': '[RANDOMIZE]:[OPEN #]4,"p":[CLOSE #]4',
    "deffn f(x)=x: PRINT FNf(1)": "[DEF FN]f(x)=x:[PRINT][FN]f(1)",
    "LET a = 3 -b": "[LET]a = 3 -b",
    "PRINT  1": "[PRINT] 1",
    "IF a <= b THEN  STOP ": "[IF]a[<=]b[THEN][STOP]",
    "PRINT\ta;\tb": "[PRINT]a; b",
    'LOAD "" CODE 1,2: SAVE a$SCREEN$': '[LOAD]""[CODE]1,2:[SAVE]a$[SCREEN$]',
    "PRINT a$( TO 2);a$(2 to)": "[PRINT]a$([TO]2);a$(2[TO])",
    "PRINT VAL$ a$;VAL a$;ATN 1;ATTR (1,1)": "[PRINT][VAL$]a$;[VAL]a$;[ATN]1;[ATTR](1,1)",
    "PRINT 1e5;1E-5;.5e+1": "[PRINT]1e5;1E-5;.5e+1",
    "PRINT CODE a$-32;BIN 110;BIN 0x12": "[PRINT][CODE]a$-32;[BIN]110;[BIN]10010",
    # Literal text
    'PRINT "GO TO ""a"" <= :"': '[PRINT]"GO TO ""a"" <= :"',
    'REM  PRINT: "a <= b': '[REM] PRINT: "a <= b',
    "REMARK": "[REM]ARK",
    "rem====": "[REM]====",
    'PRINT "a\tb"': '[PRINT]"a\x06b"',
    # Names that hold keywords
    "LET Level42=7": "[LET]Level42=7",
    "LET total=score+INTEREST+Pint": "[LET]total=score+INTEREST+Pint",
    "PRINT tan1;TAN1": "[PRINT]tan1;[TAN]1",
    "LET AT1=1: PRINT AT1": "[LET]AT1=1:[PRINT]AT1",
    "LET time to go=1: FOR i=1 TO time to go": "[LET]time to go=1:[FOR]i=1[TO]time to go",
    "LET atom=1: FOR i=a TO m": "[LET]atom=1:[FOR]i=a[TO]m",
    # Names that are keywords
    "LET ink=2: INK ink: PRINT INK ink;ink": "[LET]ink=2:[INK]ink:[PRINT][INK]ink;ink",
    'let ink=2: print ink ink;"a"': '[LET]ink=2:[PRINT][INK]ink;"a"',
    "LET INK=2: INK INK": "[LET]INK=2:[INK]INK",
    "LET pi=3: PRINT pi,PI": "[LET]pi=3:[PRINT]pi,[PI]",
    "print pi,rnd*2": "[PRINT][PI],[RND]*2",
    "READ exp: PRINT exp-1;EXP -1": "[READ]exp:[PRINT]exp-1;[EXP]-1",
    "input step: for i=1 to step step step": "[INPUT]step:[FOR]i=1[TO]step[STEP]step",
    "let val=1: print val;val$ a$;val a$": "[LET]val=1:[PRINT]val;[VAL$]a$;[VAL]a$",
    "READ ink,step: PRINT INK step;ink": "[READ]ink,step:[PRINT][INK]step;ink",
    "PRINT len-1;paper": "[PRINT]len-1;paper",
    # No spaces at all
    "FORi=1TO10STEP2": "[FOR]i=1[TO]10[STEP]2",
    "FORI=ATOB:PRINTAT1,2;INTX:NEXTI": "[FOR]I=A[TO]B:[PRINT][AT]1,2;[INT]X:[NEXT]I",
    "IFa=bORcTHENPRINTa": "[IF]a=b[OR]c[THEN][PRINT]a",
    'IFINKEY$=""THENGOTO10': '[IF][INKEY$]=""[THEN][GO TO]10',
    "LETA=1:LETscore=SINx": "[LET]A=1:[LET]score=[SIN]x",
    "FOR i=aTOb": "[FOR]i=a[TO]b",
}


@pytest.mark.parametrize(("text", "marked"), LINES.items())
def test_keywords_are_found_where_a_typist_would_press_them(text, marked):
    assert typed(line(text).body) == tokens(marked)


def test_a_name_given_a_value_on_a_later_line_is_still_a_name():
    first = program("10 print exp-1\n20 if a then let exp=5").lines[0]
    assert typed(first.body) == tokens("[PRINT]exp-1")


def test_a_let_inside_a_string_or_comment_names_nothing():
    last = program('10 print ":let pi=3": rem :let pi=3\n20 print pi').lines[-1]
    assert last.body == tokens("[PRINT][PI]")


@pytest.mark.parametrize(
    "text",
    [
        "PRINT AT 1;2",
        "print at 1;2",
        "PRINT a TO b",
        "letter=5",
        "PRINTER=1",
        "remainder=2",
        "runs=1",
    ],
)
def test_a_mistake_is_not_rescued_by_reading_it_another_way(text):
    assert len(problems(f"10 {text}")) == 1


def test_the_rom_hides_the_numbers():
    assert line("PRINT 0.5").body == tokens("[PRINT]0.5\x0e\x7f\x7f\xff\xff\xff")
    assert line("PRINT BIN 110").body == tokens("[PRINT][BIN]110\x0e\0\0\x06\0\0")


def test_no_line_needs_more_than_two_checks():
    calls = []

    def counted(body):
        calls.append(body)
        return check_line(body)

    read_listing("10 LET ink=1: INK ink\n20 PRINT " + "len-cos*" * 30 + "1", "a", counted)
    assert len(calls) == 3
