"""Drafts, and each way in which one could be replaced."""

import json
import time

import pytest

from runhere.player.document.drafts import MOST_VERSIONS, NEWEST_KEPT
from runhere.player.ide.versions import first_difference
from support.listings import tape_of_listing
from support.tab import NOON, SITE, Tab, our_site_with

LESSON = "three/index.html"
HELLO, MINE = '10 PRINT "hello"\n', '10 PRINT "mine"\n'


@pytest.fixture
def drafted():
    tab = Tab(LESSON)
    tab.edit(MINE)
    return tab


def kept(tab):
    return [text for key, text in sorted(tab.stored.items()) if key.startswith("runhere:earlier:")]


def drafts(tab):
    return [json.loads(text)["text"] for key, text in tab.stored.items() if ":draft:" in key]


def test_a_draft_survives_a_reload_and_is_what_runs(drafted):
    again = drafted.reload()
    assert again.editor == MINE
    assert "your draft" in again.text("editor-note")
    again.send("run")
    again.wait(1)
    assert "mine" in again.screen


def test_a_draft_and_its_versions_are_only_its_own_lessons_and_not_a_plain_embeds(drafted):
    drafted.paste(HELLO)
    board = Tab("three-board/index.html", drafted.stored)
    assert (board.visible("revert"), board.versions()) == (False, {})
    embed = Tab("three/embed.html", drafted.stored)
    embed.send("run")
    embed.wait(3)
    assert "THREE IN A ROW" in embed.screen


def test_a_draft_is_kept_apart_from_a_lesson_that_has_changed(drafted):
    files = our_site_with(tape_of_listing("10 CLS", "three.bas"))
    later = Tab(LESSON, drafted.stored, files)
    later.edit("10 BEEP 1,1\n")
    assert (len(drafts(later)), later.visible("outdated")) == (2, True)
    later.send("restore", version=later.shown["open-outdated"]["@data-version"])
    assert (later.editor, later.visible("outdated")) == (MINE, False)
    later.send("undo")
    assert later.editor == "10 BEEP 1,1\n"


@pytest.mark.parametrize(
    "value", ["{", "[]", '{"version": 2, "text": "x"}', "[" * 100_000], ids=len
)
def test_a_draft_that_cannot_be_read_is_left_alone_and_then_kept(drafted, value):
    stored = dict.fromkeys(drafted.stored, value)
    again = Tab(LESSON, stored)
    assert (again.visible("revert"), again.stored) == (False, stored)
    again.edit(HELLO)
    assert kept(again) == [value]


# Two tabs


def test_an_idle_tab_follows_the_other_and_typing_there_builds_on_it():
    first = Tab(LESSON)
    second = Tab(LESSON, first.stored)
    first.edit(MINE)
    second.hear_other_tabs()
    assert second.editor == MINE
    assert "another tab" in second.text("editor-note")
    second.send("edit")
    second.insert("#")
    first.hear_other_tabs()
    assert first.editor == second.editor == "#" + MINE


def test_where_both_tabs_changed_both_are_kept(drafted):
    second = Tab(LESSON, drafted.stored)
    drafted.edit("10 REM first\n")
    drafted.stored.tabs.remove(drafted)
    second.edit("10 REM second\n")
    assert (drafts(second), kept(second)) == (["10 REM second\n"], ["10 REM first\n"])


def test_writes_that_cross_leave_both_tabs_alike_and_both_texts_kept(drafted):
    second = Tab(LESSON, drafted.stored)
    second.send("edit")
    second.delayed = []
    second.edit("10 REM second\n")
    drafted.edit("10 REM first\n")
    second.hear_other_tabs()
    second.catch_up()
    drafted.hear_other_tabs()
    assert [drafted.editor] == [second.editor] == drafts(second)
    assert {"10 REM first\n", "10 REM second\n"} <= {*kept(second), *drafts(second)}


def test_undo_does_not_write_over_what_another_tab_has_typed(drafted):
    Tab(LESSON, drafted.stored).edit(HELLO)
    drafted.hear_other_tabs()
    assert not drafted.visible("undo")


def test_a_page_that_comes_back_from_the_browsers_cache_catches_up(drafted):
    Tab(LESSON, drafted.stored).send("revert")
    drafted.send("storage_changed", items=dict(drafted.stored), whole=True)
    assert not drafted.visible("revert")


