"""The disassembler. Its output assembles back to the same bytes, in Pasmo too."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from runhere.languages.assembly.syntax.instructions import CB, ED, FORMS, INDEXES, JUMPS, Form

LONGEST = 4  # bytes in an instruction
INDENT, COMMENT_COLUMN = 8, 32

# By the bytes that are not values. Where two forms share them, the first is the usual one.
_BY_OPCODE = {
    bytes(part for part in form.code if isinstance(part, int)): form for form in reversed(FORMS)
}


class Instruction(NamedTuple):
    """One decoded instruction, or some bytes that have to be shown as data."""

    address: int
    data: bytes
    form: Form | None  # None if the Z80 passes over these bytes, or has a better way to say them
    values: tuple[int, ...] = ()  # a relative jump's is its target

    @property
    def target(self) -> int | None:
        """The address to which the instruction may jump, if it names one."""
        jumps = self.form and self.form.mnemonic in JUMPS and self.values
        return self.values[0] if jumps else None

    def text(self, names: Mapping[int, str]) -> str:
        """The instruction as source, with a label for each address that is in `names`."""
        if not self.form:
            return _as_bytes(self.data)
        values = iter(self.values)
        operands = (
            _filled(each, next(values), names) if "*" in each else each
            for each in self.form.operands
        )
        return f"{self.form.mnemonic} {','.join(operands)}".strip()


def instruction_at(data: bytes, address: int) -> Instruction:
    """Decode the first instruction in `data`, which begins at `address`."""
    opcode = data[: 1 + (data[0] in (CB, ED, *INDEXES.values()))]
    if opcode[0] in INDEXES.values() and opcode[1:] == bytes([CB]):
        opcode += data[3:4]
    form = _BY_OPCODE.get(opcode)
    if not form:
        size = 4 if opcode in (b"\xed\x63", b"\xed\x6b") or len(opcode) > 2 else 1 + (data[0] == ED)
        return Instruction(address, data[:size], None)
    if len(data) < form.size:
        return Instruction(address, data, None)
    values = []
    for at, part in enumerate(form.code):
        if isinstance(part, str):
            value = int.from_bytes(data[at : at + len(part)], "little", signed=part in "de")
            values.append(address + form.size + value if part == "e" else value)
    return Instruction(address, data[: form.size], form, tuple(values))


def instructions(data: bytes, start: int) -> Iterator[Instruction]:
    """Decode all of `data`, which begins at the address `start`."""
    at = 0
    while at < len(data):
        yield (found := instruction_at(data[at : at + LONGEST], start + at))
        at += len(found.data)


def source_of(data: bytes, start: int) -> str:
    """Disassemble `data` into source, with a label on each instruction that is jumped to."""
    found = list(instructions(data, start))
    targets = {each.target for each in found}
    names = {each.address: f"L{each.address:04X}" for each in found if each.address in targets}
    rows = [f"{'':{INDENT}}org ${start:04X}"]
    for each in found:
        text, note = each.text(names), f"{each.address:04X}  {each.data.hex(' ').upper()}"
        if each.form and not (each.form.in_pasmo and 0 <= (each.target or 0) <= 0xFFFF):
            text, note = _as_bytes(each.data), f"{note}  {text}"
        label = f"{names[each.address]}:" if each.address in names else ""
        rows.append(f"{f'{label:{INDENT}}{text} ':{COMMENT_COLUMN}}; {note}")
    return "".join(row + "\n" for row in rows)


def _filled(operand: str, value: int, names: Mapping[int, str]) -> str:
    if "+*d" in operand:
        return operand.replace("+*d", f"{value:+}")
    if "*nn" in operand or "*e" in operand:
        word = names.get(value) or f"${value & 0xFFFF:04X}"
        return operand.replace("*nn", word).replace("*e", word)
    return operand.replace("*n", f"${value:02X}")


def _as_bytes(data: bytes) -> str:
    return "db " + ",".join(f"${code:02X}" for code in data)
