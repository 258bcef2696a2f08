import json
from dataclasses import replace

import pytest

from runhere.course.model import Lesson
from runhere.course.pages import site_files
from runhere.grading.model import Try
from runhere.hardware.monitor import HEIGHT, WIDTH
from runhere.player import verdicts
from runhere.player.marking import MarkingPanel
from support.exercises import REFUSED, SOLUTION, STARTER, course_of, exercises
from support.tab import SITE, Tab


def opened(name, page="index.html", stored=()):
    return Tab(f"{name}/{page}", stored, exercises())


def check(tab):
    tab.send("check")
    tab.wait(1)
    return tab.text("marks")


def completed(tab):
    return "player" in tab.marked("completed")


def posted(tab, kind):
    return [each.message for each in tab.effects["post"] if each.message["type"] == kind]


@pytest.fixture
def twice():
    return opened("twice")


@pytest.mark.parametrize("page", ["index.html", "embed.html?listing"])
@pytest.mark.parametrize(("name", "text"), [("twice", STARTER), ("refused", REFUSED)])
def test_it_opens_with_the_editor_and_moves_nothing(name, text, page):
    tab = opened(name, page)
    assert (tab.visible("editing"), tab.editor, tab.state) == (True, text, "ready")
    assert not {"focus", "scroll_to", "set_text", "store"} & set(tab.effects)


def test_what_was_typed_before_python_started_is_the_draft(twice):
    tab = Tab("twice/index.html", (), exercises(), editor_text=SOLUTION, editor_owner=twice.owner)
    tab = tab.reload()
    assert (tab.editor, tab.workspace.document.text, tab.versions()) == (SOLUTION, SOLUTION, {})


def test_a_check_shows_what_went_wrong_and_starts_nothing(twice):
    twice.send("check")
    assert twice.text("marks") == "Checking…"
    twice.wait(1)
    assert (twice.text("marks"), twice.state) == ("1 of 2 tries pass.", "ready")
    assert [twice.visible(f"try-{number}-failure") for number in (0, 1)] == [False, True]
    assert "Twice is 14" in twice.text("try-1-faults")
    screen = twice.shown["try-1-screen"]
    assert "Twice is 9" in screen["@aria-label"]
    assert len(screen["pixels"]) == 4 * WIDTH * HEIGHT
    assert not completed(twice)


def test_the_learners_screen_has_what_was_printed_just_before_the_program_waited(twice):
    twice.edit('10 INPUT "Your name? ";n$')
    attempt = Try("Nothing typed", expect=("Hello",))
    judge, revision = twice.panel(MarkingPanel).judge, twice.workspace.document.revision
    at_once, later = (
        [*judge.verdict(revision, replace(attempt, frames=n))][-1] for n in (None, 32)
    )
    prompt = slice(4 * WIDTH * 211, 4 * (WIDTH * 211 + 120))  # one line of it, without the cursor
    assert at_once.pixels[prompt] == later.pixels[prompt]


def test_a_failure_stays_in_view_but_goes_stale_as_the_text_changes(twice):
    check(twice)
    twice.edit(SOLUTION)
    assert "out of date" in twice.text("marks")
    assert (twice.visible("try-1-failure"), twice.marked("stale")) == (True, {"exercise"})
    assert not completed(twice)
    assert check(twice) == "2 of 2 tries pass."
    assert (twice.visible("try-1-failure"), twice.marked("stale")) == (False, set())
    assert completed(twice)


def test_a_text_is_judged_once_and_one_try_at_a_time(twice, monkeypatch):
    played, faults = [], verdicts.judging
    monkeypatch.setattr(verdicts, "judging", lambda *all: played.append(twice.now) or faults(*all))
    twice.edit(SOLUTION)
    twice.send("run_changes")
    twice.wait(1)
    assert check(twice) == "2 of 2 tries pass."
    assert len(played) == len(set(played)) == 2


def test_a_text_that_does_not_build_is_told_of_at_once(twice):
    twice.edit(REFUSED)
    twice.send("check")
    assert "Line 20" in twice.text("problems")
    twice.wait(1)
    assert twice.text("marks") == "0 of 2 tries pass."
    assert "In line 20" in twice.text("exercise-news")


