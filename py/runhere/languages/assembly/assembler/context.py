"""The state of one pass through a source, which directives change and expressions look at.

Each row gets its address as it is read, and its bytes are worked out when all labels are known.
"""

from collections.abc import Callable, Collection, Iterable
from operator import itemgetter
from typing import ClassVar, Generic, TypeVar

from runhere.diagnostics import MAX_DIAGNOSTICS
from runhere.languages.assembly.assembler.assembled import Assembled, Segment
from runhere.languages.assembly.assembler.budget import Budget
from runhere.languages.assembly.assembler.expressions import Parser, checked
from runhere.languages.assembly.assembler.numbers import Number, Value, known
from runhere.languages.assembly.assembler.output import Output
from runhere.languages.assembly.assembler.reporting import SourceDiagnostics
from runhere.languages.assembly.assembler.sources import Sources
from runhere.languages.assembly.assembler.symbols import MOST_SUGGESTIONS, Kind, Symbol, Symbols
from runhere.languages.assembly.lint import spelling
from runhere.languages.assembly.syntax.errors import FatalError, SourceError
from runhere.languages.assembly.syntax.rows import Line, Row
from runhere.languages.assembly.syntax.statements import EMPTY, Statement
from runhere.languages.assembly.syntax.tokens import BYTE_ESCAPE, Token, Tokens

Codes = Callable[[str], int | None]  # gives the machine's code for a character beyond ASCII
Use = Callable[[Number], int]  # turns a number into what a directive needs, or refuses it

Table = TypeVar("Table", bound=Symbols, covariant=True)


class Context(Generic[Table]):
    """One pass: its symbols, its output, its diagnostics, and the row that it has reached."""

    DIALECT: ClassVar[str]  # as people write it
    PARSER: ClassVar[type[Parser]]
    OPERATIONS: ClassVar[Collection[str]]
    CONSTANTS: ClassVar[tuple[Kind, ...]]  # the kinds of symbol that a debugger shows as such

    def __init__(
        self, sources: Sources, codes: Codes, report: SourceDiagnostics, symbols: Table
    ) -> None:
        self.sources, self.report, self.symbols = sources, report, symbols
        self.output, self.budget = Output(report), Budget()
        self.row = Row("", 1, EMPTY)
        self.address = 0  # at which the present statement will run
        self.end: Callable[[], int] | None = None  # the address that END names
        self._codes = codes
        self._unready: set[Line] = set()  # rows that `now` has failed, which is slow to do again
        self._suggestions = 0

    def mark_address(self) -> None:
        """Make `$` the address of the next byte."""
        self.address = self.output.address

    def here(self) -> Number:
        """The value of `$`."""
        return Number(self.address, 1)

    def value_of(self, name: Token) -> Value:
        """The value of a name in the present row."""
        return self.symbols.value(self.row, name)

    def is_defined(self, name: Token) -> bool:
        """Whether a name in the present row has a value."""
        return self.symbols.is_defined(self.row, name)

    def string(self, token: Token) -> bytes:
        """A string's bytes, in the machine's character set."""
        if token.text.isascii():
            return token.text.encode()
        return bytes(self._code(token, char) for char in token.text)

    def value(self, tokens: Tokens) -> Value:
        """The value of some tokens of the present row."""
        return self.PARSER.parse(self.row.statement, tokens).evaluate(self)

    def later(self, tokens: Tokens, use: Use) -> Callable[[], int]:
        """Read an expression now. The result works it out once every label is known."""
        value = self.value(tokens)
        return lambda: checked(tokens[0].start, use, known(value))

    def now(self, tokens: Tokens, use: Use, otherwise: int = 0) -> int:
        """A value that decides the addresses of the rows below, and so cannot wait for them.

        If it is wrong, that is reported and the result is `otherwise`, so that assembly can go on.
        """
        number = self.number_now(tokens)
        try:
            return otherwise if number is None else checked(tokens[0].start, use, number)
        except SourceError as error:
            self.report.error(self.row, error)
            return otherwise

    def number_now(self, tokens: Tokens) -> Number | None:
        """An expression's value if it can be had yet. Otherwise the reason is reported later."""
        row, value = self.row, self.value(tokens)
        if not callable(value):
            return value

        def explain() -> None:
            known(value)  # which raises a better reason, if there is one
            message = f"{row.operation.upper()} can use only labels that are defined above it"
            raise SourceError(tokens[0].start, message)

        if row.line not in self._unready and len(self._unready) <= MAX_DIAGNOSTICS:
            try:
                return value()
            except FatalError:
                raise
            except SourceError:
                self._unready.add(row.line)
                self.report.at_the_end(row, explain)
        return None

    def label(self, statement: Statement, name: Token, value: Number) -> Symbol | None:
        """Define the label of the present row. If that is wrong, the rest of it is still read."""
        row = self.row
        try:
            symbol = self.symbols.define(row, name, value)
        except FatalError:
            raise
        except SourceError as error:
            self.report.error(row, error)
            return None
        self.output.lead(row)
        if not statement.has_colon and self._may_be_misspelt(statement, name):
            self.report.at_the_end(row, lambda: self._require_use(name, symbol))
        return symbol

    def suggestible(self, macros: Iterable[str] = ()) -> list[str]:
        """The words to search for one that was misspelt. That is slow, so soon there are none."""
        self._suggestions += 1
        return [*sorted(self.OPERATIONS), *macros] if self._suggestions <= MOST_SUGGESTIONS else []

    def assembled(self) -> Assembled:
        """The result, once every row has been read. Raises DiagnosticError with every mistake."""
        output, report, symbols = self.output, self.report, self.symbols
        memory = output.filled()
        report.finish()
        spans = tuple(Segment(start, end, report.place(row)) for start, end, row in output.spans)
        start, end = spans[0].start if spans else 0, max((each.end for each in spans), default=0)
        labels = symbols.values("label")
        return Assembled(
            texts=self.sources.texts,
            files=self.sources.files,
            dialect=self.DIALECT.lower(),
            start=start,
            code=bytes(memory[start:end]),
            entry=self._entry(),
            spans=spans,
            chunks=tuple(sorted(output.chunks, key=itemgetter(0))),
            labels=labels,
            label_addresses={
                name: it for name, it in symbols.addresses().items() if name in labels
            },
            constants=symbols.values(*self.CONSTANTS),
            leads_to=output.leads_to,
            warnings=tuple(sorted(report.warnings)),
        )

    def _entry(self) -> int:
        return self.end() if self.end else self.output.first_origin or 0

    def _may_be_misspelt(self, statement: Statement, name: Token) -> bool:
        """Whether a label with no colon looks like an attempt at an instruction."""
        is_alone = not statement.head
        return spelling.is_typo(name.text) or (is_alone and spelling.has_stray_letter(name.text))

    def _require_use(self, name: Token, symbol: Symbol) -> None:
        if not self.symbols.is_used(symbol):
            raise SourceError(name.start, spelling.unused_label(name.text, self.suggestible()))

    def _code(self, token: Token, char: str) -> int:
        if char.isascii() or 0 <= ord(char) - BYTE_ESCAPE <= 0xFF:
            return ord(char) & 0xFF
        if (code := self._codes(char)) is None:
            raise SourceError(token.start, f"there is no code for {char!r}: write a number")
        message = f"{char} is stored as {code}, which {self.DIALECT} would not do"
        self.report.warn(self.row, token.start, message)
        return code
