"""Looking at someone else's work, from a link or from the file that they handed in."""

import json

import pytest

from runhere.course.pages.starter import starter_of
from runhere.player.document.links import fragment_of
from support.exercises import SOLUTION, STARTER, course, exercises
from support.tab import Tab

PAGE = "twice/index.html"
PROGRAM = starter_of(course().lessons[0]).program
MINE = STARTER + "30 REM mine\n"


def work(text=SOLUTION, program=PROGRAM, lesson="twice"):
    drafts = [{"lesson": lesson, "program": program, "version": 1, "text": text}]
    file = {"format": "runhere-work", "version": 1, "course": "Exercises", "learner": "<Ada>"}
    return json.dumps(file | {"ticks": ["twice"], "drafts": drafts})


def without_versions(stored):
    return {key: value for key, value in stored.items() if ":earlier:" not in key}


@pytest.fixture
def tab():
    viewer = Tab(PAGE, (), exercises())
    viewer.edit(MINE)
    viewer.send("next_hint")
    return viewer


@pytest.mark.parametrize("way", ["file", "outdated file", "link"])
def test_it_is_shown_and_marked_and_the_viewer_gains_and_loses_nothing(tab, way):
    before = dict(tab.stored)
    if way == "link":
        tab.go(f"{tab.address}#{fragment_of(SOLUTION)}")
    else:
        tab.open(work(program=PROGRAM if way == "file" else "twice.tap:00000000"), name="a.json")
        assert "the work of “<Ada>”" in tab.text("editor-note")
    tab.send("check")
    tab.wait(3)
    assert (tab.editor, tab.marked("solved")) == (SOLUTION, {"exercise"})
    assert (tab.marked("completed"), without_versions(tab.stored)) == (set(), before)
    tab.send("go_home")
    assert tab.editor == MINE


def test_a_text_with_mistakes_is_shown_and_opening_it_again_undoes_the_viewers_changes(tab):
    for _ in range(2):
        tab.open(work("10 PRINT (\n"), name="a.json")
        assert tab.editor == "10 PRINT (\n"
        tab.edit("10 PRINT 1\n")
    assert tab.reload().editor == MINE


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (work(lesson="plain"), "“a.json” has no work for this lesson."),
        (work(program=PROGRAM.replace(":", "#12345678:")), "has no work"),
        (work(program=f"opened/{PROGRAM}"), "has no work"),
        (work()[:-5], "a.json: It is damaged"),
    ],
)
def test_a_file_with_nothing_to_show_says_why(tab, content, cause):
    tab.open(content, name="a.json")
    assert (cause in tab.text("fault"), tab.editor) == (True, MINE)


def test_the_player_with_no_lesson_says_where_to_open_it(play):
    play.open(work(), name="a.json")
    assert "Open it on an exercise's page" in play.text("fault")


@pytest.mark.parametrize("way", ["file", "link"])
def test_a_hint_shown_beside_it_is_not_one_of_the_viewers_own(tab, way):
    def shown():
        return [tab.visible(each) for each in ("exercise-hint-0", "exercise-hint-1", "solution")]

    before = dict(tab.stored)
    if way == "link":
        tab.go(f"{tab.address}#{fragment_of(SOLUTION)}")
    else:
        tab.open(work(), name="a.json")
    tab.send("next_hint")
    tab.send("toggle_solution")
    assert (shown(), without_versions(tab.stored)) == ([True, True, True], before)
    tab.send("go_home")
    assert shown() == [True, False, False]