# Whatever replaces the text


REPLACEMENTS = {
    "the lesson's program": lambda tab: tab.send("revert"),
    "a listing": lambda tab: tab.open(HELLO),
    "a text file": lambda tab: tab.open("1 pint of milk", name="list.txt"),
    "a tape": lambda tab: tab.open(tape_of_listing(HELLO, "a.bas"), name="three.tap"),
    "the host": lambda tab: tab.host(type="load", text=HELLO),
    "a link": lambda tab: tab.go(Tab("play.html").share().replace("play.html", LESSON)),
    "a paste": lambda tab: tab.paste(HELLO),
    "a paste on the screen": lambda tab: tab.send("paste_on_screen", text=HELLO),
    "an undo": lambda tab: tab.send("undo"),
}


@pytest.mark.parametrize("replace", REPLACEMENTS.values(), ids=REPLACEMENTS)
def test_what_is_replaced_can_be_brought_back_after_a_reload(drafted, replace):
    replace(drafted)
    assert drafted.editor != MINE
    assert kept(drafted) == [MINE]
    again = drafted.reload()
    (key,) = again.versions()
    again.send("restore", version=key)
    assert again.editor == MINE
    assert Tab(LESSON, again.stored).editor == MINE


def test_deleting_several_rows_keeps_them_but_ordinary_typing_keeps_nothing(drafted):
    drafted.insert("20 CLS\n30 CLS\n")
    drafted.edit(MINE + "20 CLS\n")
    assert kept(drafted) == []
    drafted.edit("x")
    assert kept(drafted) == [MINE + "20 CLS\n"]


def test_going_back_to_the_lesson_can_be_undone(three):
    three.edit(HELLO)
    three.send("run_changes")
    three.send("revert")
    three.wait(3)
    assert "THREE IN A ROW" in three.screen
    assert not drafts(three)
    three.send("undo")
    three.wait(1)
    assert drafts(three) == [three.editor] == [HELLO]
    assert "hello" in three.screen


def test_undo_after_setting_aside_and_typing_loses_neither(drafted):
    drafted.send("revert")
    drafted.edit(HELLO)
    drafted.send("undo")
    drafted.send("undo")
    assert (drafted.editor, kept(drafted)) == (MINE, [MINE, HELLO])


def test_undo_never_crosses_to_another_program(play):
    play.open(HELLO, name="a.bas")
    play.edit(MINE)
    play.send("revert")
    play.open("10 CLS\n", name="b.bas")
    play.send("undo")
    assert (play.editor, drafts(play)) == ("10 CLS\n", [])
    play.restore("of a.bas")
    assert (play.editor, play.text("program-name")) == (MINE, "a.bas")


def test_changes_to_a_file_can_be_had_after_a_reload_without_the_file(play):
    play.edit("10 REM my own\n")
    play.open(HELLO, name="a.bas")
    play.edit(MINE)
    again = play.reload()
    assert again.editor == "10 REM my own\n"
    again.restore("of a.bas")
    assert again.editor == MINE
    assert sorted(drafts(again)) == [MINE, "10 REM my own\n"]


def test_an_empty_page_points_to_what_was_worked_on_before(play):
    assert not play.visible("versions-note")
    play.open(HELLO, name="a.bas")
    play.edit(MINE)
    assert play.reload().visible("versions-note")


def test_a_shared_listing_does_not_cost_the_learner_their_draft(drafted):
    link = drafted.share().removeprefix(SITE)
    drafted.edit(HELLO)
    other = Tab(link, drafted.stored)
    assert (other.editor, drafts(other)) == (MINE, [HELLO])
    other.edit("10 REM the friend's, changed\n")
    other.send("revert")
    other.send("undo")
    assert Tab(LESSON, other.stored).editor == HELLO


def test_a_file_with_the_name_of_the_pages_own_program_is_another_document(play):
    play.edit(MINE)
    play.open(HELLO, name="program.bas")
    play.edit("10 REM file work\n")
    play.send("revert")
    play.restore("file work")
    assert sorted(drafts(play)) == [MINE, "10 REM file work\n"]
    assert not play.reload().visible("outdated")


