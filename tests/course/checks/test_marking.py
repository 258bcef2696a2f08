"""Tries that vary, compare, call and listen, and rules about the program."""

import pytest

from runhere.errors import RunHereError
from runhere.grading.judge import Entrant, judge
from runhere.languages.program import open_program
from runhere.machine.power import spare_machine
from runhere.machine.tapes import as_listing

SUM = "10 INPUT n\n20 LET t=0\n30 FOR i=1 TO n: LET t=t+i: NEXT i\n40 PRINT t\n"
ANY_NUMBER = 'vary = { n = [11, 90] }\nkeys = "{=n}{ENTER}"\n'
TRIPLE = "  org 32768\nstart: ld a,2\n  call triple\n  ret\ntriple:\n{}\n  ret\ntotal: db 0,0\n"
BY_ADDING = TRIPLE.format("  ld d,a\n  add a,a\n  add a,d")
CALL = 'call = "triple"\nvary = { n = [0, 85] }\ngiven = { a = "{=n}" }\ncompare = ["a"]\n'


def files(solution, attempt, settings="", starter=None):
    kind = "asm" if "org" in solution else "bas"
    starter = starter or (TRIPLE.format("") if kind == "asm" else "10 PRINT 1/0\n")
    return {
        f"a.{kind}": starter,
        f"_s.{kind}": solution,
        "a.toml": f'solution = "_s.{kind}"\n{settings}\n[[try]]\nname = "it"\n{attempt}',
    }


@pytest.fixture
def judged(book):
    """Makes an exercise, and gives a function from a program to why it fails each try and rule."""

    def exercise(solution, attempt, settings="", starter=None):
        [lesson] = book(files(solution, attempt, settings, starter)).lessons

        def built(text):
            name = "a.asm" if lesson.source else "a.bas"
            return as_listing(open_program(name, text.encode()).build().loadable)

        def why(text):
            entrant = Entrant(built(text), "a", built(solution))
            checks = [*lesson.tries, *lesson.private_tries, *lesson.program_rules]
            return [judge(spare_machine(), entrant, check).why for check in checks]

        return why

    return exercise


def test_a_constant_does_not_pass_and_another_right_way_does(judged):
    why = judged(SUM, ANY_NUMBER + 'compare = ["text"]')
    assert why("10 INPUT n: PRINT n*(n+1)/2") == [""]
    assert why("10 INPUT n: PRINT 66") == ['with n = 12, row 0 of the screen is "66", not "78"']


@pytest.mark.parametrize("first_wrong", [11, 37, 90])
def test_a_failure_names_the_simplest_input(judged, first_wrong):
    why = judged(SUM, ANY_NUMBER + 'compare = ["t"]')
    [message] = why(f"10 INPUT n: LET t=n*(n+1)/2+(n>={first_wrong})")
    assert message.startswith(f"with n = {first_wrong}, t is ")


def test_a_compared_variable_may_be_named_in_any_case(judged):
    why = judged(SUM, ANY_NUMBER + 'compare = ["T"]')
    assert why("10 INPUT n: LET t=n*(n+1)/2") == [""]
    assert why("10 INPUT n: LET t=66") == ["with n = 12, t is 66, not 78"]


def test_every_choice_is_played(judged):
    vary = 'vary = { w = { choose = ["ann", "bo", "cy"] } }\nkeys = "{=w}{ENTER}"\n'
    why = judged('10 INPUT w$: PRINT "Hi ";w$', vary + 'expect = ["Hi {=w}"]')
    [message] = why('10 INPUT w$: IF w$<>"cy" THEN PRINT "Hi ";w$')
    assert message.startswith('with w = "cy", ')


def test_a_poke_may_vary(judged):
    attempt = 'vary = { n = [0, 255] }\npoke = { 40000 = "{=n}" }\ncompare = ["text"]'
    why = judged("10 PRINT PEEK 40000", attempt)
    assert why("10 PRINT 0") == ['with n = 1, row 0 of the screen is "0", not "1"']


def test_pictures_are_compared_by_how_they_look(judged):
    why = judged("10 INPUT n: PLOT n,n", ANY_NUMBER + 'compare = ["picture"]')
    assert why("10 INPUT n: PLOT n,n: DRAW 0,0") == [""]
    for wrong in ("PLOT n,11", "PLOT INK 2;n,n", "PLOT n,n: BORDER 1"):
        assert "does not look like" in why(f"10 INPUT n: {wrong}")[0]


