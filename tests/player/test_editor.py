import pytest

from runhere import formats
from runhere.basic.problems import ListingError
from runhere.formats import Tape, tap
from runhere.formats.tape import saved_block
from runhere.machine.files.listings import checked_listing
from support.listings import tape_of_listing
from support.tab import SITE, Tab, our_site

HELLO = '10 PRINT "hello"\n'


def without(text, number):
    return "".join(row for row in text.splitlines(True) if not row.startswith(f"{number} "))


def test_an_edit_runs_and_its_lines_are_marked(three):
    three.send("edit")
    three.edit(three.editor.replace("THREE IN A ROW", "MY OWN GAME"))
    three.send("run_changes")
    three.wait(3)
    assert "MY OWN GAME" in three.screen
    assert three.shown["listing"]["innerHTML"].count('class="replaced"') == 1


def test_a_refused_line_has_the_command_lines_words_and_the_old_program_runs_on(three):
    text = '10 REM 😀\n20 LET name$="x"\n'
    three.edit(text)
    reply = three.send("run_changes")
    with pytest.raises(ListingError) as refusal:
        checked_listing(text, "three.bas")
    assert all(problem.message in three.text("report") for problem in refusal.value.problems)
    assert 'data-value="17"' in three.shown["report"]["innerHTML"]  # the emoji counts twice
    assert not [update for update in reply.updates if update[:2] == ("editor", "value")]
    assert "X to move" in three.screen
    assert "still the program from before" in three.text("notice")


@pytest.mark.parametrize("text", ["", "\0", "hello", "10 PRINT " + "1+" * 300_000])
def test_text_that_is_no_listing_gets_a_reason(three, text):
    three.edit(text)
    three.send("run_changes")
    assert "Row 1" in three.text("report")
    assert three.state == "running"


@pytest.mark.parametrize(
    ("pasted", "merged"),
    [
        ("15 CLS\n20 STOP\n", "10 REM a\n15 CLS\n20 STOP\n"),
        ("20 goto 10", "10 REM a\n20 goto 10\n"),
        ("10\n", "20 REM b\n"),
        ("10", None),
        ("1 TO 5", None),
        ("PRINT\nCLS", None),
    ],
)
def test_whole_pasted_lines_merge_and_other_text_does_not(three, pasted, merged):
    three.edit("10 REM a\n20 REM b\n")
    three.shown["editor"]["value"] = None
    three.send("editor_paste", text=pasted, before="10 REM", after=" a\n20 REM b\n")
    three.send("editor", value=f"10 REM{pasted} a\n20 REM b\n", how="insertFromPaste")
    assert three.editor == merged
    three.send("keep_listing")
    kept = three.effects["download"][-1][1].decode()
    assert kept == (merged or f"10 REM{pasted} a\n20 REM b\n")


def test_tries_mark_the_edited_program(three):
    three.send("edit")
    three.edit(without(three.editor, 1170))
    three.send("run_changes")
    three.wait(1)
    marks = [three.shown[f"try-{number}"]["@data-mark"] for number in range(5)]
    assert marks == ["fail", "pass", "pass", "pass", "pass"]
    assert "X WINS" in three.text("try-0")
    assert three.text("marks") == "4 of 5 tries pass."


def test_a_draft_survives_a_reload_and_is_what_runs(three):
    three.edit(HELLO)
    again = Tab("three/index.html", three.stored)
    assert again.editor == HELLO
    assert "your draft" in again.text("editor-note")
    again.send("run")
    again.wait(1)
    assert "hello" in again.screen


def test_a_draft_is_only_its_own_lessons_and_not_a_plain_embeds(three):
    three.edit(HELLO)
    assert Tab("three-board/index.html", three.stored).shown["revert"]["hidden"]
    embed = Tab("three/embed.html", three.stored)
    embed.send("run")
    embed.wait(3)
    assert "THREE IN A ROW" in embed.screen


def test_a_draft_is_kept_apart_from_a_lesson_that_has_changed(three):
    three.edit(HELLO)
    files = our_site() | {"three/three.tap": tape_of_listing("10 CLS", "three.bas")}
    later = Tab("three/index.html", three.stored, files)
    later.edit("10 BEEP 1,1\n")
    assert len(later.stored) == 2
    assert not later.shown["outdated"]["hidden"]
    later.send("earlier")
    assert later.editor == HELLO
    later.send("undo")
    assert later.editor == "10 BEEP 1,1\n"


@pytest.mark.parametrize("value", ["", "{", "[]", '{"version": 2, "text": "x"}', "[" * 100_000])
def test_a_draft_that_cannot_be_read_is_left_alone(three, value):
    three.edit(HELLO)
    stored = dict.fromkeys(three.stored, value)
    again = Tab("three/index.html", stored)
    assert again.shown["revert"]["hidden"]
    assert again.stored == stored


