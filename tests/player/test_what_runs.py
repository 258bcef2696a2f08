"""What the page shows is what runs, or else it says so."""

import pytest

from runhere import formats
from runhere.formats import Tape, tap
from runhere.formats.tape import saved_block
from runhere.player.document.links import listing_in
from support.listings import tape_of_listing
from support.tab import SITE, Tab

LESSON = "three/index.html"
HELLO, MINE = '10 PRINT "hello"\n', '10 PRINT "mine"\n'
CODE = tap.write(
    Tape((saved_block(0, b"\x03data      \x01\x00\x00\x80\x00\x80"), saved_block(255, b"*")))
)
LOADER_AND_CODE = tape_of_listing('10 LOAD ""CODE', "loader.bas") + CODE


def without(text, number):
    return "".join(row for row in text.splitlines(True) if not row.startswith(f"{number} "))


def link_to(text):
    tab = Tab(LESSON)
    tab.edit(text)
    return tab.share()


# Edits that have not been run


def test_an_edit_puts_the_run_out_of_date_until_it_is_undone(three):
    three.send("edit")
    assert three.text("notice") == ""
    three.insert("#")
    assert "Out of date" in three.text("notice")
    three.shortcut("Ctrl+Z")
    assert three.text("notice") == ""


@pytest.mark.parametrize(
    "start",
    [
        lambda tab: tab.send("reset"),
        lambda tab: tab.send("play_try", number=0),
        lambda tab: tab.host(type="reset"),
    ],
    ids=["Reset", "a try", "the host"],
)
def test_the_listing_and_every_start_use_the_new_text(three, start):
    three.edit(HELLO)
    three.send("done")
    assert (three.text("listing"), three.visible("run-changes")) == (HELLO.strip(), True)
    start(three)
    three.wait(1)
    assert "hello" in three.screen
    assert (three.text("notice"), three.visible("run-changes")) == ("", False)


def test_with_a_mistake_reset_starts_the_last_good_text_and_a_try_starts_nothing(three):
    three.edit(HELLO)
    three.send("run_changes")
    three.edit("10 PRNT")
    three.send("play_try", number=0)
    assert three.workspace.emulator.runs == 2
    three.send("reset")
    three.wait(1)
    assert (three.workspace.emulator.runs, "hello" in three.screen) == (3, True)
    assert "has a mistake" in three.text("notice")


def test_watch_shows_the_running_program_and_says_that_it_is_not_the_editors(three):
    three.edit(HELLO)
    three.send("toggle_watch")
    assert "hello" not in three.text("listing")
    assert "without your latest changes" in three.text("listing-note-text")


def test_a_report_from_before_an_edit_says_so(play):
    play.open("10 READ a")
    play.edit("10 CLS")
    assert play.text("report").startswith("From the run before")
    assert not play.marked("faulty")


def test_tries_mark_the_edited_program_and_their_marks_go_when_it_changes(three):
    def marks():
        return [three.shown[f"try-{number}"]["@data-mark"] for number in range(5)]

    three.send("edit")
    three.edit(without(three.editor, 1170))
    three.send("run_changes")
    three.wait(1)
    assert marks() == ["fail", "pass", "pass", "pass", "pass"]
    assert "X WINS" in three.text("try-0")
    assert three.text("marks") == "4 of 5 tries pass."
    three.insert("#")
    assert marks() == [None] * 5
    assert "out of date" in three.text("marks")
    three.send("revert")
    assert three.text("marks") == ""


def test_downloading_an_edit_does_not_change_what_runs(three):
    three.edit(HELLO)
    assert three.download("tape") == ("three.tap", tape_of_listing(HELLO, "three.bas"))
    three.wait(1)
    assert "THREE IN A ROW" in three.screen


def test_no_tape_is_made_of_a_mistake_and_the_reason_goes_with_it(three):
    three.edit("10 PRNT")
    three.send("download_tape")
    assert "in line 10, PRNT" in three.text("download-note")
    three.edit(HELLO)
    assert (three.text("download-note"), three.effects["download"]) == ("", [])


# Files


def test_a_tape_opened_over_a_draft_is_the_one_program_with_a_way_back(three):
    three.edit(MINE)
    three.open(tape_of_listing(HELLO, "a.bas"), name="a.tap")
    assert (three.editor, three.text("listing")) == (HELLO, HELLO.strip())
    assert (three.text("program-name"), three.marked("foreign")) == ("a.tap", {"player", "ide"})
    assert three.text("go-home") == "Back to your draft"
    three.send("go_home")
    three.wait(1)
    assert (three.editor, "mine" in three.screen, three.marked("foreign")) == (MINE, True, set())


