"""Two tabs of one lesson, driven at random through all that can replace a learner's text."""

import json
import re
from functools import cache

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from runhere.diagnostics import DiagnosticError
from runhere.languages.basic.listing.rom_check import checked_listing
from runhere.machine.rom48 import interpreter
from runhere.player.document.drafts import MOST_VERSIONS
from support.listings import tape_of_listing
from support.tab import SITE, LocalStorage, Tab, our_site_with

LESSON = "three/index.html"
TABS = st.sampled_from([0, 1])


@cache
def files():
    return our_site_with(tape_of_listing("10 REM lesson", "three.bas"))


class Watched(LocalStorage):
    """Notes every text that is ever stored."""

    def __init__(self):
        super().__init__()
        self.ever = set()

    def write(self, key, value, writer):
        written = super().write(key, value, writer)
        self.ever |= {text for text in self.texts() if text.strip()}
        return written

    def drafts(self):
        return {key: json.loads(text)["text"] for key, text in self.items() if ":draft:" in key}

    def texts(self):
        return {*self.drafts().values(), *(v for key, v in self.items() if ":earlier:" in key)}


class TwoTabs(RuleBasedStateMachine):
    """Each piece of work has a word of its own, such as w7, by which it is traced."""

    def __init__(self):
        super().__init__()
        self.stored = Watched()
        self.tabs = [self.ready(Tab(LESSON, self.stored, files())) for _ in range(2)]
        self.owners = {}  # the document that each word was written in
        self.copied = set()  # words that a link or a restored version has taken to another
        self.typed_over = set()
        self.links = []
        self.words = 0

    @staticmethod
    def ready(tab):
        tab.send("edit")
        tab.send("run")
        return tab

    def word(self, tab=None):
        self.words += 1
        if tab:
            self.owners[f"w{self.words}"] = tab.owner
        return f"w{self.words}"

    @rule(n=TABS, right=st.booleans())
    def type(self, n, right):
        tab = self.tabs[n]
        self.typed_over.add(tab.editor)
        word = self.word(tab)
        tab.edit(f"{tab.editor}\n{100 + self.words} {'REM' if right else 'OOPS'} {word}")

    @rule(n=TABS, everything=st.booleans())
    def paste(self, n, everything):
        tab = self.tabs[n]
        tab.select(0, len(tab.editor) if everything else 0)
        tab.paste(f"10 REM {self.word(tab)}\n")

    @rule(n=TABS)
    def paste_on_the_screen(self, n):
        self.tabs[n].send("paste_on_screen", text=f"10 REM {self.word(self.tabs[n])}\n")

    @rule(n=TABS)
    def type_ahead_of_a_paste(self, n):
        tab = self.tabs[n]
        tab.delayed = []
        tab.paste(f"10 REM {self.word(tab)}\n")
        self.typed_over.add(tab.workspace.document.text)
        tab.insert(" ")
        tab.catch_up()

    @rule(n=TABS, rewind=st.booleans())
    def type_on_the_spectrum(self, n, rewind):
        tab = self.tabs[n]
        tab.wait(0.3)
        if rewind:
            tab.send("rewind", value=-100)
        self.typed_over.add(tab.editor)
        word = self.word(tab)
        tab.type(f"{200 + self.words}e{word}\n")
        tab.wait(1.5)

    @rule(n=TABS)
    def delete_everything(self, n):
        if "\n" in self.tabs[n].editor.strip():
            self.tabs[n].edit("")

    @rule(n=TABS)
    def open_a_listing(self, n):
        word = self.word()
        self.tabs[n].open(f"10 REM {word}\n", seconds=0)
        self.owners[word] = self.tabs[n].owner

    @rule(n=TABS, name=st.sampled_from(["three.tap", "other.tap"]))
    def open_a_tape(self, n, name):
        self.tabs[n].open(tape_of_listing("10 REM tape", name), 0, name)

    @rule(n=TABS)
    def open_a_wrong_file(self, n):
        self.tabs[n].open(b"\x13\0\0", 0, "wrong.tap")
        self.tabs[n].send("dismiss")

    @rule(n=TABS)
    def load_from_the_host(self, n):
        self.tabs[n].host(type="load", text="10 REM host")

    @rule(n=TABS, to=TABS)
    def share(self, n, to):
        self.copied |= set(re.findall(r"w\d+", self.tabs[n].editor))
        self.tabs[to].go(SITE + LESSON + "#" + self.tabs[n].share().partition("#")[2])

    @rule(n=TABS)
    def go_back(self, n):
        self.tabs[n].go(SITE + LESSON)

    @rule(n=TABS, button=st.sampled_from(["reset", "run_changes", "revert", "go_home", "renumber"]))
    def press(self, n, button):
        self.tabs[n].send(button)

    @rule(n=TABS, buttons=st.lists(st.sampled_from(["undo", "redo"]), min_size=1, max_size=3))
    def undo(self, n, buttons):
        for button in buttons:
            self.tabs[n].send(button)

    @rule(n=TABS, which=st.integers(0, 5))
    def restore(self, n, which):
        tab = self.tabs[n]
        if keys := [*tab.versions()][which:]:
            tab.send("restore", version=keys[0])
            if "earlier version of" in tab.text("editor-note"):
                self.copied |= set(re.findall(r"w\d+", tab.editor))

    @rule(n=TABS)
    def reload(self, n):
        self.tabs[n] = self.ready(self.tabs[n].reload())

    @rule(n=TABS)
    def hear_the_other_tab(self, n):
        self.tabs[n].hear_other_tabs()

    @invariant()
    def no_text_that_was_stored_is_gone(self):
        """It is still stored, whole, or else typing went on from it and all its words are."""
        now = self.stored.texts()
        assert len(now) < MOST_VERSIONS
        for text in self.stored.ever - now:
            assert text in self.typed_over
            assert any(set(text.split()) <= set(each.split()) for each in now)

    @invariant()
    def no_draft_changes_its_owner(self):
        for key, text in self.stored.drafts().items():
            for word in set(re.findall(r"w\d+", text)) - self.copied:
                assert self.owners[word] == key

    @invariant()
    def the_page_says_when_the_text_shown_is_not_the_program_running(self):
        for tab in self.tabs:
            try:
                shown = checked_listing(tab.editor, "").program.lines
            except DiagnosticError:
                shown = None if tab.editor else ()
            if shown != interpreter.program(tab.machine.memory).lines:
                said = tab.text("stale-notice") + tab.text("listing-note-text")
                assert re.search("Out of date|has a mistake|other lines", said)
            assert tab.editor == tab.workspace.document.text


TestTwoTabs = TwoTabs.TestCase
TestTwoTabs.settings = settings(max_examples=35, stateful_step_count=30)
