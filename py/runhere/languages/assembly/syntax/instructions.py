"""Every Z80 instruction: the one table for the assembler and the disassembler.

It is written by families, as the processor decodes them. In an operand and in the code alike, `n`
stands for a byte, `nn` for a word, `d` for an index's displacement and `e` for a relative jump.
"""

from collections.abc import Iterator
from typing import NamedTuple

Code = tuple[int | str, ...]

BYTES = ("b", "c", "d", "e", "h", "l", "(hl)", "a")
PAIRS = ("bc", "de", "hl", "sp")
CONDITIONS = ("nz", "z", "nc", "c", "po", "pe", "p", "m")
INDEXES = {"ix": 0xDD, "iy": 0xFD}
REGISTERS = frozenset(
    [*"abcdehlir", *PAIRS, "af", "af'", *(ix + half for ix in INDEXES for half in ("", "h", "l"))]
)
JUMPS = ("jp", "jr", "djnz", "call")
CB, ED = 0xCB, 0xED

_ARITHMETIC = ("add a,", "adc a,", "sub ", "sbc a,", "and ", "xor ", "or ", "cp ")
_SHIFTS = ("rlc", "rrc", "rl", "rr", "sla", "sra", "sll", "srl")
_ON_A = ("rlca", "rrca", "rla", "rra", "daa", "cpl", "scf", "ccf")
_BLOCKS = ("ldi cpi ini outi", "ldd cpd ind outd", "ldir cpir inir otir", "lddr cpdr indr otdr")
_PLAIN = {
    **{"nop": 0x00, "ex af,af'": 0x08, "djnz *e": 0x10, "jr *e": 0x18, "halt": 0x76},
    **{"ld (bc),a": 0x02, "ld (de),a": 0x12, "ld (*nn),hl": 0x22, "ld (*nn),a": 0x32},
    **{"ld a,(bc)": 0x0A, "ld a,(de)": 0x1A, "ld hl,(*nn)": 0x2A, "ld a,(*nn)": 0x3A},
    **{"jp *nn": 0xC3, "ret": 0xC9, "call *nn": 0xCD, "jp (hl)": 0xE9, "ld sp,hl": 0xF9},
    **{"out (*n),a": 0xD3, "in a,(*n)": 0xDB, "di": 0xF3, "ei": 0xFB},
    **{"exx": 0xD9, "ex (sp),hl": 0xE3, "ex de,hl": 0xEB},
}
_EXTENDED = {
    **{"neg": 0x44, "retn": 0x45, "reti": 0x4D, "im 0": 0x46, "im 1": 0x56, "im 2": 0x5E},
    **{"ld i,a": 0x47, "ld r,a": 0x4F, "ld a,i": 0x57, "ld a,r": 0x5F, "rrd": 0x67, "rld": 0x6F},
}


class Form(NamedTuple):
    """An instruction with one choice of operands, and the bytes that encode it."""

    mnemonic: str
    operands: tuple[str, ...]  # a star marks what is a value, and not a register: `(ix+*d)`
    code: Code
    in_pasmo: bool = True

    @property
    def size(self) -> int:
        return len(self.code) + ("nn" in self.code)


def _form(text: str, *code: int | str, in_pasmo: bool = True) -> Form:
    """Values follow the code in the order of their operands, unless the code places them."""
    mnemonic, _, rest = text.partition(" ")
    operands = tuple(rest.split(",")) if rest else ()
    values = (each.partition("*")[2].rstrip(")") for each in operands if "*" in each)
    return Form(mnemonic, operands, code + tuple(v for v in values if v not in code), in_pasmo)