def test_a_state_of_the_lesson_keeps_its_buttons_and_opens_as_it_was_saved(three):
    three.type("5")
    three.wait(2)
    name, state = three.download("state")
    three.edit(MINE)
    for _ in range(2):
        three.open(state, name=name)
        assert "THREE IN A ROW" in three.editor
        assert "O to move" in three.screen
        assert (three.marked("foreign"), three.text("notice")) == (set(), "")
        three.edit(HELLO)
    assert {MINE, HELLO} <= set(three.stored.values())


@pytest.mark.parametrize("page", ["play.html", LESSON])
def test_a_tapes_own_basic_is_edited_and_its_other_parts_are_kept(page):
    tab = Tab(page)
    tab.open(LOADER_AND_CODE, name="two.tap")
    tab.send("edit")
    tab.edit(tab.editor + "20 PRINT PEEK 32768\n")
    tab.send("run_changes")
    tab.wait(1)
    assert "42" in tab.screen
    name, data = tab.download("tape")
    assert (name, len(formats.read(data, name).blocks)) == ("two.tap", 4)
    assert tab.share().startswith(SITE + "play.html#")
    assert "listing only" in tab.text("share-note")


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.tap", b"\x13\0\0"), ("odd.tap", b"\3\0\xff\1\xfe"), ("a.txt", b"Dear Sir"), ("a", b"")],
)
@pytest.mark.parametrize("page", ["play.html", LESSON])
def test_a_refused_file_is_dismissed_and_changes_nothing(page, name, content):
    tab = Tab(page)
    tab.edit(MINE)
    tab.send("run_changes")
    tab.wait(1)
    before = dict(tab.stored), tab.machine.save().core
    tab.open(content, name=name, seconds=0)
    assert (tab.state, tab.marked("refused"), tab.focus) == ("error", {"player"}, "dismiss")
    assert name in tab.text("fault")
    tab.send("dismiss")
    assert (tab.state, tab.editor, tab.text("fault")) == ("running", MINE, "")
    assert (tab.stored, tab.machine.save().core) == before


def test_a_refusal_before_any_run_is_dismissed_to_the_button(play):
    play.open(b"")
    play.send("dismiss")
    assert (play.state, play.focus) == ("ready", "run")


def test_a_listing_with_mistakes_can_be_opened_to_be_mended(play):
    play.open("10 PRNT 1")
    assert play.visible("mend")
    play.send("open_refused")
    assert (play.editor, play.visible("editing"), play.state) == ("10 PRNT 1", True, "running")
    assert "PRNT is not" in play.text("report")
    assert play.text("notice") == "The listing has a mistake, so it is not running."


# The Spectrum's own editor


def test_a_program_typed_on_the_spectrum_and_its_saved_tape_outlive_reset_and_reload(play):
    play.send("run")
    play.type('10p6*7\n20p1\ns"a"\n')
    play.wait(6)
    play.type("x")
    play.wait(3)
    play.open(b"\x13", name="wrong.tap")
    play.host(type="reset")
    play.wait(1)
    assert play.screen.startswith("42 ")
    assert formats.read(play.download("saved")[1], "a.tap").blocks[0].header.name[:2] == b"a "
    assert (play.reload().editor, len(play.stored)) == ("10 PRINT 6*7\n20 PRINT 1\n", 1)


def test_lines_typed_on_the_spectrum_reach_the_listing_and_the_editor(play):
    play.open("10 PRINT 1\n")
    play.type("10p2\n")
    play.wait(3)
    play.send("edit")
    assert (play.text("listing"), play.editor) == ("10 PRINT 2", "10 PRINT 2\n")
    assert play.text("notice") == ""
    play.send("revert")
    assert (play.text("listing"), play.editor) == ("10 PRINT 1", "10 PRINT 1\n")


def test_where_the_editor_and_the_spectrum_both_changed_both_are_kept(play):
    play.open("10 PRINT 1\n")
    play.edit(MINE)
    play.type("10p2\n")
    play.wait(3)
    assert play.editor == MINE
    assert "10 PRINT 2\n" in play.stored.values()
    assert "kept in Earlier versions" in play.text("listing-note-text")


def test_a_program_that_loads_another_is_shown_as_that_and_makes_no_draft(play):
    play.open(tape_of_listing('10 LOAD ""', "a.bas") + tape_of_listing(HELLO, "b.bas"), 2, "a.tap")
    assert (play.text("listing"), play.stored) == (HELLO.strip(), {})
    assert "other lines" in play.text("listing-note-text")
    play.send("take_program")
    assert (play.editor, play.visible("listing-note")) == (HELLO, False)


def test_calling_a_function_is_no_change_to_the_program(play):
    play.open("10 DEF FN f(x)=x*x: PRINT FN f(3)", seconds=2)
    assert (play.visible("revert"), play.visible("listing-note")) == (False, False)