def test_it_says_when_drafts_cannot_be_kept(three):
    assert three.shown["unstored"]["hidden"]
    three.send("unstored")
    assert not three.shown["unstored"]["hidden"]
    assert not Tab("three/index.html", stored=None).shown["unstored"]["hidden"]


def test_going_back_to_the_lesson_can_be_undone(three):
    three.edit(HELLO)
    three.send("revert")
    three.wait(3)
    assert "THREE IN A ROW" in three.screen
    assert not three.stored
    three.send("undo")
    three.wait(1)
    assert (three.editor, len(three.stored)) == (HELLO, 1)
    assert "hello" in three.screen


def test_the_editors_text_outlives_a_restart_of_python():
    tab = Tab("three/index.html", unsaved=HELLO)
    assert (tab.editor, tab.text("editor-note"), len(tab.stored)) == (HELLO, "", 1)


@pytest.mark.parametrize("page", ["three/index.html", "three/embed.html", "play.html"])
def test_a_shared_listing_runs_in_any_kind_of_page(three, page):
    three.edit(HELLO)
    three.send("share")
    address, _, fragment = three.shown["share-link"]["value"].partition("#")
    assert address == SITE + "three/index.html"
    other = Tab(f"{page}#{fragment}")
    other.send("run")
    other.wait(1)
    assert "hello" in other.screen


def test_a_shared_listing_does_not_cost_the_learner_their_draft(three):
    three.edit(HELLO)
    three.send("share")
    link = three.shown["share-link"]["value"].removeprefix(SITE)
    three.edit("10 REM mine\n")
    other = Tab(link, three.stored)
    assert (other.editor, other.stored) == (HELLO, three.stored)
    other.edit("10 REM the friend's, changed\n")
    assert Tab(link, other.stored).editor == "10 REM the friend's, changed\n"
    other.send("revert")
    three.send("address", address=SITE + link)
    three.wait(1)
    assert "hello" in three.screen
    for tab in (other, three):
        assert Tab("three/index.html", tab.stored).editor == "10 REM mine\n"


def test_a_listing_from_the_host_does_not_cost_the_learner_their_draft(three):
    three.edit("10 REM mine\n")
    three.send("message", message={"type": "load", "text": HELLO})
    three.wait(1)
    assert "hello" in three.screen
    assert Tab("three/index.html", three.stored).editor == "10 REM mine\n"


def test_undo_loses_nothing_that_was_typed_since(three):
    three.edit(HELLO)
    three.send("editor_paste", text="20 CLS\n", before=HELLO, after="")
    three.edit("10 REM later\n")
    three.send("undo")
    three.send("undo")
    assert three.editor == "10 REM later\n"


def test_a_broken_draft_is_shown_but_does_not_take_the_games_keys(three):
    three.edit("10 PRINT AT 1;2")
    again = Tab("three/index.html", three.stored)
    again.send("run")
    assert (again.state, again.shown["editing"]["hidden"]) == ("running", False)
    assert "select" not in again.shown["editor"]


def test_downloading_an_edit_does_not_change_what_runs(three):
    three.edit(HELLO)
    three.send("keep_program")
    assert three.effects["download"][-1] == ("three.tap", tape_of_listing(HELLO, "three.bas"))
    three.send("reset")
    three.wait(3)
    assert "THREE IN A ROW" in three.screen
    assert "hello" not in three.text("listing")


def test_lines_typed_on_the_spectrum_reach_the_listing_and_the_editor(play):
    play.open("10 PRINT 1")
    play.type("10p2\n")
    play.wait(3)
    play.send("edit")
    assert (play.text("listing"), play.editor) == ("10 PRINT 2", "10 PRINT 2\n")
    play.send("revert")
    assert (play.text("listing"), play.editor) == ("10 PRINT 1", "10 PRINT 1\n")


def test_calling_a_function_is_no_change_to_the_program(play):
    play.open("10 DEF FN f(x)=x*x: PRINT FN f(3)", seconds=2)
    assert play.shown["revert"]["hidden"]


def test_a_cut_off_link_says_so():
    assert "cut off" in Tab("three/index.html#listing=1.eNozNFAI").text("notice")


def test_a_tapes_own_basic_is_edited_and_its_other_parts_are_kept(play):
    header = saved_block(0, b"\x03data      \x01\x00\x00\x80\x00\x80")
    code = tap.write(Tape((header, saved_block(255, b"*"))))
    loader = tape_of_listing('10 LOAD ""CODE', "loader.bas")
    play.send("file", name="two.tap", data=loader + code)
    play.send("edit")
    play.edit(play.editor + "20 PRINT PEEK 32768\n")
    play.send("run_changes")
    play.wait(1)
    assert "42" in play.screen
    play.send("keep_program")
    name, data = play.effects["download"][-1]
    assert (name, len(formats.read(data, name).blocks)) == ("two.tap", 4)
