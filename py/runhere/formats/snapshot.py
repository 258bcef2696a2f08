"""The state of a 48K Spectrum between two instructions, whatever file it came from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from struct import calcsize, pack
from typing import Any

from runhere.formats.cursor import Cursor

RAM_START = 0x4000
RAM_BYTES = 0xC000
PAGE_BYTES = 0x4000
FRAME_TSTATES = 69888
INTERRUPT_TSTATES = 32
# Where a file does not say. Fuse's choice: a program gets one line's time before its interrupt.
UNKNOWN_TSTATES = FRAME_TSTATES - 224


@dataclass(frozen=True, kw_only=True)
class Snapshot:
    """The registers, the ULA's state and the 48K of RAM."""

    af: int = 0
    bc: int = 0
    de: int = 0
    hl: int = 0
    af_: int = 0
    bc_: int = 0
    de_: int = 0
    hl_: int = 0
    ix: int = 0
    iy: int = 0
    sp: int = 0
    pc: int = 0
    i: int = 0
    r: int = 0
    im: int = 0
    memptr: int = 0
    iff1: bool = False
    iff2: bool = False
    halted: bool = False  # then `pc` is the address of the HALT itself
    after_ei: bool = False
    flags_changed: bool = False  # by the last instruction, so Q holds F
    border: int = 0
    port_fe: int = 0  # the last OUT to the ULA
    tstates: int = 0  # since the interrupt
    ram: bytes = field(repr=False)


class RegisterLayout:
    """A fixed record, from text such as `bc:H i:B`: each field's name and `struct` code."""

    def __init__(self, text: str) -> None:
        self.codes = dict(word.split(":") for word in text.split())

    def read(self, file: Cursor) -> dict[str, Any]:
        """Take one record from a file, and return its fields by name."""
        return dict(zip(self.codes, file.fields("".join(self.codes.values())), strict=True))

    def write(self, snapshot: Snapshot, **values: int | bytes) -> bytes:
        """Pack a record. A field that is neither in `values` nor in the snapshot is zero."""
        known = vars(snapshot) | values
        return b"".join(
            pack("<" + code, known[name]) if name in known else bytes(calcsize("<" + code))
            for name, code in self.codes.items()
        )

    def offset(self, name: str) -> int:
        """Return how far into the record a field begins, in bytes."""
        before = list(self.codes.values())[: list(self.codes).index(name)]
        return calcsize("<" + "".join(before))


def assemble(record: Mapping[str, Any], **values: Any) -> Snapshot:
    """A snapshot from `values`, and from those of a record's fields that it has a place for."""
    placed = {name: record[name] for name in record if name in Snapshot.__dataclass_fields__}
    return Snapshot(**placed | values)


def wrong_machine(machine: str) -> str:
    """Return the reason for refusing a snapshot of another machine."""
    return f"this is a snapshot of {machine}, and only the 48K Spectrum is emulated"


def paged_in(interface: str) -> str:
    """Return the reason for refusing a snapshot that runs an interface's ROM."""
    return f"{interface} is paged in, in place of the Spectrum's ROM, and is not emulated"


def check_interrupt_mode(file: Cursor, mode: int, at: int) -> int:
    """Return `mode`, or raise an error about the byte `at` if the Z80 has no such mode."""
    if mode > 2:
        raise file.error(f"the snapshot is corrupt: there is no interrupt mode {mode}", at)
    return mode


def join_pages(file: Cursor, pages: Mapping[int, bytes], order: Sequence[int]) -> bytes:
    """RAM from the pages numbered in `order`. What a 16K machine lacks reads as FF."""
    for index, page in enumerate(order):
        if page not in pages:
            address = RAM_START + index * PAGE_BYTES
            raise file.error(f"the file ends without the memory at {address}", file.end, 0)
    return b"".join(pages[page] for page in order).ljust(RAM_BYTES, b"\xff")


def split_pages(ram: bytes, order: Sequence[int]) -> dict[int, bytes]:
    """Cut RAM into 16K pages, which take their numbers from `order`."""
    return {page: ram[n * PAGE_BYTES : (n + 1) * PAGE_BYTES] for n, page in enumerate(order)}
