"""The Python side of a <run-here> element."""

import re

import pytest

from runhere.errors import RunHereError
from runhere.player.attributes import read_keys, snippet_name
from runhere.player.document.keys import DONE, checksum
from runhere.player.pad import JOYSTICK
from support.tab import LocalStorage, Tab

ECHO = '10 INPUT a$: PRINT a$;"!": GO TO 10\n'


def element(text, stored=(), mark="0000000a", opening=(), **attributes):
    given = {"language": "", "buttons": "", "pad": "", "keys": "", "classes": []} | attributes
    given |= {"folder": "/guide/#/", "mark": mark, "text": text}
    return Tab("play.html", stored, element=given, **dict(opening))


@pytest.mark.parametrize(
    ("text", "language", "classes", "name"),
    [
        ("10 CLS", "", [], "snippet.bas"),
        ("  ret", "", ["highlight"], "snippet.asm"),
        ("start: LD A,1", "", [], "snippet.asm"),
        ('10 REM\nld a,1 is "machine code"', "", [], "snippet.bas"),
        ("PRINT 1", "", [], "snippet.bas"),
        ("  nop", "", ["hljs", "language-z80"], "snippet.asm"),
        ("  nop", "", ["highlight-NASM", "basic"], "snippet.asm"),
        ("  ret", " Basic", ["language-asm"], "snippet.bas"),
    ],
)
def test_the_language_is_the_attributes_or_the_classs_or_the_texts(text, language, classes, name):
    assert snippet_name(text, language, classes) == name


def test_a_pad_is_a_joystick_or_a_key_for_each_control():
    assert read_keys("", " Joystick", "").pad == JOYSTICK
    pad = read_keys("", "Left=o, right = p fire={SPACE}; up=,", "").pad
    assert pad == {"left": "o", "right": "p", "fire": "{SPACE}", "up": ","}


@pytest.mark.parametrize(
    ("attributes", "cause"),
    [
        ({"language": "python"}, 'not "python"'),
        ({"keys": "{NOPE}"}, "keys has a fault"),
        ({"buttons": "a" * 41}, "more than 40"),
        ({"pad": "qaop"}, 'pad must be "joystick"'),
        ({"pad": "fire={CAPS}"}, "pad's fire must be one key"),
    ],
)
def test_a_bad_attribute_is_named_in_the_player_and_by_embed(attributes, cause):
    tab = element("10 CLS\n", **attributes)
    tab.send("run")
    assert (tab.state, cause in tab.text("fault")) == ("error", True)
    given = {"buttons": "", "pad": "", "keys": "", "language": ""} | attributes
    with pytest.raises(RunHereError, match=re.escape(cause)):
        snippet_name("", given.pop("language")), read_keys(**given)


def test_the_keys_are_typed_at_every_start_of_its_own_program_and_of_no_other():
    tab = element(ECHO, keys="hi{ENTER}", buttons="<")
    for start in ("run", "reset"):
        tab.send(start)
        tab.wait(4)
        assert tab.screen.count("hi!") == 1
    assert 'data-key="&lt;"' in tab.shown["pads"]["innerHTML"]
    tab.host(type="load", text=ECHO.replace("10", "20"))
    tab.wait(4)
    assert "hi" not in tab.screen


def test_typing_that_began_before_python_is_the_snippets_draft():
    early = {"editor_text": "10 CLS\n", "editor_owner": "own", "editor_open": True}
    stored = LocalStorage()
    tab = element("10 CLS\n", stored, opening=early)
    assert (tab.visible("editing"), stored, tab.marked("changed")) == (True, {}, set())
    tab.select(7)
    tab.insert("20 STOP")
    assert tab.marked("changed") == {"desk"}
    assert element("10 CLS\n", stored).workspace.document.text == "10 CLS\n20 STOP"
    assert element("10 CLS\n", stored, mark="0000000b").workspace.document.text == "10 CLS\n"


def test_a_draft_is_offered_again_when_the_author_changes_a_snippet_that_has_an_id():
    stored = LocalStorage()
    element("10 CLS\n", stored).edit("10 PRINT 1\n")
    assert element("10 STOP\n", stored).visible("outdated")
    other = element("10 STOP\n", stored, mark="0000000b")
    assert not other.visible("outdated")
    other.restore("of another program on this page")
    assert other.workspace.document.text == "10 PRINT 1\n"


def test_a_lessons_own_player_does_not_list_the_drafts_of_its_pages_snippets():
    draft = '{"version": 1, "text": "10 CLS"}'
    key = "runhere:draft:/course/three/#/snippet.bas#0000000a:0000000b"
    assert Tab("three/index.html", {key: draft}).versions() == {}


def test_what_the_page_kept_before_python_came_goes_back_into_its_own_snippet():
    source = "  org 32768\n  ret\n"
    key = f"runhere:earlier:1:1:page:00000000:/guide/#/snippet#0000000a:{checksum(source)}"
    tab = element(source, {key: "  nop\n"})
    tab.restore("when you left the page")
    assert (tab.workspace.document.origin.name, tab.editor) == ("snippet.asm", "  nop\n")


def test_a_snippet_with_a_mistake_is_in_error_until_it_is_fixed():
    tab = element("10 PRNT 1\n")
    tab.send("run")
    assert (tab.state, tab.visible("editing")) == ("error", True)
    tab.edit("10 PRINT 1\n")
    tab.send("run_changes")
    assert tab.state == "running"


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ({"type": "type", "text": "{FOO}"}, "no key is called"),
        ({"type": "type", "text": None}, "type needs"),
        ({"type": "load"}, "load needs"),
        ({"type": "load", "text": "10 CLS", "name": None}, "must be a string"),
    ],
)
def test_a_host_is_told_of_a_malformed_message(message, cause):
    tab = element(ECHO)
    tab.send("run")
    tab.host(**message)
    errors = [each.message for each in tab.effects["post"] if each.message["type"] == "error"]
    assert ([cause in each["cause"] for each in errors], tab.state) == ([True], "running")


def test_a_solved_exercise_in_an_element_ticks_its_lesson():
    given = dict.fromkeys(("language", "buttons", "pad", "keys"), "")
    given |= {"folder": "/guide/#/", "mark": "0000000a", "text": None, "classes": []}
    tab = Tab("exercises/out-of-data/embed.html?listing", element=given)
    tab.send("check")
    tab.wait(5)
    assert not [key for key in tab.stored if key.startswith(DONE)]
    tab.edit(Tab("three/index.html").workspace.document.text)
    tab.send("check")
    tab.wait(5)
    assert tab.stored[f"{DONE}/course/exercises/out-of-data/"] == "1"
