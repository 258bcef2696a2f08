"""The blocks that take an answer: `quiz` and `predict`."""

import json
import re

import pytest

from support.tab import words

QUIZ = "::: quiz Which *one*?\n- [x] `NEXT`\n  Secret one.\n- [ ] END\n  Secret two.\n:::\n"
OTHER = "::: quiz Another?\n- [ ] Yes\n- [x] No\n:::\n"


@pytest.fixture
def questions(book):
    """The questions of a page with this Markdown, beside this program."""

    def read(markdown, program="10 PRINT 1"):
        return book({"a.md": markdown, "_p.bas": program}).lessons[0].questions

    return read


def choices(html):
    """The kind, the words and the explanation of each."""
    found = re.findall(r'(?s)type="(\w+)" name="quiz.*?>(.*?)</label>.*?</b>\n(.*?)</div>', html)
    return [(kind, words(label).strip(), why.strip()) for kind, label, why in found]


@pytest.mark.parametrize(
    "markdown",
    [
        QUIZ,
        QUIZ.replace("\n", "\r\n"),
        QUIZ.replace("[x]", "[X]").replace("- [ ]", "* []"),
        QUIZ.replace("- [x]", "1. [x]").replace("- [ ]", "2. [\xa0]"),
        QUIZ.replace("\n", "\n\n"),
        QUIZ.replace("\n  ", "\n\n      "),
        QUIZ.replace("\n  ", "\n\t"),
        QUIZ.replace("- [ ]", "<!-- a note -->\n- [ ]"),
        QUIZ.replace("two.\n:::", "two.\n  :::"),
        f":::: note\n{QUIZ}::::\n",
        "".join(f"> {row}\n" for row in QUIZ.splitlines()),
    ],
)
def test_a_quiz_is_the_same_however_it_is_typed(built, questions, markdown):
    assert choices(built({"a.md": markdown})["a/index.html"]) == [
        ("radio", "NEXT", "<p>Secret one.</p>"),
        ("radio", "END", "<p>Secret two.</p>"),
    ]
    assert questions(markdown) == questions(QUIZ)


def test_several_right_answers_are_checkboxes_and_any_part_may_hold_code(built):
    html = built(
        {
            "a.md": "::: quiz Which?\n```basic\n10 STOP\n```\n- [x] <b>\n"
            "- [x]\n  ```basic\n  10 IF a<b THEN STOP\n  20 CLS\n  ```\n  Why.\n"
            "- [ ] No\n  ```\n  - [x] :::\n  ```\n:::\n- [x] A list of tasks\n"
        }
    )["a/index.html"]
    assert choices(html) == [
        ("checkbox", "<b>", ""),
        ("checkbox", "10 IF a<b THEN STOP\n20 CLS", "<p>Why.</p>"),
        ("checkbox", "No", "<pre><code>- [x] :::\n</code></pre>"),
    ]
    assert "10 STOP" in words(html.partition("<legend>")[2].partition("<input")[0])
    assert "<li>[x] A list of tasks</li>" in html


@pytest.mark.parametrize(
    ("rows", "row", "cause"),
    [
        ("", 1, "two answers or more"),
        ("Only words.", 1, "two answers or more"),
        ("- [x] a", 1, "two answers or more"),
        ("- [ ] a\n- [ ] b", 1, "no right answer"),
        ("- [x] a\n- b\n- [ ] c", 3, "has no box"),
        ("- a\n- [x] b\n- [ ] c", 2, "has no box"),
        ("- [x] a\n- [x](http://b.c/)", 3, "has no box"),
        ("- [x] a  b\n- [ ] c\n- [ ] a b", 4, "same as that at row 2"),
        ("- [x] a\nBecause.\n- [ ] b", 3, "indent it"),
        ("- [x] a\n- [ ]", 3, "is empty"),
        ("- [x] a\n  - [ ] b\n- [ ] c", 3, "line it up"),
        ("- [x] a\n- [ ] ```basic\n- [ ] c", 3, "on the next row"),
        ("- [x] a\n- [ ]\n  ```basic run\n  10 CLS\n  ```", 4, "only its language"),
        ("\n".join(f"- [x] {n}" for n in range(21)), 22, "20 answers"),
        (f"- [x] a\n- [ ] b\n::::\n{OTHER}:::: quiz Another?\n- [x] No\n- [ ] Yes", 9, "row 5"),
        ("- [x] a\n- [ ] b\n  ::: quiz In?\n  - [x] c\n  - [ ] d\n  :::", 4, "inside the question"),
    ],
)
def test_a_malformed_quiz_is_refused_at_its_row(faults, rows, row, cause):
    [error] = faults({"a.md": f":::: quiz Which?\n{rows}\n::::\n"})
    assert (f"a.md:{row}:" in error, cause in error) == (True, True), error


def test_a_page_has_a_limit_of_quizzes(faults):
    [error] = faults({"a.md": "".join(OTHER.replace("?", str(n)) for n in range(101))})
    assert "a.md:401:5: a page may have 100 quiz blocks" in error


