"""Programs of several files: tabs, drafts, links and downloads; and starting a new program."""

import json
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest

from runhere.course.pages import site_files
from runhere.languages.bundles import bundled, opened, with_file
from support.listings import tape_of_listing
from support.tab import SITE, Tab

MAIN = ' org 32768\n include "../lib/x.asm"\n ld (40000),a\n ret\nt: incbin "t.bin"\n'
LIBRARY = " ld a,(t)\n"
PROJECT = {
    "p/src/game.asm": MAIN.encode(),
    "p/lib/x.asm": LIBRARY.encode(),
    "p/src/t.bin": b"\7\xff",
}
LIB = "../lib/x.asm"


def zipped(files):
    with ZipFile(data := BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def result(tab):
    tab.send("run_changes")
    tab.wait(1)
    return tab.machine.memory[40000]


def choose(tab, files):
    parts = [[path, len(data)] for path, data in files.items()]
    tab.send("open_file", name="p", parts=parts, data=b"".join(files.values()))
    tab.wait(1)


@pytest.fixture
def lesson(book):
    files = {"s/a.asm": MAIN, "lib/x.asm": LIBRARY, "s/t.bin": b"\7\xff"}
    return Tab("s/a/index.html", (), dict(site_files(book(files), "hash")))


def edit_library(tab, text):
    tab.send("edit")
    tab.send("choose_file", file=LIB)
    tab.edit(text)


def test_an_included_file_is_edited_in_its_tab_and_kept_in_the_draft(lesson):
    edit_library(lesson, LIBRARY + " inc a\n")
    assert (lesson.text("files"), result(lesson)) == (f"a.asm{LIB}", 8)
    [draft] = (json.loads(it) for key, it in lesson.stored.items() if ":draft:" in key)
    assert draft["version"] == "asm2"
    again = lesson.reload()
    again.send("edit")
    assert (again.editor, result(again)) == (MAIN, 8)
    again.edit(MAIN.replace(" ld (4", " inc a\n ld (4"))
    assert result(again) == 9


def test_a_file_that_is_put_back_leaves_no_draft_and_undo_covers_every_file(lesson):
    edit_library(lesson, " xor a\n")
    lesson.send("undo")
    assert (lesson.editor, lesson.workspace.document.changed) == (LIBRARY, False)
    lesson.edit(" xor a\n")
    lesson.edit(LIBRARY)
    assert not [key for key in lesson.stored if ":draft:" in key]


def test_a_mistake_leads_to_its_own_file(lesson):
    edit_library(lesson, " nop\n ld a,300\n")
    lesson.send("choose_file", file="")
    lesson.send("run_changes")
    assert (lesson.editor, lesson.caret) == (" nop\n ld a,300\n", 11)
    assert lesson.text("problems").startswith(f"{LIB}, row 2, column 7")
    assert ["refused" in row for row in lesson.layer] == [False, True, False]


def test_keys_that_cross_a_change_of_tab_go_to_their_own_file(lesson):
    lesson.send("edit")
    lesson.delayed = []
    lesson.send("choose_file", file=LIB)
    lesson.edit(MAIN + "; late")
    lesson.catch_up()
    assert lesson.workspace.document.revision.texts == {"": MAIN + "; late", LIB: LIBRARY}


def test_a_link_and_a_download_run_anywhere(lesson, runhere):
    edit_library(lesson, LIBRARY + " inc a\n")
    link = lesson.share()
    assert "#listing=asm2." in link
    assert result(Tab("play.html#" + link.partition("#")[2])) == 8
    assert result(Tab(link.removeprefix(SITE), (), lesson.files)) == 8
    assert runhere("run", link).status == 0
    name, data = lesson.download("listing")
    assert ZipFile(BytesIO(data)).namelist() == ["a/src/a.asm", "a/lib/x.asm", "a/src/t.bin"]
    play = Tab("play.html")
    play.open(data, name=name)
    assert play.machine.memory[40000] == 8
    Path(name).write_bytes(data)
    assert runhere("run", name).status == 0


def test_a_download_opens_again_though_a_file_is_no_longer_included(lesson, play):
    edit_library(lesson, LIBRARY + " inc a\n")
    lesson.send("choose_file", file="")
    lesson.edit(" org 32768\n ld a,9\n ld (40000),a\n ret\n")
    name, data = lesson.download("listing")
    play.open(data, name=name)
    assert play.machine.memory[40000] == 9


@pytest.mark.parametrize(("included", "value"), [("lib.z80", 5), ("lib.asm", 6)])
def test_a_zip_is_source_unless_it_has_a_tape_that_is_not_included(play, included, value):
    files = {
        "a.asm": f' org 32768\n include "{included}"',
        included: " ld a,5\n ld (40000),a\n ret",
    }
    if value == 6:
        files["a.tap"] = tape_of_listing("10 POKE 40000,6", "a")
    play.open(zipped(files), name="a.zip")
    assert play.machine.memory[40000] == value


@pytest.mark.parametrize("where", ["paste_on_screen", "paste_on_listing"])
def test_a_pasted_main_file_keeps_the_other_files(lesson, where):
    edit_library(lesson, LIBRARY + " inc a\n")
    lesson.send(where, text=MAIN.replace(" ld (4", " inc a\n ld (4"))
    assert result(lesson) == 9


def test_a_file_that_is_named_in_another_case_is_still_one_file(play):
    choose(play, PROJECT)
    for value, path in enumerate(["../lib/X.asm", LIB], 1):
        play.send("choose_file", file="")
        play.edit(MAIN.replace(LIB, path))
        play.send("choose_file", file=path)
        play.edit(f" ld a,{value}\n")
        assert (result(play), play.text("files")) == (value, f"game.asm{path}")


@pytest.mark.parametrize("how", ["zip", "folder", "files"])
def test_play_opens_a_zip_a_folder_or_several_files(play, how):
    others = {"p/README.md": b"Hello", "p/lib/unused.asm": b" nop"}
    if how == "zip":
        play.open(zipped(PROJECT | others | {"__MACOSX/p/._x.asm": b"\0"}), name="p.zip")
    else:
        choose(
            play, {k if how == "folder" else Path(k).name: v for k, v in (PROJECT | others).items()}
        )
    assert (play.machine.memory[40000], play.text("program-name")) == (7, "game.asm")
    edit_library(play, " ld a,3\n")
    again = play.reload()
    again.restore("game.asm")
    assert result(again) == 3


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (
            {"a.asm": b" ret", "b.asm": b" ret"},
            "several programs (a.asm, b.asm): call one main.asm",
        ),
        ({"a.bas": b"", "b.tap": b""}, "there are 2 programs here (a.bas, b.tap)"),
        ({"a.txt": b"", "b.png": b""}, "there are no programs here"),
        ({f"{at}.asm": b"" for at in range(1001)}, "the limit is 1,000 files"),
        ({"a.asm": MAIN.encode(), "b.txt": b""}, 'there is no file "../lib/x.asm"'),
    ],
)
def test_files_that_make_no_one_program_are_refused(play, files, cause):
    choose(play, files)
    assert cause in play.text("fault")