def test_hints_come_one_at_a_time_and_then_the_solution(twice):
    def shown():
        ids = ("exercise-hint-0", "exercise-hint-1", "next-hint", "solution-button")
        return [twice.visible(each) for each in ids]

    check(twice)
    twice.send("toggle_solution")
    assert (shown(), twice.visible("solution")) == ([False, False, True, False], False)
    twice.send("next_hint")
    assert shown() == [True, False, True, False]
    for _ in range(2):  # pressed again before Python could hide it
        twice.send("next_hint")
    assert (shown(), twice.focus) == ([True, True, False, True], "exercise-hint-1")
    assert b"Is &lt;b&gt;n+2" in twice.files["twice/index.html"]


def test_the_solution_is_a_difference_and_taking_it_keeps_the_learners_version():
    tab, mine = opened("hintless"), '5 rem <i>\n10   input n\n20 PRINT "Twice is ";n+n+n\n'
    tab.edit(mine)
    assert not tab.visible("solution-button")
    check(tab)
    tab.send("toggle_solution")
    html = tab.shown["difference"]["innerHTML"]
    assert "<del>5 REM &lt;i&gt;</del>" in html
    assert html.endswith("<ins>20 PRINT &quot;Twice is &quot;;n<mark>*2</mark></ins></li>")
    assert "INPUT" not in html.upper()
    tab.send("take_solution")
    assert tab.editor == SOLUTION
    tab.send("toggle_solution")
    assert (tab.visible("solution-same"), tab.visible("solution-differs")) == (True, False)
    tab = tab.reload()
    tab.restore("5 rem")
    assert tab.editor == mine


def test_a_refused_listing_opens_marked_and_can_be_run_mended_and_gone_back_to():
    tab = opened("refused")
    assert 'class="refused"' in tab.layer[1]
    tab.send("run")
    tab.wait(1)
    assert (tab.state, "has a mistake" in tab.text("notice")) == ("running", True)
    tab.edit(SOLUTION)
    tab = tab.reload()
    tab.send("run")
    tab.type("4\n")
    tab.wait(2)
    assert ("Twice is 8" in tab.screen, completed(tab)) == (True, True)
    tab.send("revert")
    assert (tab.editor, tab.reload().editor) == (REFUSED, REFUSED)


def test_a_draft_is_only_offered_once_a_refused_listing_has_changed():
    tab = opened("refused")
    tab.edit(SOLUTION)
    later = Tab("refused/index.html", dict(tab.stored), exercises("10 PRINT AT\n"))
    assert (later.editor, later.visible("outdated")) == ("10 PRINT AT\n", True)


@pytest.mark.parametrize("name", ["twice", "refused"])
def test_a_link_that_passes_completes_nothing_even_when_it_is_checked(name):
    tab = opened(name)
    tab.edit(SOLUTION)
    friend = Tab(tab.share().removeprefix(SITE), (), exercises())
    assert (friend.editor, friend.visible("editing")) == (SOLUTION, True)
    friend.send("run")
    friend.wait(2)
    assert (friend.text("marks"), completed(friend)) == ("2 of 2 tries pass.", False)
    check(friend)
    assert (friend.text("marks"), completed(friend)) == ("2 of 2 tries pass.", False)


@pytest.mark.parametrize(
    ("text", "mended"),
    [("10 PRINT 2/0", False), ("", False), ("10 PRINT 1/1", True), ("10 GO TO 10", True)],
)
def test_with_no_tries_it_has_to_run_without_an_error(text, mended):
    tab = opened("untried")
    tab.edit(text)
    assert (check(tab), completed(tab)) == (f"{mended:d} of 1 tries pass.", mended)


def test_any_other_lesson_is_completed_by_running_its_own_program():
    tab = opened("plain", "embed.html")
    tab.host(type="load", text="10 CLS")
    assert not completed(tab)
    tab = opened("plain", "embed.html")
    tab.send("run")
    assert completed(tab)


def test_the_match_is_completed_by_a_game_that_ends():
    tab = Tab("match/index.html")
    tab.type("1425")
    assert not completed(tab)
    tab.type("3n")
    assert completed(tab)


def test_a_host_can_check_a_plain_embed_that_has_not_run_and_what_it_loads():
    tab = opened("twice", "embed.html")
    tab.host(type="check")
    tab.wait(1)
    (result,) = posted(tab, "result")
    assert [(each["name"], each["verdict"]) for each in result["tries"]] == [
        ("Two", "pass"),
        ("Seven", "fail"),
    ]
    assert (result["passed"], result["total"], result["listing"]) == (1, 2, STARTER)
    tab.host(type="load", text=SOLUTION)
    for _ in range(2):
        tab.host(type="check")
        tab.wait(1)
    assert [each["passed"] for each in posted(tab, "result")] == [1, 2, 2]


