"""Assembly source as text in the editor."""

import re
from collections.abc import Callable, Iterator

from runhere.languages.assembly.assembler.assembled import Assembled
from runhere.languages.assembly.editing.changes import changed, words_of
from runhere.languages.assembly.editing.markup import coloured_around
from runhere.languages.assembly.syntax.sjasmplus import without_block_comments
from runhere.languages.assembly.syntax.usage import USAGE
from runhere.languages.protocol import Coloured, Completions, Rewritten
from runhere.messages import translate
from runhere.text import ASSEMBLY_SOURCE, looks_like


class SourceEditing:
    """The `Editing` protocol for assembly."""

    def text_of(self, program: Assembled) -> str:
        return program.text

    def number_of(self, _row: str, /) -> None:
        """Assembly has no line numbers."""

    def is_program(self, pasted: str) -> bool:
        return looks_like(pasted) == ASSEMBLY_SOURCE

    def with_lines(self, _text: str, _pasted: str, /) -> None:
        """Assembly has no line numbers to say where a pasted row belongs."""

    def merge(self, _text: str, _start: int, _end: int, _pasted: str, /) -> None:
        """Assembly has no line numbers, so a paste is never merged."""

    def renumber(self, text: str, caret: int) -> Rewritten:
        return Rewritten(text, caret, translate("renumber_needless"))

    def colourer(self, text: str, original: Assembled, /) -> Callable[[str], Coloured]:
        """A row is known by its text, so one that is both in a comment and outside is code."""
        rows, code = text.split("\n"), dict[str, str]()
        for row, kept in zip(rows, without_block_comments(rows), strict=True):
            code[row] = row if code.get(row, kept) != kept else kept
        known = {"", *map(words_of, original.rows)}
        change = "replaced" if original.rows else ""
        return lambda row: Coloured(
            coloured_around(row, code.get(row, row)), "" if words_of(row) in known else change
        )

    def complete(self, row_so_far: str) -> Completions:
        """The operations that the last word could become, in capitals if it was begun so."""
        typed = re.split(r"[^\w.]", row_so_far)[-1]
        case = str.upper if typed.isupper() else str.lower
        fitting = (
            ()
            if re.search(";|//", row_so_far)
            else (it for it in USAGE if it.startswith(typed.lower()))
        )
        usage = {case(word): case(word) + USAGE[word][len(word) :] for word in sorted(fitting)}
        return Completions(len(row_so_far) - len(typed), usage)

    def differences(self, mine: str, other: str) -> Iterator[tuple[str | None, str | None]]:
        old, new = mine.split("\n"), other.split("\n")
        for i, j, _ in changed(old, new):
            yield None if i is None else words_of(old[i]), None if j is None else words_of(new[j])