def test_a_spelled_keyword_is_noticed_when_its_last_key_comes_and_goes_in_one_tick(play):
    play.send("run")
    play.type("prin")
    play.wait(2)
    play.type("t")
    play.now += 1000
    play.send("tick")
    assert play.machine.keyboard.idle
    assert "PRINT is not spelled out" in play.text("notice")


def test_spelling_out_a_keyword_is_explained_once(play):
    play.send("run")
    play.type("print")
    play.wait(2)
    assert "PRINT is not spelled out" in play.text("notice")
    assert "press Edit" in play.text("notice")
    play.send("reset")
    play.type("print")
    play.wait(2)
    assert play.text("notice") == ""


@pytest.mark.parametrize("page", ["play.html", LESSON, "three/embed.html"])
@pytest.mark.parametrize("pasted", [HELLO, '10 cls\r\n20 print "hello"'])
def test_a_listing_that_is_pasted_on_the_screen_is_a_program(page, pasted):
    tab = Tab(page)
    tab.send("run")
    tab.send("paste_on_screen", text=pasted)
    tab.wait(1)
    assert "hello" in tab.screen
    assert "0 OK" in tab.screen
    assert ("whole listing" in tab.text("editor-note")) == ("embed" not in page)


def test_one_later_line_that_is_pasted_on_the_screen_joins_the_program(three):
    three.send("paste_on_screen", text='630 PRINT AT 0,8;"MY GAME"')
    three.wait(3)
    assert ("MY GAME" in three.screen, "X to move" in three.screen) == (True, True)
    assert "has joined" in three.text("editor-note")


@pytest.mark.parametrize("answer", ["5 cats", "3 prints", "10 TO 20", "7"])
def test_an_answer_that_is_pasted_on_the_screen_is_typed(play, answer):
    play.open('10 INPUT LINE a$: PRINT "<";a$;">"')
    play.send("paste_on_screen", text=answer + "\n")
    play.wait(3)
    assert f"<{answer}>" in play.screen


# Links and the host


@pytest.mark.parametrize("page", [LESSON, "three/embed.html", "play.html"])
def test_a_shared_listing_runs_in_any_kind_of_page(page):
    address, _, fragment = link_to(HELLO).partition("#")
    assert address == SITE + LESSON
    other = Tab(f"{page}#{fragment}")
    other.send("run")
    other.wait(1)
    assert "hello" in other.screen


def test_the_link_follows_the_text(three):
    three.share()
    three.edit(HELLO)
    assert listing_in(three.shown["share-link"]["value"].partition("#")[2]) == HELLO
    assert three.focus == "editor"


def test_a_link_that_is_opened_again_says_whose_changes_it_shows():
    tab = Tab(link_to(HELLO).removeprefix(SITE))
    assert tab.text("editor-note") == "This listing came from a link."
    tab.edit(MINE)
    again = tab.reload()
    assert "with your own changes from before" in again.text("editor-note")
    assert again.text("revert") == "Back to the link's program"
    again.send("revert")
    assert again.editor == HELLO


@pytest.mark.parametrize(
    "back", [lambda tab: tab.go(SITE + LESSON), lambda tab: tab.send("go_home")]
)
def test_going_back_from_a_link_goes_back_to_the_lessons_draft(three, back):
    three.edit(MINE)
    three.go(link_to(HELLO))
    three.wait(1)
    assert "hello" in three.screen
    back(three)
    three.wait(1)
    assert (three.editor, "mine" in three.screen, three.address) == (MINE, True, SITE + LESSON)
    three.edit(MINE + "#")
    assert three.reload().editor == MINE + "#"


def test_a_cut_off_link_says_so_until_the_address_changes():
    tab = Tab(LESSON + "#listing=1.eNozNFAI")
    assert "cut off" in tab.text("notice")
    tab.go(SITE + LESSON)
    assert tab.text("notice") == ""


@pytest.mark.parametrize("page", ["three/embed.html", "three/embed.html?listing"])
def test_the_hosts_program_has_its_own_name_and_none_of_the_lessons_things(page):
    tab = Tab(page)
    tab.host(type="load", text='10 DIM b(9): PRINT "hello": PAUSE 0', name="greet.bas")
    tab.wait(2)
    assert (tab.text("program-name"), "hello" in tab.screen) == ("greet.bas", True)
    assert "player" in tab.marked("foreign")
    assert (tab.visible("hint-button"), tab.text("marks"), tab.text("board")) == (False, "", "")


def test_a_note_on_loading_goes_with_its_run(play):
    play.open(CODE, name="code.tap")
    assert "no BASIC program" in play.text("notice")
    play.edit(HELLO)
    play.send("run_changes")
    assert play.text("notice") == ""