def test_a_subroutine_is_called_with_its_variables(judged):
    attempt = 'call = 100\nvary = { n = [-5, 50] }\ngiven = { x = "{=n}", "a$" = "hi" }\n'
    main = "10 LET x=1: PRINT 1/0\n100 "
    why = judged(main + "LET y=ABS x+LEN a$: RETURN", attempt + 'compare = ["y"]')
    assert why(main + "LET y=2+x*SGN x: RETURN\n110 LET y=0") == [""]
    assert why(main + "LET y=2+x: RETURN") == ["with n = -1, y is 1, not 3"]
    assert "did not return" in why(main + "LET y=2+ABS x")[0]


def test_a_routine_is_called_with_its_registers(judged):
    why = judged(BY_ADDING, CALL + 'preserves = ["bc"]\nmax_tstates = 22')
    assert why(TRIPLE.format("  ld e,a\n  add a,e\n  add a,e")) == [""]
    assert why(TRIPLE.format("  ld a,0")) == ["with n = 1, A is 0, not 3"]
    assert why(BY_ADDING.replace(",d", ",c").replace(" d,", " c,")) == [
        "with n = 0, it changed BC, which it must leave alone"
    ]
    assert why(BY_ADDING.replace("add a,a", "add a,a\n  nop")) == [
        "with n = 0, it took 26 T-states, and may take 22"
    ]
    assert why(BY_ADDING.replace("triple", "treble")) == ["there is no label triple"]


def test_a_label_stands_for_all_its_data(judged):
    attempt = CALL.replace('["a"]', '["total"]')
    why = judged(TRIPLE.format("  ld (total+1),a"), attempt)
    assert why(TRIPLE.format("  nop\n  ld (total+1),a")) == [""]
    assert why(TRIPLE.format("  ld (total),a"))[0].startswith("with n = 1, ")


@pytest.mark.parametrize(
    ("tune", "expected"),
    [
        ("BEEP .25,0: BEEP .5,7: BEEP .25,7.1", "note 3 is pitch 7.1 for 0.25 s, not silence"),
        ("BEEP .26,.2: PAUSE 5: BEEP .48,7", ""),
        ("BEEP .25,0: BEEP .5,8", "note 2 is pitch 8 for 0.5 s, not pitch 7 for 0.5 s"),
        ("BEEP .25,0: BEEP .25,7", "note 2 is pitch 7 for 0.25 s, not pitch 7 for 0.5 s"),
        ("BEEP .25,0", "note 2 is silence, not pitch 7 for 0.5 s"),
    ],
)
@pytest.mark.parametrize("attempt", ["notes = [[0.25, 0], [0.5, 7]]", 'compare = ["sound"]'])
def test_notes_are_heard(judged, attempt, tune, expected):
    assert judged("10 BEEP .25,0: BEEP .5,7", attempt)(f"10 {tune}") == [expected]


def test_rules_see_the_parsed_program(judged):
    rules = 'requires = ["for"]\nforbids = ["GOTO", "*"]\nlocked = [10]\nmax_bytes = 100'
    why = judged(SUM, ANY_NUMBER + 'compare = ["text"]', rules, "10 INPUT n\n")
    assert why(SUM + '50 LET x=VAL "n*2"')[3] == "the program uses *"
    assert why(SUM.replace("10 INPUT n", '10 input  n\n15 REM GO TO "*"')) == [""] * 6
    assert why('10 INPUT m\n20 REM FOR\n30 PRINT "FOR";2*3' + ";1" * 9 + ": GO TO 40")[1:] == [
        "the program does not use FOR",
        "the program uses GO TO",
        "the program uses *",
        "line 10 has been changed or removed",
        "the program takes 125 bytes, and may take 100",
    ]


