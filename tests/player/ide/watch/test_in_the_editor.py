"""The running row, as the editor shows it."""

from support.tab import Tab, words
from support.watching import source, watching


def lit(tab):
    return [words(row).strip() for row in tab.layer if row.startswith("<div data-running")]


def test_the_row_is_lit_while_paused_and_keeps_up_with_edits():
    text = source("x: inc a/inc b/inc c/jr x")
    tab = watching(text, "3")
    tab.send("edit")
    assert lit(tab) == ["inc b"]
    tab.edit(f"; above\n{text}\n; below")
    tab.send("step")
    assert (lit(tab), tab.effects["scroll_to"][-2].id) == (["inc c"], "sheet")
    tab.edit(text.replace("jr x", "jp x"))
    tab.send("step")
    assert (lit(tab), tab.effects["scroll_to"][-2].id) == ([], "listing")
    tab.send("step")
    assert lit(tab) == ["x: inc a"]
    tab.send("toggle_watch")
    assert lit(tab) == []


def test_edit_opens_at_the_row_where_the_program_is_paused():
    tab = watching(source("x: inc a/inc b/inc c/jr x"), "4")
    tab.send("edit")
    tab.insert("; here")
    assert tab.editor.split("\n")[3].startswith("; here")


def test_a_line_of_basic_is_found_by_its_number():
    tab = watching("10 LET a=1\n20 GO TO 10", "20", "a.bas")
    tab.edit("5 REM\n10 LET a=2\n20 GO TO 10")
    assert lit(tab) == ["20 GO TO 10"]


def test_a_step_turns_to_the_file_that_holds_the_row():
    files = {"p/a.asm": b' org 32768\ns: call f\n jr s\n include "my lib.asm"\n'}
    files["p/my lib.asm"] = b"; a routine\nf: ret\n"
    tab, parts = Tab("play.html"), [[path, len(data)] for path, data in files.items()]
    tab.send("open_file", name="p", parts=parts, data=b"".join(files.values()))
    for event in "edit", "toggle_watch":
        tab.send(event)
    tab.send("breakpoints", value="s")
    tab.send("reset")
    seen = [lit(tab)]
    for _ in range(2):
        tab.send("step")
        seen.append(lit(tab))
    assert seen == [["s: call f"], ["f: ret"], ["jr s"]]
    tab.send("choose_file", file="my lib.asm")
    assert (tab.editor[:3], lit(tab)) == ("; a", [])
