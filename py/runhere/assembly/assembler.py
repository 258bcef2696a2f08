"""Assembles in one pass. No size may depend on a label further down, so each row gets its address
as it is read, and its bytes are worked out when all labels are known."""

from collections.abc import Callable

from runhere.assembly import advice
from runhere.assembly.assembled import Assembled, Span
from runhere.assembly.encoding import byte, encode
from runhere.assembly.expressions import WORD, Codes, Expressions
from runhere.assembly.flow import Flow
from runhere.assembly.instructions import MNEMONICS
from runhere.assembly.output import Output
from runhere.assembly.reporting import Reporter
from runhere.assembly.rows import Row, SourceError, Tokens, split
from runhere.assembly.sources import Sources
from runhere.assembly.statements import NAMING, Statement
from runhere.assembly.symbols import MOST_SUGGESTIONS, Symbol, Value, known
from runhere.assembly.tokens import Token


def assemble(sources: Sources, codes: Codes = lambda _: None) -> Assembled:
    """Raises ListingError with all that is wrong."""
    return _Assembler(sources, codes).assembled()


class _Assembler:
    def __init__(self, sources: Sources, codes: Codes) -> None:
        self._sources, self._report = sources, Reporter(sources)
        self._expressions = Expressions(self._report, codes)
        self._symbols, self._output = self._expressions.symbols, Output(self._report)
        self._entry: Value | None = None
        self._doubted = 0

    def assembled(self) -> Assembled:
        output, report = self._output, self._report
        Flow(self._expressions, report, self._place).go_through(self._sources.rows)
        self._symbols.complete = True
        output.fill()
        report.finish()
        spans = tuple(Span(start, end, report.place(row)) for start, end, row in output.spans)
        start, end = spans[0].start if spans else 0, max((each.end for each in spans), default=0)
        return Assembled(
            texts=self._sources.texts,
            files=self._sources.files,
            start=start,
            code=bytes(output.memory[start:end]),
            entry=(output.first_origin or 0) if self._entry is None else known(self._entry),
            spans=spans,
            pieces=output.pieces,
            labels=self._symbols.values("label"),
            namesakes=self._symbols.addresses(),
            constants=self._symbols.values("equ"),
            leads_to=output.leads_to,
            warnings=report.warnings,
        )

    def _place(self, statement: Statement) -> None:
        row, label, operation, rest = statement
        word, output, expressions = statement.word, self._output, self._expressions
        self._symbols.here = output.address & WORD
        if word == "org":
            output.move(row, expressions.now(row, statement.parts(1, 1)[0], output.address & WORD))
        if label and word not in NAMING:
            self._label(row, label)
        match word:
            case _ if operation and word in MNEMONICS:
                output.add(row, "instruction", *encode(row, operation, split(rest), expressions))
            case "" if operation:
                output.lead(row)
            case "equ" | "defl":
                self._define(statement)
            case "db" | "defb" | "defm":
                for part in statement.parts(1):
                    output.add(row, "bytes", *self._bytes(row, part))
            case "dw" | "defw":
                for part in statement.parts(1):
                    output.add(row, "words", 2, _word(expressions.value(row, part)))
            case "ds" | "defs":
                size, *filler = statement.parts(1, 2)
                count = expressions.now(row, size)
                fill = self._byte(row, filler[0]) if filler else lambda: b"\0"
                output.add(row, "bytes", count, lambda: fill() * count)
            case "include":
                self._file(statement)
            case "incbin":
                data = self._file(statement)
                output.add(row, "bytes", len(data), lambda: data)
            case "end" if parts := statement.parts(0, 1):
                self._entry = self._checked(row, expressions.value(row, parts[0]))
            case ".error":
                raise statement.error(rest[0].text[:200] if rest else "an error")
            case ".warning":
                self._report.warn(row, row.start, rest[0].text[:200] if rest else "a warning")

    def _label(self, row: Row, name: Token) -> None:
        try:
            symbol = self._symbols.define(row, name, self._output.address & WORD)
        except SourceError as error:
            self._report.error(error)
            return
        self._output.lead(row)
        if len(row.tokens) == 1 and name.start:
            self._report.at_the_end(row, lambda: self._doubt(row, symbol))

    def _doubt(self, row: Row, symbol: Symbol) -> None:
        """An instruction that is misspelt, and alone on its row, passes for a label."""
        if not symbol.used:
            self._doubted += 1
            hint = advice.hint(symbol.name) if self._doubted <= MOST_SUGGESTIONS else ""
            self._report.warn(row, row.start, f"this is taken for a label{hint}")

    def _define(self, statement: Statement) -> None:
        row, name, word = statement.row, statement.label, statement.word
        if not name:
            raise statement.error(f"{word.upper()} needs a name before it")
        try:
            value = self._expressions.value(row, statement.parts(1, 1)[0])
        except SourceError:
            self._symbols.excuse(name.text)
            raise
        symbol = self._symbols.define(row, name, value, "equ" if word == "equ" else "defl")
        self._checked(row, symbol.value or 0)

    def _checked(self, row: Row, value: Value) -> Value:
        """Whether or not anything comes to use it."""
        if not isinstance(value, int):
            self._report.at_the_end(row, value)
        return value

    def _bytes(self, row: Row, part: Tokens) -> tuple[int, Callable[[], bytes]]:
        if len(part) == 1 and part[0].kind == "string":
            data = self._expressions.string(row, part[0])
            return len(data), lambda: data
        return 1, self._byte(row, part)

    def _byte(self, row: Row, part: Tokens) -> Callable[[], bytes]:
        value = self._expressions.value(row, part)
        return lambda: bytes([byte(row, part[0].start, known(value), self._report.warn)])

    def _file(self, statement: Statement) -> bytes:
        row, rest = statement.row, statement.rest
        if len(rest) != 1 or (path := self._sources.named.get(row.line)) is None:
            raise statement.error(f"{statement.word.upper()} needs one file's name, and no more")
        if not isinstance(path, str):
            raise SourceError(row, rest[0].start, str(path))
        return self._sources.files[path]


def _word(value: Value) -> Callable[[], bytes]:
    return lambda: known(value).to_bytes(2, "little")