def _unprefixed() -> Iterator[tuple[str, int]]:
    yield from _PLAIN.items()
    for p, pair in enumerate(PAIRS):
        stacked = "af" if pair == "sp" else pair
        yield f"ld {pair},*nn", 0x01 | p << 4
        yield f"inc {pair}", 0x03 | p << 4
        yield f"add hl,{pair}", 0x09 | p << 4
        yield f"dec {pair}", 0x0B | p << 4
        yield f"pop {stacked}", 0xC1 | p << 4
        yield f"push {stacked}", 0xC5 | p << 4
        yield f"jr {CONDITIONS[p]},*e", 0x20 | p << 3
    for y, target in enumerate(BYTES):
        yield f"inc {target}", 0x04 | y << 3
        yield f"dec {target}", 0x05 | y << 3
        yield f"ld {target},*n", 0x06 | y << 3
        yield _ON_A[y], 0x07 | y << 3
        yield f"ret {CONDITIONS[y]}", 0xC0 | y << 3
        yield f"jp {CONDITIONS[y]},*nn", 0xC2 | y << 3
        yield f"call {CONDITIONS[y]},*nn", 0xC4 | y << 3
        yield f"{_ARITHMETIC[y]}*n", 0xC6 | y << 3
        yield f"rst {y << 3}", 0xC7 | y << 3
        for z, source in enumerate(BYTES):
            yield _ARITHMETIC[y] + source, 0x80 | y << 3 | z
            if not target == source == "(hl)":
                yield f"ld {target},{source}", 0x40 | y << 3 | z


def _indexed(text: str, index: str) -> str:
    """What a DD or FD prefix makes of an instruction. Beside (IX+d), H and L are themselves."""
    if "(hl)" in text:
        return text.replace("(hl)", f"({index})" if text == "jp (hl)" else f"({index}+*d)")
    mnemonic, space, rest = text.partition(" ")
    names = {"hl": index, "h": index + "h", "l": index + "l"} if text != "ex de,hl" else {}
    return mnemonic + space + ",".join(names.get(each, each) for each in rest.split(","))


def _on_bits() -> Iterator[Form]:
    for y in range(8):
        for x, stem in enumerate((f"{_SHIFTS[y]} ", f"bit {y},", f"res {y},", f"set {y},")):
            for z, operand in enumerate(BYTES):
                opcode = x << 6 | y << 3 | z
                yield _form(stem + operand, CB, opcode)
                copy = "" if operand == "(hl)" else f",{operand}"  # the result goes there too
                for index, prefix in INDEXES.items() if not (copy and x == 1) else ():
                    text = f"{stem}({index}+*d){copy}"
                    yield _form(text, prefix, CB, "d", opcode, in_pasmo=not copy)


def _extended() -> Iterator[Form]:
    yield from (_form(text, ED, opcode) for text, opcode in _EXTENDED.items())
    for y, register in enumerate(BYTES):
        is_real = register != "(hl)"
        yield _form(f"in {register if is_real else 'f'},(c)", ED, 0x40 | y << 3, in_pasmo=is_real)
        yield _form(f"out (c),{register if is_real else 0}", ED, 0x41 | y << 3, in_pasmo=is_real)
    yield _form("in (c)", ED, 0x70, in_pasmo=False)
    for p, pair in enumerate(PAIRS):
        yield _form(f"sbc hl,{pair}", ED, 0x42 | p << 4)
        yield _form(f"adc hl,{pair}", ED, 0x4A | p << 4)
        if pair != "hl":  # which has shorter ones
            yield _form(f"ld (*nn),{pair}", ED, 0x43 | p << 4)
            yield _form(f"ld {pair},(*nn)", ED, 0x4B | p << 4)
        for z, mnemonic in enumerate(_BLOCKS[p].split()):
            yield _form(mnemonic, ED, 0xA0 | p << 3 | z)


def _all() -> Iterator[Form]:
    for text, opcode in _unprefixed():
        yield _form(text, opcode)
        for index, prefix in INDEXES.items():
            if (changed := _indexed(text, index)) != text:
                yield _form(changed, prefix, opcode)
    yield from _on_bits()
    yield from _extended()


FORMS = tuple(_all())
MNEMONICS = frozenset(form.mnemonic for form in FORMS)


def shape_of(operand: str) -> str:
    """An operand with `n` for any value, which is all that is known before the labels are."""
    before, star, after = operand.partition("*")
    if star:
        return f"{before}n)" if after.endswith(")") else f"{before}n"
    return "n" if operand.isdigit() else operand
