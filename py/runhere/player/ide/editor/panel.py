"""The editor's commands, and the timing of its checks for mistakes."""

from runhere.errors import RunHereError
from runhere.grading.rules import Rule
from runhere.languages.bundles import MAIN, MARK
from runhere.languages.protocol import Place, Rewritten
from runhere.messages import translate
from runhere.player.document.document import Document
from runhere.player.document.drafts import Cause
from runhere.player.document.sheet import Sheet
from runhere.player.ide.editor.faults import run_fault
from runhere.player.ide.editor.layer import CARET_ROW, REASON
from runhere.player.ide.editor.review import Review
from runhere.player.ide.editor.running import lit, running_row
from runhere.player.ide.editor.suggestions import CHOSEN, Suggestions
from runhere.player.ide.editor.tabs import tabs_html
from runhere.player.ide.editor.textarea import Textarea, index_at
from runhere.player.opening import paste, recover, start_new
from runhere.player.page.view import Panel, View
from runhere.player.protocol import (
    Check,
    ChooseFile,
    Complete,
    Done,
    Edit,
    Event,
    Focus,
    GoTo,
    Open,
    PastedEarly,
    PasteInEditor,
    PasteOnListing,
    Renumber,
    Reveal,
    RunChanges,
    ScrollTo,
    Select,
    Shortcut,
    StartNew,
    Suggest,
    Typed,
)
from runhere.player.workspace import Workspace
from runhere.rows import MAX_SOURCE, with_newlines

SHORTCUTS = "Ctrl+Z Ctrl+Y Ctrl+Shift+Z Ctrl+Space"
LIST_KEYS = " ArrowUp ArrowDown Enter Escape"


