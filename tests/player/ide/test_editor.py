import re

import pytest

from runhere.diagnostics import DiagnosticError
from runhere.languages.basic.listing.rom_check import checked_listing
from support.tab import Tab, words

TWO = "10 REM a\n20 REM b\n"


@pytest.fixture
def two(play):
    """The editor, open on two lines."""
    play.open(TWO)
    play.send("edit")
    return play


def kinds(tab):
    return [re.match('<div class="(.*?)"', row)[1] for row in tab.layer]


def reason(tab):
    """The row that the reason is under, and its words."""
    found = [(at, re.search('<p id="reason">(.*)</p>', row)) for at, row in enumerate(tab.layer)]
    return next(((at, words(match[1])) for at, match in found if match), None)


def layer_text(tab):
    return "\n".join(words(re.search("<code>(.*)</code>", row)[1]) for row in tab.layer)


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
    three.send("run_changes")
    with pytest.raises(DiagnosticError) as refusal:
        checked_listing(text, "three.bas")
    assert all(problem.message in three.text("report") for problem in refusal.value.diagnostics)
    assert (three.editor, three.caret) == (text, 7)
    three.send("go_to", row="2", column="8")
    assert three.caret == 17  # the emoji counts twice
    assert "X to move" in three.screen
    assert "still the program from before" in three.text("notice")


@pytest.mark.parametrize(
    "text", ["", "\0", "hello", "10 PRINT " + "1+" * 300_000, "\n" * 60_000], ids=len
)
def test_text_that_is_no_listing_gets_a_reason(three, text):
    three.edit(text)
    three.send("run_changes")
    assert "Row 1" in three.text("report")
    assert three.state == "running"


def test_a_broken_draft_is_shown_but_does_not_take_the_games_keys(three):
    three.edit("10 PRINT AT 1;2")
    again = three.reload()
    again.send("run")
    assert (again.state, again.visible("editing"), again.focus) == ("running", True, None)
    assert "has a mistake" in again.text("notice")


def test_a_broken_text_is_listed_as_it_is_once_the_editor_is_closed(three):
    three.edit("10 PRINT <b>")
    three.send("done")
    assert three.text("listing") == "10 PRINT <b>"


# The layer


def test_each_key_is_coloured_at_once_and_only_its_row_is_sent(two):
    two.select(len(TWO))
    two.insert('30 print "<b>";4')
    assert two.layer[2].endswith(
        '<code><span class="label">30 </span><span class="keyword">print </span>'
        '<span class="string">&quot;&lt;b&gt;&quot;</span>;'
        '<span class="number">4</span></code></div>'
    )
    assert two.shown["layer"]["rows"][:2] == [2, 0]
    assert layer_text(two) == two.editor


def test_a_refused_line_is_marked_after_a_pause_without_running_and_cleared_at_a_key(two):
    two.select(len(TWO))
    two.insert("30 LET a$=5")
    assert "refused" not in kinds(two)
    two.wait(1)
    assert kinds(two) == ["", "", "refused"]
    assert reason(two)[0] == 2
    assert reason(two)[1] in two.text("report")
    assert two.effects["scroll_to"][-1].id == "reason"
    assert two.workspace.emulator.runs == 1
    two.select(len(two.editor) - 1)
    two.insert("STR$ ")
    assert (kinds(two)[2], reason(two)) == ("added", None)
    two.wait(1)
    assert two.text("problems") == ""


def test_a_reason_never_hides_the_row_that_is_being_typed(two):
    two.edit("10 PRNT\n\n30 CLS\n40 CLS\n50 CLS\n60 CLS\n")
    two.wait(1)
    assert reason(two)[0] == 0
    two.select(8)
    assert reason(two) == (1, "Line 10: PRNT is not a Spectrum command: did you mean PRINT?")
    two.select(10)
    assert reason(two) is None
    assert "<i>PRNT is not" in two.layer[0]


def test_lines_that_differ_from_the_lesson_are_marked_but_not_for_their_spelling(play):
    play.open('10 PRINT "a"\n20 GO TO 10\n')
    play.edit('10 print "b"\n15 CLS\n# note\n20 goto 10')
    assert kinds(play) == ["replaced", "added", "", ""]


# Pasting


@pytest.mark.parametrize(
    ("pasted", "result", "news"),
    [
        (
            "15 CLS\r\n20 STOP\r\n",
            "10 REM a\n15 CLS\n20 STOP|\n",
            "replaced line 20; added line 15",
        ),
        ("20 goto 10", "10 REM a\n20 goto 10|\n", "replaced line 20"),
        ("5 CLS\n", "5 CLS|\n10 REM a\n20 REM b\n", "added line 5"),
        ("5 CLS\n20\n", "5 CLS\n10 REM a|\n", "deleted line 20; added line 5"),
        ("20\n", "10 REM20\n| a\n20 REM b\n", ""),
        ("10", "10 REM10| a\n20 REM b\n", ""),
        ("1 TO 5", "10 REM1 TO 5| a\n20 REM b\n", ""),
        ("PRINT\r\nCLS", "10 REMPRINT\nCLS| a\n20 REM b\n", ""),
    ],
)
def test_whole_pasted_lines_merge_and_the_caret_follows_what_was_pasted(two, pasted, result, news):
    two.select(6)
    two.paste(pasted)
    assert f"{two.editor[: two.caret]}|{two.editor[two.caret :]}" == result
    assert two.text("editor-news") == (news and f"The paste {news}.")
    assert two.download("listing")[1].decode() == two.editor


def test_a_paste_over_everything_keeps_what_was_there(two):
    two.edit("10 REM mine")
    two.select(0, len(two.editor))
    two.paste("5 CLS\n")
    assert two.editor == "5 CLS\n"
    assert "10 REM mine" in two.stored.values()


