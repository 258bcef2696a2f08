"""The assembler, which reads its source in one pass.

No size may depend on a label further down, so each row gets its address as it is read, and its
bytes are worked out when all labels are known.
"""

from collections.abc import Callable
from functools import cached_property

from runhere.languages.assembly.assembler.arithmetic import WORD, Number, as_byte, as_count, as_word
from runhere.languages.assembly.assembler.assembled import Assembled, Segment
from runhere.languages.assembly.assembler.encoding import encode
from runhere.languages.assembly.assembler.expressions import Codes, Expressions, checked
from runhere.languages.assembly.assembler.flow import Flow
from runhere.languages.assembly.assembler.output import Output
from runhere.languages.assembly.assembler.reporting import SourceDiagnostics
from runhere.languages.assembly.assembler.sources import Sources
from runhere.languages.assembly.assembler.symbols import MOST_SUGGESTIONS, Symbol, known
from runhere.languages.assembly.lint import advice
from runhere.languages.assembly.syntax.instructions import MNEMONICS
from runhere.languages.assembly.syntax.rows import Row, SourceError, Tokens, is_sign, split
from runhere.languages.assembly.syntax.statements import NAMING, Statement
from runhere.languages.assembly.syntax.tokens import Token


def assemble(sources: Sources, codes: Codes = lambda _: None) -> Assembled:
    """Assemble a source. Raises DiagnosticError with every mistake in it."""
    return _Assembler(sources, codes).assembled()


class _Assembler:
    def __init__(self, sources: Sources, codes: Codes) -> None:
        self._sources, self._report = sources, SourceDiagnostics(sources)
        self._expressions = Expressions(self._report, codes)
        self._symbols, self._output = self._expressions.symbols, Output(self._report)
        self._entry: Callable[[], int] | None = None
        self._unused_labels = 0

    def assembled(self) -> Assembled:
        output, report = self._output, self._report
        Flow(self._expressions, report, output, self._place).run(self._sources.rows)
        self._symbols.complete = True
        output.fill()
        report.finish()
        spans = tuple(Segment(start, end, report.place(row)) for start, end, row in output.spans)
        start, end = spans[0].start if spans else 0, max((each.end for each in spans), default=0)
        return Assembled(
            texts=self._sources.texts,
            files=self._sources.files,
            start=start,
            code=bytes(output.memory[start:end]),
            entry=(output.first_origin or 0) if self._entry is None else self._entry(),
            spans=spans,
            chunks=output.chunks,
            labels=self._symbols.values("label"),
            label_addresses=self._symbols.addresses(),
            constants=self._symbols.values("equ"),
            leads_to=output.leads_to,
            warnings=tuple(sorted(report.warnings)),
        )

    def _place(self, statement: Statement) -> None:
        row, label, operation, rest = statement
        word, output, expressions = statement.word, self._output, self._expressions
        self._symbols.here = self._address()
        if word == "org":
            (origin,) = statement.parts(1, 1)
            output.move(row, expressions.now(row, origin, as_word, output.address & WORD))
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
                    output.add(row, "words", 2, self._word(row, part))
            case "ds" | "defs":
                size, *filler = statement.parts(1, 2)
                count = expressions.now(row, size, as_count)
                fill = self._byte(row, filler[0]) if filler else lambda: b"\0"
                output.add(row, "bytes", count, lambda: fill() * count)
            case "include":
                self._file(statement)
            case "incbin":
                data = self._file(statement)
                output.add(row, "bytes", len(data), lambda: data)
            case "end" if parts := statement.parts(0, 1):
                self._entry = self._later(row, parts[0], as_word)
                self._report.at_the_end(row, self._entry)
            case ".error":
                raise statement.error(rest[0].text[:200] if rest else "an error")
            case ".warning":
                self._report.warn(row, row.start, rest[0].text[:200] if rest else "a warning")

    def _address(self) -> Number:
        """The address of the next byte. Just past the end of memory, it wraps round to 0."""
        address = self._output.address
        return Number(address & WORD, labels=1, wraps=address > WORD)

    def _label(self, row: Row, name: Token) -> None:
        try:
            symbol = self._symbols.define(row, name, self._address())
        except SourceError as error:
            self._report.error(error)
            return
        self._output.lead(row)
        has_colon = len(row.tokens) > 1 and is_sign(row.tokens[1], ":")
        is_indented = row.text[: name.start].isspace()
        if not has_colon and (is_indented or advice.is_typo(name.text)):
            self._report.at_the_end(row, lambda: self._require_use(row, symbol))

    def _require_use(self, row: Row, symbol: Symbol) -> None:
        """Refuse a label that nothing refers to, since it may be a misspelt instruction."""
        if symbol.used or symbol.name in self._mentioned:
            return
        self._unused_labels += 1
        hint = advice.hint(symbol.name) if self._unused_labels <= MOST_SUGGESTIONS else ""
        message = (
            f"{symbol.name[:40]} is not an instruction, and nothing uses it as a label"
            f"{hint or '.'} If it is a label, put a colon after it"
        )
        raise SourceError(row, row.start, message)

    @cached_property
    def _mentioned(self) -> set[str]:
        """The names in operands, even in rows that an IF skips or in a macro that is not used."""
        rows = self._sources.rows
        return {token.text for row in rows for token in row.tokens[1:] if token.kind == "name"}

    def _define(self, statement: Statement) -> None:
        row, name, word = statement.row, statement.label, statement.word
        if not name:
            raise statement.error(f"{word.upper()} needs a name before it")
        try:
            value = self._expressions.value(row, statement.parts(1, 1)[0])
        except SourceError:
            self._symbols.give_placeholder(name.text)
            raise
        symbol = self._symbols.define(row, name, value, "equ" if word == "equ" else "defl")
        if callable(symbol.value):  # it is checked whether or not anything comes to use it
            self._report.at_the_end(row, symbol.value)

    def _bytes(self, row: Row, part: Tokens) -> tuple[int, Callable[[], bytes]]:
        if len(part) == 1 and part[0].kind == "string":
            data = self._expressions.string(row, part[0])
            return len(data), lambda: data
        return 1, self._byte(row, part)

    def _byte(self, row: Row, part: Tokens) -> Callable[[], bytes]:
        value = self._later(row, part, as_byte)
        return lambda: bytes([value()])

    def _word(self, row: Row, part: Tokens) -> Callable[[], bytes]:
        value = self._later(row, part, as_word)
        return lambda: value().to_bytes(2, "little")

    def _later(self, row: Row, part: Tokens, use: Callable[[Number], int]) -> Callable[[], int]:
        """Read an expression now. The result works it out once every label is known."""
        value = self._expressions.value(row, part)
        return lambda: checked(row, part[0], use, known(value))

    def _file(self, statement: Statement) -> bytes:
        row, rest = statement.row, statement.rest
        if len(rest) != 1 or (path := self._sources.named.get(row.line)) is None:
            raise statement.error(f"{statement.word.upper()} needs one file's name, and no more")
        if not isinstance(path, str):
            raise SourceError(row, rest[0].start, str(path))
        return self._sources.files[path]