def test_rules_see_the_assembled_instructions(judged):
    rules = 'requires = ["ADD"]\nforbids = ["djnz"]\nlocked = ["2-4"]\nmax_bytes = 12'
    why = judged(BY_ADDING, CALL, rules)
    assert why("; djnz\n\n" + BY_ADDING.replace("ld a,2", "LD A, 2 ; moved")) == [""] * 5
    wrong = TRIPLE.format("  ld b,1 ; add\nx: djnz x").replace("a,2", "a,3")
    assert why(wrong)[1:] == [
        "the program does not use add",
        "the program uses djnz",
        "line 2 has been changed or removed",
        "the program takes 13 bytes, and may take 12",
    ]


def test_a_solution_must_keep_the_rules(faults):
    [fault] = faults(files(SUM, ANY_NUMBER, 'forbids = ["FOR"]'))
    assert "a.toml:2" in fault
    assert fault.endswith("_s.bas breaks this rule: the program uses FOR")


@pytest.mark.parametrize(
    ("attempt", "settings", "warns"),
    [
        ('keys = "4{ENTER}"\nexpect = ["10"]', "", True),
        ('keys = "4{ENTER}"\ncompare = ["text"]', "", True),
        ('keys = "4{ENTER}"\nexpect = ["10"]', 'requires = ["FOR"]', False),
        ('keys = "4{ENTER}"\nexpect = ["10"]\nvariables = { t = 10 }', "", False),
        (ANY_NUMBER + 'compare = ["text"]', "", False),
        ('vary = { n = { choose = [0, 1] } }\nkeys = "{=n}{ENTER}"\nexpect = ["{=n}"]', "", True),
    ],
)
def test_check_warns_if_printing_the_answer_would_pass(book, capsys, attempt, settings, warns):
    book(files(SUM, attempt, settings))
    assert ("only prints the expected texts" in capsys.readouterr().err) == warns


def test_a_private_try_is_nowhere_in_the_site(built):
    secret = '\n[[try]]\nname = "SECRET"\nprivate = true\nkeys = "777{ENTER}"\nexpect = ["302253"]'
    site = built(files(SUM, ANY_NUMBER + 'compare = ["text"]' + secret))
    assert ">it</button>" in site["a/index.html"]
    assert [path for path, data in site.items() if "SECRET" in str(data)] == []
    assert [path for path, data in site.items() if "302253" in str(data)] == []


def test_a_starter_must_fail_a_public_try(faults):
    private = '\n[[try]]\nname = "p"\nprivate = true\n' + ANY_NUMBER + 'compare = ["text"]'
    [fault] = faults(files(SUM, 'keys = "4{ENTER}"' + private, starter="10 INPUT n"))
    assert "fails only private tries" in fault


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        ('keys = "{=n}"', "keys has {=n}, which does not vary"),
        ('vary = { num = [1, 2] }\nkeys = "{=num}{=nun}"', 'did you mean "num"'),
        ("vary = { n = [1, 2] }", "the program never gets n"),
        ('vary = { n = [9, 2] }\nkeys = "{=n}"', "its lower end first"),
        ('vary = { n = [1, 2, 3] }\nkeys = "{=n}"', "{ choose = [...] }"),
        ('vary = { n = [1, 256] }\npoke = { 40000 = "{=n}" }', "with n = 256, poke must give"),
        ('call = "triple"', "call must be the number of a line"),
        ('call = 10\npreserves = ["bc"]', "only in an assembly lesson"),
        ('given = { x = "lots" }', "which no variable can hold"),
        ('max_tstates = 9\nkeys = "a"', "can have no keys or frames"),
        ("notes = [[0.5, 99]]", "a pitch from -30 to 60"),
        (ANY_NUMBER + 'compare = ["total"]', "the solution has no variable total"),
    ],
)
def test_a_mistaken_try_is_refused_with_its_cause(book, attempt, cause):
    with pytest.raises(RunHereError, match=r"a\.toml:\d") as raised:
        book(files(SUM, attempt))
    assert cause in str(raised.value)


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ('requires = ["FORR"]', 'which is not a keyword; did you mean "FOR"'),
        ("locked = [15]", "locked has 15, but the program has nothing there"),
        ('locked = ["20-10"]', "must be a list of lines or ranges"),
        ("max_bytes = 0", "max_bytes"),
    ],
)
def test_a_mistaken_rule_is_refused_with_its_cause(faults, setting, cause):
    [fault] = faults(files(SUM, ANY_NUMBER, setting))
    assert cause in fault