def test_a_paste_past_the_limit_is_refused(two):
    two.paste("x" * 500_000)
    assert two.editor == TWO
    assert "500,000" in two.text("editor-news")


def test_keys_that_overtake_a_paste_land_after_it(two):
    two.delayed = []
    two.paste("15 PRINT 1\n")
    two.insert("23")
    two.catch_up()
    two.insert("4")
    assert two.editor == two.workspace.document.text == "10 REM a\n15 PRINT 1234\n20 REM b\n"
    for _ in range(2):
        two.shortcut("Ctrl+Z")
    assert two.editor == "10 REM a\n15 PRINT 1\n20 REM b\n"


def test_a_deletion_that_overtakes_a_paste_is_not_done_to_the_pasted_text(two):
    two.delayed = []
    two.paste("5 REM precious\n")
    two.edit("10 REM a\n20\n")
    two.catch_up()
    assert two.editor == "10 REM a\n20\n"
    assert "5 REM precious\n" + TWO in two.stored.values()


def test_keys_that_overtake_another_document_do_not_reach_its_draft(two):
    two.delayed = []
    two.open("10 CLS\n", name="other.bas", seconds=0)
    two.insert("#")
    two.catch_up()
    assert (two.editor, two.visible("revert")) == ("10 CLS\n", False)
    assert "#" + TWO in two.stored.values()


# Undo


def test_undo_and_redo_cross_typing_a_merge_a_renumber_and_a_restored_version(two):
    texts = [two.editor]
    two.select(8)
    for step in (
        lambda: two.insert("bc"),
        lambda: two.paste("15 GO TO 15\n"),
        lambda: two.send("renumber"),
        lambda: two.restore("before a paste"),
        lambda: two.insert("d"),
    ):
        step()
        texts.append(two.editor)
    assert texts[3:5] == ["10 REM abc\n20 GO TO 20\n30 REM b\n", texts[1]]
    for keys, expected in (("Ctrl+Z", texts[-2::-1]), ("Ctrl+Y", texts[1:])):
        for text in expected:
            two.shortcut(keys)
            assert two.editor == layer_text(two) == text


def test_a_pause_a_new_row_or_another_place_begins_a_new_step_to_undo(two):
    two.select(len(TWO))
    two.insert("30 C")
    two.wait(2)
    two.insert("LS\n40")
    two.select(0)
    two.insert("5")
    for left in ("30 CLS\n40", "30 CLS", "30 C", ""):
        two.shortcut("Ctrl+Z")
        assert (two.editor, two.caret) == (TWO + left, 0 if "40" in left else len(TWO + left))


def test_dragging_a_row_is_one_step_to_undo(two):
    for after, how in (("20 REM b\n", "deleteByDrag"), ("20 REM b\n10 REM a\n", "insertFromDrop")):
        before, two.editor = two.editor, after
        two.send("typed", before=before, after=after, owner=two.owner, how=how)
    two.shortcut("Ctrl+Z")
    assert two.editor == TWO


# Renumbering and keywords


def test_a_breakpoint_follows_its_line_through_a_renumber(two):
    two.edit("1 CLS\n20 CLS\n21 STOP")
    two.send("toggle_watch")
    two.send("breakpoints", value="21")
    two.send("renumber")
    two.wait(1)
    assert (two.shown["breakpoints"]["value"], two.machine.statement) == ("30", (30, 1))
    assert two.state == "paused"


def test_renumber_names_what_it_cannot_follow(two):
    two.edit("1 GO SUB 3\n2 GO TO n*10\n3 RETURN")
    two.send("renumber")
    assert two.editor == "10 GO SUB 30\n20 GO TO n*10\n30 RETURN"
    assert "GO TO n*10 in line 20" in two.text("editor-news")


def test_what_cannot_be_renumbered_is_left_with_the_reason(two):
    two.edit("1 CLS\nPRINT")
    two.send("renumber")
    assert two.editor == "1 CLS\nPRINT"
    assert two.text("editor-news").startswith("Row 2 cannot be renumbered: ")


def test_the_only_keyword_that_fits_is_completed_with_what_it_takes(two):
    two.select(len(TWO))
    two.insert("30 bee")
    two.shortcut("Ctrl+Space")
    assert (two.editor, two.caret) == (TWO + "30 BEEP ", len(TWO) + 8)
    assert "pitch" in two.text("editor-news")


def test_a_list_of_keywords_narrows_is_chosen_from_by_keys_and_gives_the_keys_back(two):
    def offered():
        return re.findall('data-word="(.*?)"', two.shown["suggestions"]["innerHTML"])

    two.select(len(TWO))
    two.insert("30 p")
    two.send("suggest")
    assert {"PRINT", "PAUSE", "POKE"} <= set(offered())
    two.insert("a")
    assert sorted(offered()) == ["PAPER", "PAUSE"]
    second = offered()[1]
    two.shortcut("ArrowDown")
    two.shortcut("Enter")
    assert (two.editor, offered()) == (f"{TWO}30 {second} ", [])
    assert "Enter" not in two.shown["editor"]["@data-shortcuts"]
    two.send("suggest")
    two.select(0)
    assert offered() == []


def test_the_editors_text_outlives_a_restart_of_python(three):
    three.edit("10 CLS")
    tab = Tab("three/index.html", editor_text="10 STOP", editor_owner=three.owner)
    assert (tab.editor, tab.workspace.document.text, len(tab.stored)) == ("10 STOP", "10 STOP", 1)


def test_after_a_restart_another_documents_text_is_kept_but_is_not_the_draft(two):
    tab = Tab("play.html", editor_text="10 STOP", editor_owner=two.owner)
    assert tab.editor == ""
    tab.restore("of test.bas")
    assert tab.editor == "10 STOP"
