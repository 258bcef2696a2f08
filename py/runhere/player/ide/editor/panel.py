"""The editor's commands, and when its text is looked over."""

from runhere.basic.source import MAX_SOURCE, split_rows
from runhere.errors import RunHereError
from runhere.player.document.document import Document
from runhere.player.document.drafts import Cause
from runhere.player.ide.editor.layer import CARET_ROW, MOST_ROWS, REASON, Review
from runhere.player.ide.editor.suggestions import CHOSEN, Suggestions
from runhere.player.ide.editor.textarea import Textarea
from runhere.player.languages.protocol import Rewritten
from runhere.player.protocol import (
    Complete,
    Done,
    Edit,
    Event,
    Focus,
    GoTo,
    PasteInEditor,
    Renumber,
    Reveal,
    RunChanges,
    ScrollTo,
    Select,
    Shortcut,
    Suggest,
    Typed,
)
from runhere.player.view import Panel, View
from runhere.player.workspace import Workspace

REVIEW_AFTER = 400  # milliseconds without a key. Sooner, every half-typed line would be a mistake.
SHORTCUTS = "Ctrl+Z Ctrl+Y Ctrl+Shift+Z Ctrl+Space"
LIST_KEYS = " ArrowUp ArrowDown Enter Escape"
TOO_BIG = f"Nothing was pasted: a listing holds {MAX_SOURCE:,} characters at most."


