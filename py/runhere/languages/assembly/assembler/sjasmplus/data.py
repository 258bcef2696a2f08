"""sjasmplus's directives that lay down bytes, beyond DB and DW."""

import re
from collections.abc import Sequence

from runhere.languages.assembly.assembler.directives import bytes_of, data_of, datum_of, packed
from runhere.languages.assembly.assembler.encoding import Content
from runhere.languages.assembly.assembler.expressions import Expression
from runhere.languages.assembly.assembler.numbers import Number, NumberError, as_count, known
from runhere.languages.assembly.assembler.sjasmplus.context import SjasmplusContext
from runhere.languages.assembly.syntax.statements import Statement
from runhere.languages.assembly.syntax.tokens import Tokens, as_typed, split

Run = tuple[int, Content]  # some bytes, and how many there are


def define_long(context: SjasmplusContext, statement: Statement, size: int) -> None:
    """D24 and DD: three or four bytes for each value."""
    for part in statement.parts(1):
        value = context.value(part)
        context.output.add(context.row, "bytes", size, packed(part[0], value, size))


def define_text(context: SjasmplusContext, statement: Statement) -> None:
    """DZ, DC and the three ABYTEs: as DB, with an offset, a last zero or top bits on strings."""
    word, parts = statement.operation, statement.parts(1)
    offset: Expression = Number(0)
    if word.startswith("abyte"):
        offset, parts[0] = context.PARSER.first_of(statement, parts[0])
    added = offset.evaluate(context)
    for part in parts:
        token, expression = datum = datum_of(statement, part, context.PARSER.parse)
        size, content = bytes_of(context, datum)
        is_character = size == 1 and as_typed(statement.text[token.start]) == "'"
        top = 0x80 if word.endswith("c") and not expression and not is_character else 0

        def changed(content: Content = content, top: int = top) -> bytes:
            *most, last = ((code + known(added).exact) & 0xFF for code in data_of(content))
            return bytes([*most, last | top])

        context.output.add(context.row, "bytes", size, changed)
    if word.endswith("z"):
        context.output.add(context.row, "bytes", 1, b"\0")


def define_graphics(context: SjasmplusContext, statement: Statement) -> None:
    """DG: a bit for each character, which is 0 for a dash, a dot or an underscore."""
    pixels = "".join(statement.parts(1, 1)[0][0].text.split())
    if len(pixels) % 8:
        raise statement.error(f"DG needs eight characters for each byte, and has {len(pixels)}")
    bits = "".join("0" if pixel in "-._" else "1" for pixel in pixels)
    data = int(bits, 2).to_bytes(len(bits) // 8)
    context.output.add(context.row, "bytes", len(data), data)


def define_hex(context: SjasmplusContext, statement: Statement) -> None:
    """DH: a byte for each pair of hexadecimal digits."""
    try:
        data = bytes.fromhex(re.sub('[",]', " ", statement.parts(1, 1)[0][0].text))
    except ValueError:
        message = f"{statement.operation.upper()} needs pairs of hexadecimal digits, as in 01 FF"
        raise statement.error(message) from None
    context.output.add(context.row, "bytes", len(data), data)


def space(context: SjasmplusContext, statement: Statement) -> Run:
    """DS: so many bytes, which begin with any that are given. The last of those fills the rest."""
    size, *given = statement.parts(1)
    return padded(context, statement, given, context.now(size, as_count))


def alignment(context: SjasmplusContext, statement: Statement, address: int) -> Run:
    """ALIGN: the bytes from an address up to the next multiple of a power of two."""
    parts = statement.parts(0, 2)
    step = context.now(parts[0], _as_power_of_two, 1) if parts else 4
    return padded(context, statement, parts[1:], -address % step)


def padded(
    context: SjasmplusContext, statement: Statement, parts: Sequence[Tokens], size: int
) -> Run:
    """Operands like DB's, cut to a size or filled up to it with their last byte."""
    start = joined(context, statement, parts)

    def content() -> bytes:
        data = data_of(start) or b"\0"
        return data[:size].ljust(size, data[-1:])

    return size, content


def joined(context: SjasmplusContext, statement: Statement, parts: Sequence[Tokens]) -> Content:
    """The bytes of operands like DB's."""
    runs = [bytes_of(context, datum_of(statement, part, context.PARSER.parse)) for part in parts]
    context.budget.spend(statement, 0, sum(size for size, _ in runs) // 8)
    return lambda: b"".join(data_of(content) for _, content in runs)


def include_binary(context: SjasmplusContext, statement: Statement) -> None:
    """INCBIN, with an offset and a length. One that is negative counts from the file's end."""
    data, parts = context.sources.files[file_in(context, statement, 3)], split(statement.rest)
    offset, length = (
        context.now(part, lambda number: number.exact) if part else None
        for part in [*parts, (), ()][1:3]
    )
    start = len(data) + offset if offset and offset < 0 else offset or 0
    end = len(data) if length is None else (len(data) if length < 0 else start) + length
    if not 0 <= start <= end <= len(data):
        raise statement.error(f"this asks for bytes {start} to {end} of a file of {len(data)}")
    context.output.add(context.row, "bytes", end - start, data[start:end])


def file_in(context: SjasmplusContext, statement: Statement, most_operands: int) -> str:
    """The path of the file that a statement names. With < >, the main folder is tried first."""
    first = statement.parts(1, most_operands)[0]
    if len(first) != 1 or first[0].kind != "text":
        raise statement.error(f"{statement.operation.upper()} needs one file's name")
    nearest = statement.text[first[0].start] != "<"
    return context.sources.path_of(context.row, first[0], nearest=nearest)


def _as_power_of_two(number: Number) -> int:
    if not 0 < number.exact <= 0x8000 or number.exact.bit_count() != 1:
        raise NumberError(f"ALIGN takes 1, 2, 4 and so on up to 32768, and this is {number}")
    return number.exact
