"""The table of words is held to the code that says them, and pages are read in another language."""

import ast
import re
from collections import Counter
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path

import pytest

from runhere.course.pages import site_files
from runhere.course.pages.scripts import script_words
from runhere.course.reading.folder import Folder
from runhere.course.settings.translation import placeholders
from runhere.games import Board, Match
from runhere.games.three.strategy import hint
from runhere.hardware.charset import TOKENS
from runhere.languages.basic.editing.key_notes import note
from runhere.messages import ENGLISH, PARTS, translate, translated
from runhere.messages.markup import translate_html
from support.courses import checked_course
from support.tab import LocalStorage, Tab

ROOT = Path(__file__).parent.parent
TABLES = {Path(part.__file__).resolve() for part in PARTS}
MODULES = [path for path in ROOT.glob("py/**/*.py") if path.resolve() not in TABLES]
TEMPLATES = sorted(ROOT.glob("web/templates/**/*.html"))

# A language with no English in it, whose every word would be changed by being read as HTML
MARK = "Ж<Q>\"'&LT;"
FOREIGN = {name: " ".join([MARK, *placeholders(text)]) for name, text in ENGLISH.items()}
NAMES = r"\w+\.(bas|tap)|ZX Spectrum|fields|verification"  # the same in any language
SPOKEN = re.compile("aria-(label|valuetext)|alt|title|placeholder|data-when-.*")


# The table


@pytest.fixture(scope="module")
def code():
    """Every node of our Python."""
    trees = (ast.parse(path.read_text(encoding="utf-8")) for path in MODULES)
    return [node for tree in trees for node in ast.walk(tree)]


def literals(node):
    match node:
        case ast.Constant(value=str(name)):
            return [name]
        case ast.IfExp():
            return literals(node.body) + literals(node.orelse)
    return []


def in_templates(pattern):
    texts = (path.read_text(encoding="utf-8") for path in TEMPLATES)
    return {found for text in texts for found in re.findall(pattern, text)}


def test_whatever_is_said_is_in_the_table_and_is_given_its_values(code):
    assert in_templates(r"""\btranslate(?:_html)?\(["'](\w+)""") <= ENGLISH.keys()
    for node in code:
        match node:
            case ast.Call(ast.Name("translate" | "translate_html"), [first], values):
                given = {f"{{{value.arg}}}" for value in values}
                for name in literals(first):
                    assert name in ENGLISH
                    assert set(placeholders(ENGLISH[name])) <= given or "{None}" in given, name


def test_whatever_is_in_the_table_is_said(code):
    written = {name for node in code for name in literals(node)}
    assert not ENGLISH.keys() - written - in_templates(r"""["'](\w+)(?=["'])""")


def test_no_name_is_given_twice():
    nodes = (node for path in TABLES for node in ast.walk(ast.parse(path.read_bytes())))
    names = Counter(key.value for node in nodes if isinstance(node, ast.Dict) for key in node.keys)
    assert names == dict.fromkeys(ENGLISH, 1)


def test_names_and_placeholders_are_plain():
    for name, text in ENGLISH.items():
        assert re.fullmatch("[a-z][a-z0-9_]*", name)
        assert all(re.fullmatch(r"\{[a-z_]+\}", each) for each in placeholders(text)), name


def test_what_is_not_translated_is_english_and_so_is_all_that_comes_after():
    with translated({"match_drawn": "Remíza!", "match_turn": "Hraje {mark}"}):
        assert (Match().state, translate("reset")) == ("Hraje X", "Reset")
    assert Match().state == "Local Multiplayer:\nXs turn"


def test_words_around_html_stay_text():
    with translated({"version_has": "<i>{{{row}}} &"}):
        assert translate_html("version_has", row="<b>1</b>") == "&lt;i&gt;{<b>1</b>} &amp;"


def test_the_stylesheet_has_no_words():
    for path in ROOT.glob("web/styles/*.css"):
        contents = " ".join(re.findall(r"(?<!-)content: [^;]*", path.read_text()))
        assert not re.findall("[A-Za-z]{2}", "".join(re.findall('"(.*?)"', contents)))


# Pages in another language


class Reader(HTMLParser):
    """Gathers what is shown or read out, but for what is marked as English."""

    def __init__(self, html, within=()):
        super().__init__()
        self.texts, self._within = [], within
        self._open = [("", not within)]  # each element, and whether its text counts
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        counts = given.get("id") in self._within or self._open[-1][1]
        counts = counts and given.get("lang") != "en"
        self.texts += [text for name, text in attrs if counts and SPOKEN.fullmatch(name)]
        if tag not in ("img", "input", "link", "meta"):
            self._open.append((tag, counts))

    def handle_endtag(self, tag):
        if self._open[-1][0] == tag:
            self._open.pop()

    def handle_data(self, data):
        if self._open[-1][1]:
            self.texts.append(data)


def assert_foreign(texts):
    """The programs here are in capitals, so a word with small letters is ours."""
    assert any(MARK in text for text in texts)
    for text in texts:
        assert text.count("Ж") == text.count(MARK), text
        assert not re.search("[A-Za-z][a-z]", re.sub(NAMES, "", text)), text


