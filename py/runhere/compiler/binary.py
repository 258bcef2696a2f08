"""WebAssembly's binary format: its numbers, its instructions, and the sections of a module."""

from collections.abc import Sequence
from typing import NamedTuple

I32, NOTHING = 0x7F, 0x40  # the types that a block can leave on the stack
PAGE = 0x10000

OPCODES = {
    "unreachable": 0x00, "block": 0x02, "loop": 0x03, "if": 0x04, "else": 0x05, "end": 0x0B,
    "br": 0x0C, "br_if": 0x0D, "br_table": 0x0E, "call": 0x10, "drop": 0x1A, "select": 0x1B,
    "get": 0x20, "set": 0x21, "const": 0x41, "eqz": 0x45,
    "eq": 0x46, "ne": 0x47, "lt_s": 0x48, "gt_s": 0x4A, "le_s": 0x4C, "ge_s": 0x4E,
    "add": 0x6A, "sub": 0x6B, "mul": 0x6C, "div_s": 0x6D, "rem_s": 0x6F,
    "and": 0x71, "or": 0x72, "xor": 0x73, "shl": 0x74, "shr_s": 0x75,
    "load i": 0x28, "load B": 0x2D, "load h": 0x2E, "load H": 0x2F,
    "store i": 0x36, "store B": 0x3A, "store h": 0x3B, "store H": 0x3B,
}  # fmt: skip


class Code(NamedTuple):
    """A finished function."""

    parameters: int
    returns: bool
    locals: int
    instructions: bytes


def unsigned(number: int) -> bytes:
    """Encode unsigned LEB128: seven bits to a byte, with the top bit set on all but the last."""
    low, rest = number & 0x7F, number >> 7
    return bytes([low | 0x80]) + unsigned(rest) if rest else bytes([low])


def signed(number: int) -> bytes:
    """Encode signed LEB128."""
    low, rest = number & 0x7F, number >> 7
    return bytes([low]) if rest == -(low >> 6) else bytes([low | 0x80]) + signed(rest)


def sized(content: bytes) -> bytes:
    """Put the length in bytes before some content."""
    return unsigned(len(content)) + content


def vector(items: Sequence[bytes]) -> bytes:
    """Join encoded items, after their count."""
    return unsigned(len(items)) + b"".join(items)


def pack_module(
    functions: Sequence[Code], exports: Sequence[str], data_at: int, data: bytes
) -> bytes:
    """A module that exports its memory, and its first functions under the given names."""
    i32, end = bytes([I32]), bytes([OPCODES["end"]])
    signatures = [
        b"\x60" + vector([i32] * each.parameters) + vector([i32] if each.returns else [])
        for each in functions
    ]
    types = list(dict.fromkeys(signatures))
    pages = unsigned((data_at + len(data)) // PAGE + 1)
    named = [sized(name.encode()) + b"\0" + unsigned(place) for place, name in enumerate(exports)]
    bodies = [vector([unsigned(each.locals) + i32]) + each.instructions + end for each in functions]
    sections = {
        1: types,
        3: [unsigned(types.index(signature)) for signature in signatures],
        5: [b"\x01" + pages + pages],  # one memory, which never grows
        7: [*named, sized(b"memory") + b"\x02\0"],
        10: [sized(body) for body in bodies],
        11: [bytes([0, OPCODES["const"]]) + signed(data_at) + end + sized(data)],
    }
    packed = (bytes([number]) + sized(vector(items)) for number, items in sections.items())
    return b"\0asm\x01\0\0\0" + b"".join(packed)