class EditorPanel(Panel):
    """Applies typing and editing commands to the document, and draws the editor."""

    def __init__(self, workspace: Workspace, opening: Open) -> None:
        self.workspace, self.browser = workspace, workspace.browser
        self.open = opening.lesson.is_exercise or opening.editor_open
        owner = workspace.owner_named(opening.editor_owner)
        self._textarea = Textarea(self.browser, opening.editor_text, owner)
        self._file, self._tabs = opening.editor_owner.partition(MARK)[2], ""
        self._suggestions: Suggestions | None = None
        self._message: tuple[object, str] = (None, "")  # a revision, and what was said of it
        rules = (Rule(*each) for each in opening.lesson.program_rules)
        self._review = Review(next((rule for rule in rules if rule.kind == "locked"), None))
        self._seen: object = None  # the document's revision, at the last event
        self._early_paste: tuple[str, PastedEarly] | None = None  # and the text before it
        self._acted = False  # the learner did something here, in this event
        self._seeks_running_row = False  # Edit has opened the editor, in this event
        self._lit_rows: list[str] | None = None  # the layer's rows, while one is running

    @property
    def document(self) -> Document:
        return self.workspace.document

    @property
    def sheet(self) -> Sheet:
        """The file that is shown: the one that was chosen, for as long as the program has it."""
        has_it = self._file and self._file in self.document.revision.texts
        return Sheet(self.document, self._file if has_it else MAIN)

    def handle(self, event: Event) -> None:
        if self._early_paste and not isinstance(event, Typed | Select):
            self._merge_early_paste(*self._early_paste)
        match event:
            case PastedEarly():
                self._early_paste = self.sheet.text, event
            case Typed():
                event.owner = self.workspace.owner_named(event.owner)
                if not self._textarea.typed(event, self.sheet):
                    recover(self.workspace, event.owner, event.after)
                self._review.postpone(self.browser.now)
            case Select():
                self._textarea.select(event, self.sheet)
            case Edit(early=True):
                self.open = True
            case Edit():
                self.browser.ask(ScrollTo("sheet"))
                if fault := run_fault(self.workspace):
                    self._go_to(fault.row, fault.column, fault.file)
                self._seeks_running_row = not (fault or self.open)
                self._focus()
            case Done():
                self.open, self._suggestions = False, None
                self.browser.ask(Focus("edit"))
            case GoTo():
                self._go_to(event.row, event.column, event.file)
            case ChooseFile():
                self._go_to(1, 1, event.file)
            case StartNew():
                start_new(self.workspace, event.extension)
                self.browser.ask(ScrollTo("sheet"))
                self._focus()
            case RunChanges():
                self._run()
            case Check():
                self._suggestions = None
                self._review.hurry()
            case PasteInEditor():
                self._paste(with_newlines(event.text))
            case PasteOnListing():
                paste(self.workspace, event.text)
                self._focus()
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

    def _go_to(self, row: int, column: int, file: str) -> None:
        self._file, self._suggestions = file, None
        rows = self.sheet.text.split("\n")[:row]
        before = "\n".join([*rows[:-1], rows[-1][: column - 1]])
        self._textarea.place_caret(self.sheet, len(before))
        self._focus()

    def _run(self) -> None:
        self._suggestions = None
        self._review.hurry()
        if self.workspace.run():
            self.browser.ask(Focus("screen"))
        elif (build := self.document.revision.build).errors:
            first = next(iter(build.elsewhere or build.errors))
            self._go_to(first.row, first.column, first.file if first.included_at else MAIN)

    def _paste(self, pasted: str) -> None:
        text, start, end = self.sheet.text, self._textarea.start, self._textarea.end
        if len(text) - (end - start) + len(pasted) > MAX_SOURCE:
            self._show_message(translate("paste_too_big", most=f"{MAX_SOURCE:,}"))
        elif merged := self.document.origin.language.editing.merge(text, start, end, pasted):
            self._rewrite(merged, "paste")
        else:
            whole = text.strip() and not (text[:start] + text[end:]).strip()
            message = translate("paste_replaced_all") if whole else ""
            pasted_in = Rewritten(text[:start] + pasted + text[end:], start + len(pasted), message)
            self._rewrite(pasted_in, "paste" if start < end else None)

    def _merge_early_paste(self, text: str, paste: PastedEarly) -> None:
        """Merge it as it would have been, unless more has been typed. The reader is not moved."""
        self._early_paste, pasted = None, with_newlines(paste.text)
        start, end = index_at(text, paste.start), index_at(text, paste.end)
        merged = self.document.origin.language.editing.merge(text, start, end, pasted)
        if merged and self.sheet.text == text[:start] + pasted + text[end:]:
            self._rewrite(merged, "paste")
            self._acted = False

    def _renumber(self) -> None:
        editing, emulator = self.document.origin.language.editing, self.workspace.emulator
        try:
            made = editing.renumber(self.document.text, self._textarea.start)
        except RunHereError as error:
            self._show_message(f"{str(error).rstrip('.')}.")
            return
        self._rewrite(made, "renumber")
        if made.lines and emulator.breakpoints:  # which would be on other lines of the old run
            gone = {it.where: None for it in emulator.breakpoints if isinstance(it.where, int)}
            emulator.move_breakpoints({**gone, **made.lines})
            self.workspace.catch_up()

    def _suggest(self) -> None:
        self._suggestions = found = Suggestions(self.sheet, self._textarea.start)
        if len(found.usage) == 1:
            self._complete(found.word)
        elif not found.usage:
            self._show_message(translate("no_keyword_fits"))
        self._focus()

    def _complete(self, word: str) -> None:
        found, self._suggestions = self._suggestions, None
        if found and word in found.usage:
            self._rewrite(Rewritten(*found.completed(word), found.usage[word]), None)
            self._review.postpone(self.browser.now, 10)  # what it takes is yet to come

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
        self._review.postpone(self.browser.now)
        self._focus()

    def _rewrite(self, rewritten: Rewritten, cause: Cause | None) -> None:
        if cause:
            self.sheet.replace(rewritten.text, cause)
        else:
            self.sheet.edit(rewritten.text)
        self._textarea.place_caret(self.sheet, rewritten.caret)
        self._review.hurry()
        self._show_message(rewritten.message)
        self._focus()

    def _show_message(self, message: str) -> None:
        self._message = self.document.revision, message

    def observe(self) -> None:
        document, review, now = self.document, self._review, self.browser.now
        if document.revision != self._seen and document.cause == "tab":
            review.postpone(now)
        self._seen, acted, self._acted = document.revision, self._acted, False
        if not (self.open or self._textarea.in_use or document.revision.source is not None):
            return  # and the tokeniser need not be imported
        self._textarea.sync(self.sheet)
        self._follow_suggestions()
        if self._suggestions:  # its word is half typed on purpose
            review.postpone(now)
        typing = review.due is not None
        reviewed = review.update(document.revision, self.sheet.file, run_fault(self.workspace), now)
        if reviewed and document.revision.build.errors and not typing:
            self.open = True
        if reviewed:
            self._tabs = tabs_html(self.sheet)
        if not self.open:
            return
        review.make_rows(self.sheet.text, self._textarea.start)
        if acted:
            self.browser.ask(Focus("editor"))
        if acted or (reviewed and typing and review.reason_by_caret and document.cause != "tab"):
            self.browser.ask(ScrollTo(REASON if review.reason_by_caret else CARET_ROW))
        if acted and self._suggestions:
            self.browser.ask(ScrollTo("suggestions"))

    def light(self, place: Place | None, *, follow: bool) -> bool:
        """Light the row that Watch is at, and return whether it is in the file that is shown.

        With `follow`, first turn to its file, and scroll to it. An editor that has just been
        opened does so too, and puts its caret there.
        """
        is_opening, self._seeks_running_row = self._seeks_running_row, False
        follow = follow or is_opening
        running, self._lit_rows = self.workspace.emulator.revision, None
        if not (self.open and place and place.running and running):
            return False
        if follow and place.row and place.row[0] != self.sheet.file:
            self._file, self._suggestions = place.row[0], None
            self.observe()
        at = running_row(place, running, self.sheet)
        if at is None or len(self._review.rows) != self.sheet.text.count("\n") + 1:
            return False  # A very long text is not divided into rows.
        if is_opening:
            self._go_to(at + 1, 1, self.sheet.file)
            self.observe()
        self._lit_rows, element = lit(self._review.rows, at)
        if follow:
            self.browser.ask(Reveal(element))
        return True

    def _follow_suggestions(self) -> None:
        """The list narrows as its word is typed, and goes when the caret leaves that word."""
        found, caret = self._suggestions, self._textarea.start
        if found and (found.text, found.caret) != (self.sheet.text, caret):
            narrowed = Suggestions(self.sheet, caret)
            self._suggestions = narrowed if narrowed.start == found.start else None
        if self._suggestions and not self._suggestions.usage:
            self._suggestions = None

    def draw(self, view: View) -> None:
        (revision, message), found, review = self._message, self._suggestions, self._review
        # The page may open the editor while Python starts, so a first reply must not close it.
        if self.open or self.workspace.out_of_date or view.touched("editing", "hidden"):
            view.show("editing", self.open)
            view.show("run-changes", self.open or self.workspace.out_of_date)
        view.html("problems", review.layer.html if review.layer else "")
        if review.due is not None and not found:
            view.wake_at(review.due)
        if not self.open:
            return
        view.html("files", self._tabs)
        view.rows("layer", self._lit_rows or review.rows)
        view.set("editor", "@data-shortcuts", SHORTCUTS + LIST_KEYS if found else SHORTCUTS)
        view.aria("editor", "invalid", bool(review.layer and review.layer.errors))
        view.html("suggestions", found.html() if found else "")
        view.text("suggestion-news", found.usage[found.word] if found else "")
        view.text("editor-news", message if revision == self.document.revision else "")
