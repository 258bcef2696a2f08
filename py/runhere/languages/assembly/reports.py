"""An assembled program as text for its programmer: a symbol file, and a listing."""

from collections.abc import Iterator
from typing import NamedTuple

from runhere.diagnostics import printable
from runhere.languages.assembly.assembler.assembled import Assembled, Chunk
from runhere.languages.assembly.assembler.disassembler import LONGEST, instruction_at
from runhere.languages.assembly.syntax.rows import Line, line_of
from runhere.languages.assembly.timing import t_states

MOST_DATA = 4 * LONGEST  # bytes that are shown of one run of data


class _Entry(NamedTuple):
    """The columns of one row of a listing."""

    number: str = ""
    address: str = ""
    data: str = ""
    time: str = ""
    text: str = ""

    def __str__(self) -> str:
        number, address, data, time, text = self
        shown = printable(text.expandtabs())
        return f"{number:>5}  {address:4}  {data:11}  {time:>5}  {shown}".rstrip() + "\n"


def symbols_of(code: Assembled) -> str:
    """Each label and constant in order of value, as rows that either dialect can include."""
    in_order = sorted(code.names.items(), key=lambda symbol: symbol[::-1])
    return "".join(f"{name}: EQU 0x{value:04X}\n" for name, value in in_order)


def listing_of(code: Assembled) -> str:
    """Each row of each file, with what it made. A macro's bytes are under the row that calls it."""
    made: dict[Line, list[Chunk]] = {}
    for chunk in code.chunks:
        made.setdefault(chunk.callers[-1] if chunk.callers else chunk.line, []).append(chunk)
    parts = [str(_Entry("Row", "Addr", "Bytes", "T", "Source"))]
    for file, rows in code.texts.items():
        if file:
            parts += "\n", str(_Entry(text=f"; {file}"))
        for number, text in enumerate(rows if rows[-1] else rows[:-1], 1):
            parts += map(str, _entries(code, number, text, made.get(line_of(file, number), [])))
    return "".join(parts)


def _entries(code: Assembled, number: int, text: str, chunks: list[Chunk]) -> Iterator[_Entry]:
    """A row that makes more than one instruction has each spelt out below it."""
    entries = [entry for chunk in _joined(chunks) for entry in _entries_of(code, chunk)]
    is_spelt_out = any(each.kind == "instruction" for each in chunks) and (
        len(chunks) > 1 or chunks[0].callers
    )
    first = _Entry() if is_spelt_out or not entries else entries.pop(0)
    yield first._replace(number=str(number), text=text)
    yield from entries


def _joined(chunks: list[Chunk]) -> list[Chunk]:
    """The chunks with each run of data made one."""
    found: list[Chunk] = []
    for chunk in chunks:
        last = found[-1] if found else None
        follows = last and last.address + last.size == chunk.address
        if last and follows and "instruction" not in (last.kind, chunk.kind):
            found[-1] = last._replace(size=last.size + chunk.size)
        else:
            found.append(chunk)
    return found


def _entries_of(code: Assembled, chunk: Chunk) -> Iterator[_Entry]:
    data, address = code.bytes_of(chunk), chunk.address
    if chunk.kind == "instruction":
        time, text = "/".join(map(str, t_states(data))), instruction_at(data, address).text({})
        yield _Entry("", f"{address:04X}", data.hex(" ").upper(), time, f"\t  {text}")
        return
    for at in range(0, min(len(data), MOST_DATA), LONGEST):
        yield _Entry("", f"{address + at:04X}", data[at : at + LONGEST].hex(" ").upper())
    if len(data) > MOST_DATA:
        yield _Entry(data="...", text=f"\t  ; {len(data):,} bytes in all")