@pytest.mark.parametrize("text", ["", "\n", "a", "a\n\n", "; file x"])
def test_a_bundle_gives_back_each_file_exactly(text):
    whole = bundled({"": text, "A b.asm": text, "c": b"\0\xff", "d": text})
    main, find = opened(whole, lambda _: None)
    assert [main.encode(), find("a B.asm"), find("d"), find("c")] == [text.encode()] * 3 + [
        b"\0\xff"
    ]
    assert with_file(with_file(whole, "e", text), "e", None) == whole


def test_a_new_program_is_new_each_time_and_in_either_language(play):
    play.send("start_new", extension=".asm")
    fresh = play.editor
    play.edit(" org 32768\n ld a,5\n ld (40000),a\n ret")
    assert (result(play), play.text("editor-note")) == (5, "")
    play = play.reload()
    assert result(play) == 5
    play.send("start_new", extension=".asm")
    assert (play.editor, "org 32768" in fresh) == (fresh, True)
    assert play.text("editor-note") == "Your changes were set aside, in Earlier versions."
    play.send("start_new", extension=".bas")
    play.edit("10 POKE 40000,6")
    assert result(play) == 6
    play.restore("")
    assert result(play) == 5


def test_start_a_new_program_keeps_the_language(play):
    play.open(" org 32768\n ret", name="a.asm")
    assert play.text("go-home") == "Start a new program"
    play.send("go_home")
    assert play.shown["ide"]["@data-language"] == "assembly"


def test_what_a_source_displays_is_shown_and_not_marked_as_a_mistake(play):
    play.open(' DEVICE ZXSPECTRUM48\n org 32768\n DISPLAY "size ",/D,1\n ret\n', name="a.asm")
    play.send("edit")
    assert "size 1" in play.text("problems")
    assert "doubtful" not in "".join(play.layer)


def test_a_download_names_the_dialect_that_its_lesson_chose(book):
    files = {"a.asm": " org 32768\n ret\n", "a.toml": 'dialect = "sjasmplus"'}
    tab = Tab("a/index.html", (), dict(site_files(book(files), "hash")))
    assert tab.download("listing") == ("a.asm", b" org 32768\n ret\n; dialect: sjasmplus\n")
