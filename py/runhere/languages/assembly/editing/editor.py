"""Assembly source as text in the editor."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from runhere.diagnostics import ListingError, Problem
from runhere.hardware.charset import code_of
from runhere.languages.assembly.assembler.assembled import Assembled
from runhere.languages.assembly.assembler.assembler import assemble
from runhere.languages.assembly.assembler.sources import Sources
from runhere.languages.assembly.editing.changes import changed, words_of
from runhere.languages.assembly.editing.markup import coloured
from runhere.languages.assembly.syntax.usage import USAGE
from runhere.languages.assembly.tape import code_tape
from runhere.languages.protocol import Build, Coloured, Completions, Rewritten
from runhere.machine.tapes import Loadable
from runhere.messages import translate
from runhere.text import ASSEMBLY_SOURCE, looks_like


class SourceEditing:
    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files = {path.lower(): data for path, data in files.items()} | dict(files)

    def text_of(self, program: Assembled) -> str:
        return program.text

    def build(self, text: str, name: str, _base: Loadable | None, /) -> Build:
        sources = Sources(text, name, lambda it: self._files.get(it, self._files.get(it.lower())))
        try:
            tape = code_tape(assemble(sources, code_of), name)
        except ListingError as error:
            raise ListingError(_in_editor(each, sources) for each in error.problems) from None
        warnings = tuple(each for each in tape.code.warnings if each.name == name)
        return Build(tape, tape.code, warnings=warnings)

    def is_program(self, pasted: str) -> bool:
        return looks_like(pasted) == ASSEMBLY_SOURCE

    def with_line(self, _text: str, _pasted: str, /) -> None:
        """Nothing says where a row belongs."""

    def merge(self, _text: str, _start: int, _end: int, _pasted: str, /) -> None:
        """Likewise."""

    def renumber(self, text: str, caret: int) -> Rewritten:
        return Rewritten(text, caret, translate("renumber_needless"))

    def colourer(self, _text: str, original: Assembled, /) -> Callable[[str], Coloured]:
        known = {"", *map(words_of, original.rows)}
        change = "replaced" if original.rows else ""
        return lambda row: Coloured(coloured(row), "" if words_of(row) in known else change)

    def complete(self, row_so_far: str) -> Completions:
        """In capitals, if that is how the word was begun."""
        typed = re.split(r"[^\w.]", row_so_far)[-1]
        case = str.upper if typed.isupper() else str.lower
        fitting = () if ";" in row_so_far else (it for it in USAGE if it.startswith(typed.lower()))
        usage = {case(word): case(word) + USAGE[word][len(word) :] for word in sorted(fitting)}
        return Completions(len(row_so_far) - len(typed), usage)

    def differences(self, mine: str, other: str) -> Iterator[tuple[str | None, str | None]]:
        old, new = mine.split("\n"), other.split("\n")
        for i, j, _ in changed(old, new):
            yield None if i is None else words_of(old[i]), None if j is None else words_of(new[j])


def _in_editor(problem: Problem, sources: Sources) -> Problem:
    """Only the main file is there, so what is wrong in another is shown where that is included."""
    if not (place := sources.inclusion_of(problem.name)):
        return problem
    message = translate(
        "source_mistake_in", row=problem.row, file=problem.name, cause=problem.message
    )
    return replace(place, message=message)
