"""STRUCT: a layout of fields, which gives each a label and lays down their bytes."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from runhere.languages.assembly.assembler.directives import data_of, packed
from runhere.languages.assembly.assembler.encoding import Content
from runhere.languages.assembly.assembler.numbers import WORD, Number, as_count
from runhere.languages.assembly.assembler.sjasmplus import data
from runhere.languages.assembly.assembler.sjasmplus.context import SjasmplusContext
from runhere.languages.assembly.assembler.sources import MAX_DEPTH
from runhere.languages.assembly.assembler.symbols import Kind
from runhere.languages.assembly.syntax.errors import FatalError, SourceError
from runhere.languages.assembly.syntax.rows import Row
from runhere.languages.assembly.syntax.statements import Statement
from runhere.languages.assembly.syntax.tokens import Token, Tokens, is_sign, split

MAX_FIELDS = 1000  # in one struct, with those of the structs in it

_SIZES = {"db": 1, "defb": 1, "byte": 1, "dw": 2, "defw": 2, "word": 2, "d24": 3}
_SIZES |= dict.fromkeys(("dd", "defd", "dword"), 4)


class Field(NamedTuple):
    """Some bytes of a struct, and what may be given in their place."""

    size: int
    content: Content
    takes: Literal["number", "text", "nothing"] = "nothing"


@dataclass
class Struct:
    """A struct's members with their values, and the offset of each that has a label."""

    members: "list[Field | Struct]" = field(default_factory=list)
    offsets: dict[str, int] = field(default_factory=dict)
    size: int = 0
    weight: int = 0  # how many members it has, at every depth
    depth: int = 1

    def fields(self) -> Iterator[Field]:
        """Its fields in order, with those of the structs in it."""
        for member in self.members:
            yield from member.fields() if isinstance(member, Struct) else (member,)