class Editor(Panel):
    def __init__(self, workspace: Workspace, holds: str) -> None:
        self.workspace, self.browser = workspace, workspace.browser
        self.open = False
        self._textarea = Textarea(self.browser, workspace.drafts, holds)
        self._suggestions: Suggestions | None = None
        self._news: tuple[object, str] = (None, "")  # a revision, and what was said of it
        self._review: Review | None = None
        self._review_at: float | None = None
        self._seen: object = None  # the document's revision, at the last event
        self._layered: object = None  # what the layer's rows were made from
        self._rows: list[str] = []
        self._reason_by_caret = False
        self._acted = False  # the learner did something here, in this event

    @property
    def document(self) -> Document:
        return self.workspace.document

    def handle(self, event: Event) -> None:
        match event:
            case Typed():
                self._textarea.typed(event, self.document)
                self._review_at = self.browser.now + REVIEW_AFTER
            case Select():
                self._textarea.select(event, self.document)
            case Edit():
                self.browser.ask(ScrollTo("sheet"))
                self._focus()
            case Done():
                self.open, self._suggestions = False, None
                self.browser.ask(Focus("edit"))
            case GoTo():
                self._go_to(event.row, event.column)
            case RunChanges():
                self._run()
            case PasteInEditor():
                self._paste("\n".join(split_rows(event.text)))
            case Renumber():
                self._renumber()
            case Suggest():
                self._suggest()
            case Complete():
                self._complete(event.word)
            case Shortcut():
                self._shortcut(event.keys)

    def _focus(self) -> None:
        self.open = self._acted = True

    def _go_to(self, row: int, column: int) -> None:
        rows = self.document.text.split("\n")[:row]
        before = "\n".join([*rows[:-1], rows[-1][: column - 1]])
        self._textarea.place_caret(self.document, len(before))
        self._focus()

    def _run(self) -> None:
        self._review_at = self._suggestions = None
        if self.workspace.run():
            self.browser.ask(Focus("screen"))
        elif errors := self.document.revision.build.errors:
            self._go_to(errors[0].row, errors[0].column)

    def _paste(self, pasted: str) -> None:
        text, start, end = self.document.text, self._textarea.start, self._textarea.end
        if len(text) - (end - start) + len(pasted) > MAX_SOURCE:
            self._say(TOO_BIG)
        elif merged := self.document.origin.language.merge(text, start, end, pasted):
            self._rewrite(merged, "paste")
        else:
            whole = text.strip() and not (text[:start] + text[end:]).strip()
            news = "The paste replaced the whole listing." if whole else ""
            pasted_in = Rewritten(text[:start] + pasted + text[end:], start + len(pasted), news)
            self._rewrite(pasted_in, "paste" if start < end else None)

    def _renumber(self) -> None:
        language = self.document.origin.language
        try:
            self._rewrite(language.renumber(self.document.text, self._textarea.start), "renumber")
        except RunHereError as error:
            self._say(f"Nothing was renumbered: {str(error).rstrip('.')}.")

    def _suggest(self) -> None:
        self._suggestions = found = Suggestions(self.document, self._textarea.start)
        if len(found.usage) == 1:
            self._complete(found.word)
        elif not found.usage:
            self._say("No keyword fits here.")
        self._focus()

    def _complete(self, word: str) -> None:
        found, self._suggestions = self._suggestions, None
        if found and word in found.usage:
            self._rewrite(Rewritten(*found.completed(word), found.usage[word]), None)
            self._review_at = self.browser.now + 10 * REVIEW_AFTER  # what it takes is yet to come

    def _shortcut(self, keys: str) -> None:
        found = self._suggestions
        match keys:
            case "Ctrl+Z":
                self.document.undo()
            case "Ctrl+Y" | "Ctrl+Shift+Z":
                self.document.redo()
            case "Ctrl+Space":
                self._suggest()
            case "ArrowUp" | "ArrowDown" if found:
                found.move(1 if keys == "ArrowDown" else -1)
                self.browser.ask(Reveal(CHOSEN))
            case "Enter" if found:
                self._complete(found.word)
            case "Escape":
                self._suggestions = None
        if self.document.revision != self._seen and self.document.cause == "undo":
            self._review_at = self.browser.now + REVIEW_AFTER
        self._focus()

    def _rewrite(self, rewritten: Rewritten, cause: Cause | None) -> None:
        if cause:
            self.document.replace(rewritten.text, cause)
        else:
            self.document.edit(rewritten.text)
        self._textarea.place_caret(self.document, rewritten.caret)
        self._review_at = None
        self._say(rewritten.news)
        self._focus()

    def _say(self, news: str) -> None:
        self._news = self.document.revision, news

    def observe(self) -> None:
        document, now = self.document, self.browser.now
        if document.revision != self._seen and document.cause == "tab":
            self._review_at = now + REVIEW_AFTER
        self._seen, acted, self._acted = document.revision, self._acted, False
        if not (self.open or self._textarea.in_use or document.revision.source is not None):
            return  # and the tokeniser need not be imported
        self._textarea.sync(document)
        self._follow_suggestions()
        if self._suggestions:  # its word is half typed on purpose
            self._review_at = now + REVIEW_AFTER
        typing = self._review_at is not None and document.cause is None
        reviewed = (self._review_at is None or now >= self._review_at) and self._look_over()
        reason_by_caret = self._make_rows()
        if acted:
            self.browser.ask(Focus("editor"))
        if acted or (reviewed and typing and reason_by_caret):
            self.browser.ask(ScrollTo(REASON if reason_by_caret else CARET_ROW))
        if acted and self._suggestions:
            self.browser.ask(ScrollTo("suggestions"))

    def _follow_suggestions(self) -> None:
        """The list narrows as its word is typed, and goes when the caret leaves that word."""
        found, caret = self._suggestions, self._textarea.start
        if found and (found.revision, found.caret) != (self.document.revision, caret):
            narrowed = Suggestions(self.document, caret)
            self._suggestions = narrowed if narrowed.start == found.start else None
        if self._suggestions and not self._suggestions.usage:
            self._suggestions = None

    def _look_over(self) -> bool:
        revision, was_typed = self.document.revision, self._review_at is not None
        self._review_at, review = None, self._review
        if review and review.revision == revision and (review.coloured or not self.open):
            return False
        if revision.build.errors and not was_typed:
            self.open = True  # since it cannot be listed
        origin, text, colour = revision.origin, revision.text, None
        if self.open and len(text) <= MAX_SOURCE and text.count("\n") < MOST_ROWS:
            original = self.workspace.home.program if origin.of_lesson else origin.program
            colour = origin.language.colourer(text, original)
        self._review = Review(revision, colour, coloured=self.open)
        return True

    def _make_rows(self) -> bool:
        """Say whether a reason is shown by the caret."""
        if not (self.open and self._review):
            return False
        text = self.document.text
        inputs = text, text.count("\n", 0, self._textarea.start), self._review
        if inputs != self._layered:
            self._layered = inputs
            self._rows, self._reason_by_caret = self._review.rows(*inputs[:2])
        return self._reason_by_caret

    def draw(self, view: View) -> None:
        (revision, news), found = self._news, self._suggestions
        view.show("editing", self.open)
        view.show("run-changes", self.open or self.workspace.out_of_date)
        view.html("problems", self._review.html if self._review else "")
        if self._review_at is not None and not found:
            view.wake_at(self._review_at)
        if not self.open:
            return
        view.rows("layer", self._rows)
        view.set("editor", "@data-shortcuts", SHORTCUTS + LIST_KEYS * bool(found))
        view.set(
            "editor", "@aria-invalid", "true" if self._review and self._review.errors else None
        )
        view.html("suggestions", found.html() if found else "")
        view.text("suggestion-news", found.usage[found.word] if found else "")
        view.text("editor-news", news if revision == self.document.revision else "")