def test_a_lesson_that_failed_to_load_does_not_move_its_draft(drafted):
    broken = Tab(LESSON, drafted.stored, our_site_with(b"\x13"))
    broken.restore("mine")
    assert broken.editor == drafted.reload().editor == MINE


def test_a_version_that_is_no_listing_at_all_can_be_brought_back(drafted):
    drafted.go(drafted.share())
    drafted.edit("\0")
    drafted.send("go_home")
    again = drafted.reload()
    again.restore("of a link")
    assert again.editor == "\0"


def test_a_file_brings_its_draft_after_a_reload_but_a_second_opening_is_of_the_file(play):
    play.host(type="load", text=HELLO)
    play.edit(MINE)
    again = play.reload()
    again.host(type="load", text=HELLO)
    assert (again.editor, "your own changes" in again.text("editor-note")) == (MINE, True)
    again.host(type="load", text=HELLO)
    again.wait(1)
    assert ("hello" in again.screen, kept(again)) == (True, [MINE])


def test_a_line_typed_on_the_spectrum_after_a_rewind_does_not_lose_the_one_before(play):
    play.send("run")
    for line in ("10p1\n", "20p2\n"):
        play.type(line)
        play.wait(3)
    play.send("rewind", value=-160)
    assert (play.text("listing"), play.visible("listing-note")) == ("10 PRINT 1", True)
    play.type("30p3\n")
    play.wait(3)
    assert (play.editor, kept(play)) == ("10 PRINT 1\n30 PRINT 3\n", ["10 PRINT 1\n20 PRINT 2\n"])


# The list


def test_a_version_has_its_time_its_cause_and_its_first_difference(drafted):
    drafted.edit(MINE + "20 REM <b>\n")
    drafted.paste("20 CLS")
    (row,) = drafted.versions().values()
    assert time.strftime("%b %Y, %H:%M:%S", time.localtime(NOON / 1000 + 1)) in row
    assert "before a paste" in row
    assert "It has 20 REM <b>" in row


@pytest.mark.parametrize(
    ("text", "now", "said"),
    [
        ("1\n2\n", "1\n3\n", "It has <code>2</code>"),
        ("1\n3\n", "1\n2\n3\n", "It lacks <code>2</code>"),
        ("1", "1\n2", "It lacks <code>2</code>"),
        ("1\n2", "1", "It has <code>2</code>"),
        ("1\n", "1", "It differs first in a blank row."),
        ("1", "1", "The same as now."),
    ],
)
def test_the_first_difference(text, now, said):
    assert first_difference(text, now) == said


def test_the_newest_are_always_kept_and_small_changes_do_not_crowd_out_the_rest(drafted):
    drafted.paste(HELLO)
    texts = [f"{HELLO}20 PRINT {n}" for n in range(60)]
    for text in texts:
        drafted.edit(text)
        drafted.send("undo")
    assert NEWEST_KEPT >= 20
    assert (len(kept(drafted)), kept(drafted)[0]) == (MOST_VERSIONS, MINE)
    assert kept(drafted)[-NEWEST_KEPT:] == texts[-NEWEST_KEPT:]


def test_the_same_text_is_kept_once(drafted):
    for _ in range(3):
        drafted.send("revert")
        drafted.send("undo")
    assert kept(drafted) == [MINE]


def test_it_says_when_there_is_no_storage_and_still_keeps_versions_while_it_is_open(drafted):
    assert not drafted.visible("unstored")
    tab = Tab(LESSON, stored=None)
    assert "no storage" in tab.text("unstored-cause")
    tab.edit(MINE)
    tab.send("revert")
    tab.restore("set aside")
    assert tab.editor == MINE


def test_a_draft_that_there_is_no_room_to_keep_stays_stored_until_there_is(drafted):
    drafted.paste(HELLO)
    drafted.stored.quota = sum(map(len, drafted.stored.values()))
    drafted.send("revert")
    assert "storage is full" in drafted.text("unstored-cause")
    assert (drafts(drafted), kept(drafted)) == ([HELLO], [MINE])
    oldest, row = [*drafted.versions().items()][-1]
    assert row.endswith("Delete")
    drafted.stored.quota += len(HELLO) - len(MINE)
    drafted.send("discard", version=oldest)
    assert (drafts(drafted), kept(drafted), drafted.visible("unstored")) == ([], [HELLO], False)