class Structs:
    """The structs of one pass, and the one that is being defined, if one is."""

    def __init__(self, context: SjasmplusContext) -> None:
        self._context = context
        self._defined: dict[str, Struct] = {}
        self.opened_by: Row | None = None  # the STRUCT that has yet to reach its ENDS
        self._name, self._draft = Token("name", "", 0, 0), Struct()

    def named(self, statement: Statement) -> Struct | None:
        """The struct whose name stands where a statement's operation would, if there is one."""
        if not (self._defined and statement.head) or statement.head.kind not in ("name", "word"):
            return None
        name = statement.head._replace(text=statement.written([statement.head], None))
        meanings = self._context.symbols.meanings(name)
        return next(filter(None, map(self._defined.get, meanings)), None)

    def begin(self, statement: Statement) -> None:
        """STRUCT, with a name and perhaps the offset of its first field."""
        name, *offset = statement.parts(1, 2)
        self._name, self._draft = statement.name_in(name), Struct()
        self.opened_by = self._context.row
        if offset:
            size = self._context.now(offset[0], as_count)
            self._append(statement, Field(size, lambda: bytes(size)))

    def add(self, statement: Statement) -> None:
        """Take a statement between STRUCT and ENDS, or the ENDS itself."""
        draft, label = self._draft, statement.label
        label = label and label._replace(text=label.text.removeprefix("."))
        if label and label.text in draft.offsets:
            raise SourceError(label.start, f"this STRUCT has a field {label.text[:40]} already")
        if label:
            draft.offsets[label.text] = draft.size
        if statement.operation == "ends":
            self.opened_by = None
            full = self._context.symbols.full_name(self._name)
            self._defined[full] = draft
            name = self._name._replace(start=statement.start)
            self._context.symbols.define_member(
                self._context.row, name, full, Number(draft.size), "equ"
            )
            self._label_fields(statement, full, draft, Number(0), "equ")
        elif statement.head:
            member = self._member(statement)
            if label and isinstance(member, Struct):
                inner = member.offsets.items()
                draft.offsets |= {f"{label.text}.{name}": draft.size + at for name, at in inner}
            self._append(statement, member)

    def place(self, statement: Statement, struct: Struct) -> None:
        """Lay down a struct's bytes or, after `=`, only label its fields from some address on."""
        context, label, rest = self._context, statement.label, statement.rest
        is_overlay = bool(rest) and is_sign(rest[0], "=")
        start = (context.number_now(rest[1:]) or Number(0)) if is_overlay else context.here()
        if label and (symbol := context.label(statement, label, start)):
            self._label_fields(statement, symbol.name, struct, start, "label")
        for size, content, takes in (
            () if is_overlay else self._with_values(statement, struct).fields()
        ):
            is_word = takes == "number" and size == 2
            context.output.add(context.row, "words" if is_word else "bytes", size, content)

    def _member(self, statement: Statement) -> Field | Struct:
        context, head = self._context, statement.head
        if struct := self.named(statement):
            return self._with_values(statement, struct)
        match word := statement.operation or (head.text.lower() if head else ""):
            case _ if word in _SIZES:
                parts, size = statement.parts(0, 1), _SIZES[word]
                content = self._number(parts[0], size) if parts else bytes(size)
                return Field(size, content, "number")
            case "ds" | "defs" | "block" | "#":
                return Field(*data.space(context, statement))
            case "align" | "##":
                return Field(*data.alignment(context, statement, self._draft.size))
            case "text" if items := _items(statement, statement.rest):
                given = split(_inside(items[1]) or items[1]) if items[1:] else []
                size = context.now(items[0], as_count)
                return Field(*data.padded(context, statement, given, size), "text")
        kinds = "BYTE, WORD, D24, DWORD, TEXT, BLOCK, ALIGN and other structs"
        raise statement.error(f"a STRUCT can hold only {kinds}: is its ENDS missing?")

    def _append(self, statement: Statement, member: Field | Struct) -> None:
        draft = self._draft
        draft.members.append(member)
        draft.size += member.size
        draft.weight += 1
        if isinstance(member, Struct):
            draft.weight += member.weight
            draft.depth = max(draft.depth, member.depth + 1)
        fields = max(draft.weight, len(draft.offsets))
        if fields > MAX_FIELDS or draft.size > WORD or draft.depth > MAX_DEPTH:
            limit = f"{MAX_FIELDS:,} fields, {WORD:,} bytes, or {MAX_DEPTH} structs deep"
            raise FatalError(statement.start, f"this STRUCT is past the limit of {limit}")

    def _label_fields(
        self, statement: Statement, full: str, struct: Struct, start: Number, kind: Kind
    ) -> None:
        context = self._context
        context.budget.spend(statement, 0, 4 * len(struct.offsets))
        for name, offset in struct.offsets.items():
            value = Number(start.exact + offset, start.labels)
            context.symbols.define_member(
                context.row, statement.tokens[0], f"{full}.{name}", value, kind
            )

    def _with_values(self, statement: Statement, struct: Struct) -> Struct:
        """A struct with the values that a statement gives in place of its own."""
        self._context.budget.spend(statement, 0, 2 * struct.weight)
        inside = _inside(statement.rest)
        return self._filled_from(statement, struct, statement.rest if inside is None else inside)

    def _filled_from(self, statement: Statement, struct: Struct, tokens: Tokens) -> Struct:
        items = deque(_items(statement, tokens))
        filled = self._filled(statement, struct, items)
        if extra := next(filter(None, items), None):
            raise SourceError(extra[0].start, "the struct has no field left for this value")
        return filled

    def _filled(self, statement: Statement, struct: Struct, items: deque[Tokens]) -> Struct:
        """Take values for a struct's members. One that is a struct may have its own in braces."""
        members: list[Field | Struct] = []
        for member in struct.members:
            inside = _inside(items[0]) if items else None
            if isinstance(member, Struct) and inside is None:
                member = self._filled(statement, member, items)
            elif isinstance(member, Struct):
                member = self._filled_from(statement, member, items.popleft()[1:-1])
            elif items and member.takes != "nothing" and (item := items.popleft()):
                member = member._replace(content=self._content(statement, member, item))
            if isinstance(member, Field) and not self.opened_by:
                self._context.address += member.size  # since `$` is each field's own address
            members.append(member)
        return replace(struct, members=members)

    def _content(self, statement: Statement, old: Field, item: Tokens) -> Content:
        if old.takes == "number":
            return self._number(item, old.size)
        inside = _inside(item)
        text = data.joined(self._context, statement, split(item if inside is None else inside))
        return lambda: (data_of(text) + data_of(old.content)[len(data_of(text)) :])[: old.size]

    def _number(self, tokens: Tokens, size: int) -> Content:
        """A field's value. An error in it is shown in this row, wherever the struct is used."""
        value, row = self._context.value(tokens), self._context.row
        content = packed(tokens[0], value, size)

        def placed() -> bytes:
            try:
                return data_of(content)
            except SourceError as error:
                error.row = error.row or row
                raise

        return placed if callable(content) else content


def _items(statement: Statement, tokens: Tokens) -> list[Tokens]:
    """Split tokens at the commas that are in no braces."""
    items: list[list[Token]] = [[]]
    depth = 0
    for token in tokens:
        depth += is_sign(token, "{") - is_sign(token, "}")
        if is_sign(token, ",") and not depth:
            items.append([])
        else:
            items[-1].append(token)
    if depth > 0:
        raise SourceError(statement.tokens[-1].end, "a } is missing here")
    return [*items] if tokens else []


def _inside(tokens: Tokens) -> Tokens | None:
    """The tokens between a pair of braces, if that pair encloses them all."""
    depth = 0
    for at, token in enumerate(tokens):
        depth += is_sign(token, "{") - is_sign(token, "}")
        if depth <= 0:
            return tokens[1:-1] if 0 < at == len(tokens) - 1 else None
    return None