def test_only_a_change_to_what_is_asked_makes_a_new_question(questions):
    [first] = questions(QUIZ)
    [_, moved] = questions(f"{OTHER}::: quiz Which *one*?\n- [ ] END\n- [x] `NEXT`\n  New.\n:::")
    assert moved == first._replace(letters=first.letters[::-1])
    edits = [("Which", "What"), ("END", "STOP"), ("[ ]", "[x]"), ("?\n", "?\nMore.\n")]
    ids = {questions(QUIZ.replace(*edit))[0].id for edit in edits}
    assert len(ids - {first.id}) == len(edits)
    programs = ["10 PRINT 2", "10 PRINT 1+1", "10   PRINT 2\r\n"]
    one, other, spaced = (questions("::: predict _p.bas\n:::", each)[0].id for each in programs)
    assert one == spaced != other


def test_search_finds_a_question_and_not_its_answer(built):
    markdown = f"{QUIZ}::: predict _p.bas\nSecret three.\n:::\nAfter."
    index = json.loads(built({"a.md": markdown, "_p.bas": "10 PRINT 6*7"})["course/search.json"])
    [(_, _, text)] = index[-1][2]
    assert text == "Which one?\nWhat will this program print?\n10 PRINT 6*7\nAfter."


def test_a_lesson_with_questions_says_what_else_completes_it(built):
    site = built({"a.md": QUIZ, "a.toml": 'rules = "match"', "b.md": QUIZ, "b.bas": "10 CLS"})
    assert "To complete this lesson, play a game to its end." in site["a/index.html"]
    assert "To complete this lesson, run its program." in site["b/index.html"]


def test_only_a_page_with_questions_loads_their_code(built):
    site = built({"a.md": QUIZ, "b.md": "Prose.", "c.md": "More."})
    for mark in ("-questions.js", "-asking.css"):
        assert [mark in site[f"{name}/index.html"] for name in "ab"] == [True, False]
    assert ["data-completes" in site[f"{name}/index.html"] for name in "ab"] == [False, True]
    assert "hand-in" not in site["a/index.html"]


@pytest.mark.parametrize(
    ("program", "options", "matches"),
    [
        ("10 PRINT 1,2''3;4", "", ("1 2\n34",)),
        ("10 INPUT n: PRINT n*n", 'keys="7{ENTER}"', ("49",)),
        ("10 RANDOMIZE 1: PRINT INT (RND*1000)", "", ("2",)),
        ('10 PRINT "gone": CLS: PRINT "£2^3": STOP', "", ("£2↑3", "£2^3")),
        (f'10 PRINT "{"x" * 33}"', "", ("x" * 32 + "\nx", "x" * 33)),
        (f'10 PRINT "{"x" * 31} y"', "", ("x" * 31 + "\ny", "x" * 31 + " y")),
    ],
)
def test_the_build_finds_what_a_program_prints(questions, program, options, matches):
    assert questions(f"::: predict _p.bas {options}\n:::", program)[0].matches == matches


def test_machine_code_can_be_predicted(book):
    source = ' org 32768\n ld a,2\n call 5633\n ld a,"A"+1\n rst 16\n ret\n'
    course = book({"a.md": "::: predict _p.asm\n:::", "_p.asm": source})
    assert course.lessons[0].questions[0].output == "B"


@pytest.mark.parametrize(
    ("program", "argument", "cause"),
    [
        ("10 PRINT INT (RND*6)", "_p.bas", "something else each time"),
        ("10 PRINT RND<.999", "_p.bas", "something else each time"),
        ("10 RANDOMIZE: PRINT RND", "_p.bas", "something else each time"),
        ("10 PRINT 1: INPUT n", "_p.bas", "waits for a key"),
        ("10 PRINT 1", '_p.bas keys="12"', "does not read all"),
        ("10 LET n=0\n20 LET n=n+1: PRINT AT 0,0;n: GO TO 20", "_p.bas", "does not stop"),
        ("10 FOR n=1 TO 30: PRINT n: NEXT n", "_p.bas", "more than a screen"),
        ("10 PRINT 1: PRINT x", "_p.bas", "Variable not found"),
        ("10 CLS", "_p.bas", "no text"),
        ("10 CIRCLE 99,99,9", "_p.bas", "graphics"),
        ("10 PRINT 1", "_p.bas seed=1", "no option"),
        ("10 PRINT 1", 'keys="1"', "needs its program"),
        ("10 PRINT 1", "a.bas", "own player"),
    ],
)
def test_a_program_with_no_one_answer_is_refused(faults, program, argument, cause):
    files = {"a.md": f"Text.\n\n::: predict {argument}\n:::", "a.bas": "10 CLS", "_p.bas": program}
    [error] = faults(files)
    assert ("a.md:3:" in error, cause in error) == (True, True), error