class Visit:
    """A tab in the foreign language, with all that Python has ever shown in it."""

    def __init__(self, path, files=None, stored=()):
        self.tab, self.texts = Tab(path, stored, files, words=FOREIGN), {}
        self.look()

    def look(self):
        for element, shown in self.tab.shown.items():
            texts = self.texts.setdefault(element, [])
            for what, value in shown.items():
                if what == "innerHTML":
                    texts += Reader(value).texts
                elif what == "textContent" or SPOKEN.fullmatch(what.removeprefix("@")):
                    texts.append(value)

    def send(self, *events, **details):
        for event in events:
            self.tab.send(event, **details)
            self.wait(0.5)

    def wait(self, seconds):
        self.look()
        self.tab.wait(seconds)
        self.look()

    def assert_foreign(self, *elements):
        """Each of them has said something."""
        self.look()
        for element in elements:
            assert_foreign(self.texts[element])


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    files = {
        "course.toml": 'version = 1\ntitle = "COURSE"',
        "one.bas": "10 PRINT 1\n15 PRINT 2\n",
        "one.toml": 'version = 1\ntitle = "ONE"',
        "two.bas": "10 FOR I=1 TO 2: READ A\n20 NEXT I\n30 DATA 1,2\n40 CLS\n50 INPUT B\n",
        "two.toml": 'version = 1\ntitle = "TWO"\nprevious = "one.bas"\nbuttons = "12"',
        "match.toml": 'version = 1\ntitle = "MATCH"\nrules = "match"',
    }
    for name, text in files.items():
        (folder / name).write_text(text)
    return checked_course(Folder(folder))


@pytest.fixture(scope="module")
def site(course):
    return dict(site_files(replace(course, words=FOREIGN), "hash"))


@pytest.fixture
def two(site):
    return Visit("two/index.html", site)


@pytest.mark.parametrize("path", ["two/index.html", "two/embed.html", "match/index.html"])
def test_the_built_page_has_no_english(site, path):
    assert_foreign(Reader(site[path].decode(), within=("player", "ide")).texts)


def test_the_scripts_and_the_keyboard_notes_have_no_english():
    with translated(FOREIGN):
        for text in (*script_words().values(), *map(note, TOKENS)):
            assert_foreign([text.format(status=404, host=1)])


def test_the_player_has_no_english(two):
    two.send("run", "pause", "pause")
    two.send("open_file", name="a.tap", problem="NO")
    two.send("dismiss")
    for link in "1.AAAA", "9.AAAA":
        two.tab.go(f"{two.tab.address.partition('#')[0]}#listing={link}")
        two.look()
    two.tab.open('10 LOAD ""\n')
    two.look()
    two.tab.open("10 STOP\n")
    two.tab.type("print")
    two.wait(2)
    two.assert_foreign("pause-label", "fault", "link-notice", "tape-notice", "spelling-notice")


def test_the_editor_has_no_english(two):
    two.send("run", "edit")
    two.tab.paste("10 PRINT 3\n20\n41 CLS\n42 CLS\n")
    two.send("renumber", "renumber", "undo")
    two.tab.edit("".join(f"{number} PRNT\n" for number in range(1, 30)))
    two.send("run_changes", "revert")
    two.assert_foreign("editor-news", "editor-note", "problems", "stale-notice", "revert")


def test_watch_has_no_english(two):
    two.send("toggle_watch", "step", "step", "step", "step", "step_back")
    two.send("breakpoints", value="99")
    two.send("set_variable", name="A", value="2")
    two.send("set_variable", name="", value="")
    two.send("pause")
    two.send("rewind", value=-3)
    two.assert_foreign(
        *("place", "ago", "rewind", "breakpoints-note"),
        *("returns", "next-data", "variables", "variable-news"),
    )


def test_versions_links_and_storage_have_no_english(site, two):
    two.tab.edit("10 CLS\n")
    link = two.tab.share().partition("/course/")[2]
    two.send("done", "revert", "toggle_versions")
    two.assert_foreign("version-list", "listing")

    storage = LocalStorage(two.tab.stored)
    storage.quota = 0
    guest = Visit(link, site, storage)
    guest.tab.edit("10 CLS\n20 CLS\n")
    guest.send("toggle_versions")
    guest.assert_foreign("version-list", "editor-note", "go-home", "unstored-cause")
    Visit(link, site, None).assert_foreign("unstored-cause")


def test_the_match_has_no_english(site):
    match = Visit("match/index.html", site)
    for game in "1142539", "123546879":
        for square in game:
            match.send("square", number=int(square))
        match.send("next_game")
    match.send("opponent", value="perfect")
    match.send("square", number=1)
    match.assert_foreign("state", "verdict", "announcement", "square-1", "square-9")


def test_the_boards_have_no_english():
    three = Visit("three/index.html")
    three.send("run")
    for square in "14253":
        three.wait(3)
        three.send("hint")
        three.tab.type(square)
    three.wait(3)
    three.assert_foreign("board", "hint")

    battle = Visit("battle/index.html")
    battle.send("run")
    battle.wait(20)
    battle.assert_foreign("board")


def test_a_hint_keeps_no_language_from_before():
    board = Board("XX3OO6789")
    with translated(FOREIGN):
        assert_foreign([hint(board)[1]])
    assert hint(board) == (3, "3 completes X's top row")
