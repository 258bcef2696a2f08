"""The state of one pass through a source in sjasmplus's dialect."""

from collections.abc import Callable
from dataclasses import replace

from runhere.languages.assembly.assembler.assembled import Assembled
from runhere.languages.assembly.assembler.context import Codes, Context
from runhere.languages.assembly.assembler.numbers import Number
from runhere.languages.assembly.assembler.reporting import SourceDiagnostics
from runhere.languages.assembly.assembler.sjasmplus.expressions import SjasmplusParser
from runhere.languages.assembly.assembler.sjasmplus.instructions import Options
from runhere.languages.assembly.assembler.sjasmplus.labels import Facts, Labels
from runhere.languages.assembly.assembler.sjasmplus.substitution import Defines
from runhere.languages.assembly.assembler.sources import Sources
from runhere.languages.assembly.assembler.symbols import Symbol
from runhere.languages.assembly.lint import spelling
from runhere.languages.assembly.syntax import sjasmplus
from runhere.languages.assembly.syntax.errors import SourceError
from runhere.languages.assembly.syntax.statements import Statement
from runhere.languages.assembly.syntax.tokens import Token

MOST_LOADERS = 8


class SjasmplusContext(Context[Labels]):
    """One of the passes that it takes for a source's labels to settle."""

    DIALECT = "sjasmplus"
    PARSER = SjasmplusParser
    OPERATIONS = sjasmplus.OPERATIONS - frozenset(sjasmplus.REFUSED)
    CONSTANTS = ("equ", "defl")

    def __init__(self, sources: Sources, codes: Codes, earlier: Facts) -> None:
        super().__init__(sources, codes, SourceDiagnostics(sources), Labels(earlier))
        self.defines = Defines(self.budget)
        self.options = Options()
        self.pushed_options: list[Options] = []
        self.displacement: int | None = None  # inside DISP: where code runs, less where it is put
        self.snapshot_start: Callable[[], int] | None = None  # as SAVESNA gives it
        self.file_starts: list[Callable[[], int]] = []  # as SAVEBIN and OUTPUT give them
        self.basic: list[tuple[Callable[[], int], Callable[[], int]]] = []  # starts and lengths

    def mark_address(self) -> None:
        self.address = self.output.address + (self.displacement or 0)

    def stored_at(self) -> Number:
        """The value of `$$$`."""
        return Number(self.address - (self.displacement or 0), 1)

    def assembled(self) -> Assembled:
        """What SAVETAP saves as BASIC is the program's own loader, and ours takes its place."""
        made = super().assembled()
        for start, length in self.basic[:MOST_LOADERS]:
            made = _without(made, range(start(), start() + length()))
        return made

    def _entry(self) -> int:
        """A snapshot's start, or else END's, or else that of a file that begins with code."""
        if self.snapshot_start:
            return self.snapshot_start()
        code = {each.address for each in self.output.chunks if each.kind == "instruction"}
        starts = () if self.end else (start() for start in self.file_starts)
        return next((start for start in starts if start in code), super()._entry())

    def _may_be_misspelt(self, statement: Statement, name: Token) -> bool:
        is_instruction = not statement.head and name.text.lower() in sjasmplus.MNEMONICS
        return is_instruction or super()._may_be_misspelt(statement, name)

    def _require_use(self, name: Token, symbol: Symbol) -> None:
        if name.text.lower() in sjasmplus.MNEMONICS and not self.symbols.is_used(symbol):
            raise SourceError(name.start, spelling.needs_indent(name.text))
        super()._require_use(name, symbol)


def _without(made: Assembled, loader: range) -> Assembled:
    """A program without some addresses, if they have an ORG to themselves and are not all of it."""
    kept = tuple(it for it in made.spans if it.end <= loader.start or it.start >= loader.stop)
    inside = [it for it in made.spans if it.start in loader and it.end <= loader.stop]
    if not kept or len(inside) != 1 or len(kept) + 1 != len(made.spans):
        return made
    start, end = kept[0].start, max(each.end for each in kept)
    return replace(
        made,
        start=start,
        code=made.code[start - made.start : end - made.start],
        entry=start if made.entry in loader else made.entry,
        spans=kept,
        chunks=tuple(each for each in made.chunks if each.address not in loader),
    )