def test_a_check_is_answered_though_the_text_changes_meanwhile(twice):
    twice.host(type="check")
    twice.edit(SOLUTION)
    twice.send("run_changes")
    twice.wait(2)
    results = [(each["listing"], each["passed"]) for each in posted(twice, "result")]
    assert results == [(STARTER, 1), (SOLUTION, 2)]


def test_a_lesson_with_no_tries_gives_none_of_none():
    tab = opened("plain", "embed.html")
    tab.host(type="check")
    tab.wait(1)
    assert [(each["passed"], each["total"]) for each in posted(tab, "result")] == [(0, 0)]


def test_each_error_is_posted_once_with_its_cause():
    damaged = {path: b"\x13\0\0" for path in exercises() if path.endswith("/twice.tap")}
    tab = Tab("twice/embed.html", (), exercises() | damaged)
    tab.host(type="check")
    tab.wait(1)
    for _ in range(2):
        tab.host(type="load", text="10 PRINT AT", name="mine.bas")
    causes = [each["cause"].partition(":")[0].split()[-1] for each in posted(tab, "error")]
    assert causes == ["twice.tap", "mine.bas", "mine.bas"]
    assert [(each["passed"], each["total"]) for each in posted(tab, "result")] == [(0, 2)]


def test_a_host_hears_of_the_mistakes_in_a_listing_that_opens_in_the_editor():
    tab = opened("plain")
    tab.host(type="load", text="10 PRNT")
    [cause] = [each.message["cause"] for each in tab.effects["post"] if "cause" in each.message]
    assert cause.startswith("program:1:4: PRNT is not")


@pytest.fixture
def reopened(twice):
    """The solution's state, saved with "Twice is 14" on the screen and opened again."""
    twice.edit(SOLUTION)
    twice.send("run_changes")
    twice.type("7\n")
    twice.wait(2)
    name, state = twice.download("state")
    twice.open(state, name=name)
    assert "Twice is 14" in twice.screen
    return twice


def test_a_reopened_state_is_marked_from_the_start_of_its_listing(reopened):
    assert check(reopened) == "2 of 2 tries pass."


def test_a_try_plays_a_reopened_states_listing_from_its_start(reopened):
    reopened.send("play_try", number=0)
    reopened.wait(4)
    assert (reopened.screen.startswith("Twice is 4 "), reopened.text("notice")) == (True, "")
    reopened.send("reset")
    reopened.type("9\n")
    reopened.wait(2)
    assert reopened.screen.startswith("Twice is 18 ")


def test_a_snapshot_that_is_the_lessons_own_program_is_marked_as_it_is(reopened):
    tries = (Try("As it was saved", expect=("Twice is 14",)),)
    state = reopened.download("state")[1]
    lesson = Lesson(name="saved", title="Saved", file_name="saved.szx", data=state, tries=tries)
    tab = Tab("saved/index.html", (), dict(site_files(course_of(lesson), "hash")))
    assert check(tab) == "1 of 1 tries pass."


def hints_shown(tab):
    return [tab.visible(f"exercise-hint-{number}") for number in range(2)]


def test_the_hints_that_were_shown_are_there_after_a_reload_and_in_another_tab(twice):
    twice.send("next_hint")
    again = twice.reload()
    assert (hints_shown(again), again.visible("solution-button")) == ([True, False], False)
    opened("twice", stored=again.stored).send("next_hint")
    again.hear_other_tabs()
    assert (hints_shown(again), again.visible("solution-button")) == ([True, True], True)


@pytest.mark.parametrize(("count", "shown"), [("7", True), ("-1", False), ("²", False)])
def test_a_stored_count_of_hints_that_is_too_large_or_damaged(count, shown):
    tab = opened("twice", stored={"runhere:hints:1:/course/twice/": count})
    assert hints_shown(tab) == [shown, shown]


def test_a_draft_that_found_no_room_is_marked_as_unsaved_until_it_does(twice):
    twice.stored.quota = 0
    twice.edit(SOLUTION)
    unsaved = json.loads(twice.shown["unstored"]["@data-unsaved"])
    assert json.loads(unsaved[twice.owner])["text"] == SOLUTION
    twice.stored.quota = 10_000
    twice.insert("\n")
    assert twice.shown["unstored"]["@data-unsaved"] is None


def test_with_no_storage_only_a_changed_text_is_unsaved():
    tab = opened("twice", stored=None)
    assert tab.shown["unstored"]["@data-unsaved"] is None
    tab.edit(SOLUTION)
    assert "n*2" in tab.shown["unstored"]["@data-unsaved"]
