"""What an exercise's page says of tries that compare, and of rules."""

from runhere.course.pages import site_files
from runhere.grading.model import Try
from runhere.grading.rules import Rule
from support.exercises import SOLUTION, STARTER, TRIES, course_of, lesson
from support.tab import Tab


def checked(text, **settings):
    course = course_of(lesson("twice", STARTER, solution=SOLUTION, **settings))
    tab = Tab("twice/index.html", (), dict(site_files(course, "hash")))
    tab.edit(text)
    tab.send("check")
    tab.wait(3)
    return tab


def test_a_rule_that_is_kept_is_not_a_try_that_passes():
    rules = (Rule("forbids", "FOR"), Rule("requires", "PRINT"), Rule("requires", "INPUT"))
    tab = checked("10 PRINT 1\n", tries=TRIES, program_rules=rules)
    assert tab.text("marks") == "0 of 2 tries pass. Rules kept: 2 of 3."


def test_the_screens_of_a_failure_are_shown_only_if_they_differ():
    tries = (Try("Text", "3\n", compare=("text",)), Try("Number", "0\n", compare=("n",)))
    tab = checked('10 INPUT n: LET n=n+1\n20 PRINT "Twice is 0"\n', tries=tries)
    assert tab.text("marks") == "0 of 2 tries pass."
    assert [tab.visible(f"try-{number}-screens") for number in (0, 1)] == [True, False]
