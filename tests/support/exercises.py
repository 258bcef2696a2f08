"""A small course with one of each kind of lesson that has work to do."""

from dataclasses import replace
from functools import cache

from runhere.course.model import Course, Lesson
from runhere.course.pages import site_files
from runhere.grading.model import Try
from runhere.languages.basic.tape import basic_in
from support.listings import read_program, tape_of_listing

STARTER = '10 INPUT n\n20 PRINT "Twice is ";n+2\n'
SOLUTION = STARTER.replace("n+2", "n*2")
REFUSED = '10 INPUT n\n20 PRINT "Twice is ";n*\n'
HINTS = ("Look at line 20.", "Is <b>n+2</b> twice n?")
TRIES = (Try("Two", "2\n", ("Twice is 4",)), Try("Seven", "7\n", ("Twice is 14",)))


def lesson(name, text, **settings):
    tape = tape_of_listing(text, f"{name}.bas")
    program = basic_in(read_program(tape, f"{name}.tap"))
    return Lesson(
        name=name,
        title=name,
        file_name=f"{name}.tap",
        data=tape,
        basic=program.to_bytes(),
        is_listing=True,
        **settings,
    )


def course_of(*lessons):
    return Course(name="", title="Exercises", children=lessons)


def course(refused=REFUSED):
    twice = lesson("twice", STARTER, tries=TRIES, hints=HINTS, solution=SOLUTION)
    broken = Lesson(name="refused", title="Refused", broken=True, tries=TRIES)
    return course_of(
        twice,
        replace(twice, name="hintless", hints=()),
        replace(broken, file_name="refused.bas", data=refused.encode()),
        lesson("untried", "10 PRINT 1/0\n", broken=True),
        lesson("plain", STARTER),
    )


@cache
def exercises(refused=REFUSED):
    return dict(site_files(course(refused), "hash"))
