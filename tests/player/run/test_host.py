"""What the page that embeds a player hears of a learner's work, and how its checks are answered."""

import json

import pytest

from support.exercises import SOLUTION, STARTER, exercises
from support.tab import LocalStorage, Tab

EMBED = "twice/embed.html?listing"
DRAFT = f'5 PRINT "secret"\n{SOLUTION}'
LOADED = '10 PRINT "loaded"\n'


def opened(path=EMBED, stored=(), **opening):
    return Tab(path, stored, exercises(), **opening)


def posted(tab, kind):
    return [each.message for each in tab.effects["post"] if each.message["type"] == kind]


def results(tab):
    tab.wait(3)
    return [(each["listing"], each["passed"]) for each in posted(tab, "result")]


def all_heard(tab):
    """After the host has sent everything that might bring a listing out."""
    for message in ("check", "run", "check", "reset"):
        tab.host(type=message)
        tab.wait(1)
    tab.host(type="type", text="1\n{WAIT 20}k\n")  # the answer to any INPUT, and then LIST
    tab.wait(3)
    tab.host(type="type", text="1e\n")  # a line of its own, which would join a draft
    tab.wait(2)
    tab.host(type="check")
    tab.wait(1)
    return json.dumps([each.message for each in tab.effects["post"]])


@pytest.fixture
def saved():
    """Storage with a draft of the lesson."""
    tab = opened("twice/index.html")
    tab.edit(DRAFT)
    return LocalStorage(tab.stored)


def test_a_host_runs_and_checks_the_lessons_program_in_place_of_a_saved_draft(saved):
    tab = opened(stored=saved)
    heard = all_heard(tab)
    assert ("secret" in heard, "10>INPUT n" in heard or "10 INPUT n " in heard) == (False, True)
    assert results(tab) == [(STARTER, 1)] * 3
    assert (tab.editor, tab.reload().editor) == (DRAFT, DRAFT)
    assert (tab.text("marks"), "Out of date" in tab.text("notice")) == ("", True)


@pytest.mark.parametrize("draft", [DRAFT, "10 secret\n"])
def test_a_file_that_the_host_loads_runs_without_its_saved_draft(draft):
    tab = opened()
    tab.host(type="load", text=LOADED)
    tab.edit(draft)
    tab = tab.reload()
    tab.host(type="load", text=LOADED)
    heard = all_heard(tab)
    assert ("secret" in heard, "loaded" in heard, tab.editor) == (False, True, draft)
    assert (results(tab), posted(tab, "error")) == ([(LOADED, 0)] * 3, [])


def test_a_change_of_the_frames_address_does_not_start_a_saved_draft(saved):
    link = opened().share().partition("#")[2]
    tab = opened(f"{EMBED}#{link}", saved)
    tab.host(type="run")
    tab.go(tab.address.partition("#")[0])
    tab.wait(1)
    assert (tab.editor, "secret" in all_heard(tab)) == (DRAFT, False)


def test_another_tabs_edit_is_followed_but_not_heard():
    tab = opened()
    tab.edit(SOLUTION)
    opened("twice/index.html", tab.stored).edit(DRAFT)
    tab.hear_other_tabs()
    assert (tab.editor, "secret" in all_heard(tab)) == (DRAFT, False)
    assert results(tab) == [(SOLUTION, 2)] * 3


def test_a_draft_that_the_editor_held_when_python_was_started_again_is_not_heard():
    held = {"editor_text": DRAFT, "editor_owner": opened().owner, "editor_untouched": True}
    tab = opened(**held)
    assert (tab.editor, "secret" in all_heard(tab)) == (DRAFT, False)


@pytest.mark.parametrize("act", ["check", "run", "run_changes", "reset", "resume", "typing"])
def test_a_learner_who_checks_runs_or_types_in_the_frame_is_heard(saved, act):
    tab = opened(stored=saved)
    if act == "typing":
        tab.insert("\n")
    else:
        tab.send(act)
    tab.host(type="check")
    assert results(tab)[-1] == (tab.editor, 2)
    tab.host(type="reset")
    tab.wait(1)
    assert "secret" in posted(tab, "screen")[-1]["text"]


@pytest.mark.parametrize("page", ["twice/embed.html", EMBED])
@pytest.mark.parametrize("text", ["10 PRINT AT", "", " \n", "no listing"])
def test_a_broken_or_empty_listing_does_not_get_the_marks_of_the_one_before(page, text):
    tab = opened(page)
    tab.host(type="load", text=SOLUTION)
    tab.host(type="load", text=text)
    tab.host(type="check")
    tab.wait(2)
    (result,) = posted(tab, "result")
    assert (result["listing"].strip(), result["passed"], result["total"]) == (text.strip(), 0, 2)
    assert all(each["why"] for each in result["tries"])


@pytest.mark.parametrize("page", ["twice/embed.html", EMBED])
@pytest.mark.parametrize("pause", [0, 1])
def test_each_check_gets_one_result_in_order_about_the_text_before_it(page, pause):
    tab = opened(page)
    for text in (SOLUTION, "10 PRINT AT\n", STARTER, SOLUTION):
        tab.host(type="load", text=text)
        tab.wait(pause)
        tab.host(type="check")
    tab.host(type="check")
    expected = [(SOLUTION, 2), ("10 PRINT AT\n", 0), (STARTER, 1), (SOLUTION, 2), (SOLUTION, 2)]
    assert results(tab) == expected


def test_after_a_refused_load_the_learners_own_change_is_checked():
    tab = opened()
    tab.host(type="load", data=b"\x13\0\0", name="cut.tap")
    tab.host(type="check")
    tab.edit(SOLUTION)
    tab.host(type="check")
    assert results(tab) == [("", 0), (SOLUTION, 2)]
