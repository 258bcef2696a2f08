"""A tape as a flat sequence of blocks, whatever file it came from. Times are in T-states."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import reduce
from operator import xor
from struct import Struct
from typing import NamedTuple

from runhere.errors import RunHereError

HEADER_FLAG, DATA_FLAG = 0x00, 0xFF
NO_AUTOSTART = 0x8000
ROM_PAUSE = 1000

_HEADER = Struct("<B10sHHH")
_HEADER_BLOCK = _HEADER.size + 2
_MAX_PAYLOAD = 0xFFFF - 2


class Kind(IntEnum):
    """The type of file that a header announces."""

    PROGRAM = 0
    NUMBERS = 1
    CHARACTERS = 2
    CODE = 3


class Header(NamedTuple):
    """What the ROM saves ahead of a file.

    A program's `param1` is its start line and `param2` its length without the variables.
    CODE's `param1` is its address.
    """

    kind: Kind
    name: bytes
    length: int
    param1: int
    param2: int

    def __str__(self) -> str:
        shown = "".join(chr(code) if 32 <= code < 127 else "?" for code in self.name)
        return f'"{shown.rstrip()}"'


class Timing(NamedTuple):
    """A pilot tone, sync pulses, then two pulses for each bit. The defaults are the ROM's."""

    pilot_count: int
    pilot: int = 2168
    sync: tuple[int, ...] = (667, 735)
    zero: int = 855
    one: int = 1710


HEADER_TIMING, DATA_TIMING = Timing(8063), Timing(3223)


@dataclass(frozen=True, kw_only=True)
class Block:
    """A stretch of tape. On its own it is only its pause."""

    pause: int = 0  # milliseconds of silence after the block
    start: int | None = None  # the level of the first pulse; None begins with an edge

    @property
    def pulse_count(self) -> int:
        """An upper bound on the number of pulses before the pause."""
        return 0


class StopBlock(Block):
    """The tape stops here until it is wanted again."""


@dataclass(frozen=True)
class Data(Block):
    """Bytes: a flag, the payload and a checksum, if the ROM is to load them."""

    data: bytes
    timing: Timing | None = None  # None is the ROM's own
    spare_bits: int = 0  # at the end of the last byte

    @property
    def standard(self) -> bool:
        """Whether the pulses are the ROM's, whatever kind of block the file used for them."""
        timing = self.played_timing
        rom = Timing(max(timing.pilot_count, DATA_TIMING.pilot_count))
        return timing == rom and bool(self.data) and not self.spare_bits

    @property
    def played_timing(self) -> Timing:
        """The block's own timing, or else the ROM's for its flag byte."""
        return self.timing or (HEADER_TIMING if self.data < b"\x80" else DATA_TIMING)

    @property
    def payload(self) -> bytes:
        """The data without its flag and checksum."""
        return self.data[1:-1]

    @property
    def header(self) -> Header | None:
        """The header that this block holds, or None if it is not one."""
        if len(self.data) != _HEADER_BLOCK or self.data[0] != HEADER_FLAG:
            return None
        kind, *rest = _HEADER.unpack(self.payload)
        return Header(Kind(kind), *rest) if kind <= Kind.CODE else None

    @property
    def pulse_count(self) -> int:
        timing = self.played_timing
        return timing.pilot_count + len(timing.sync) + 16 * len(self.data)


@dataclass(frozen=True)
class Pulses(Block):
    """Pulses of the given lengths, `repeat` times over."""

    lengths: tuple[int, ...]
    repeat: int = 1

    @property
    def pulse_count(self) -> int:
        return len(self.lengths) * self.repeat


@dataclass(frozen=True)
class Recording(Block):
    """The level itself, one bit for each `period`, highest bit first."""

    samples: bytes
    period: int
    spare_bits: int = 0

    @property
    def pulse_count(self) -> int:
        return 8 * len(self.samples) - self.spare_bits


class Polarity(IntEnum):
    """How a symbol's first pulse follows the pulse before."""

    EDGE = 0
    SAME = 1
    LOW = 2
    HIGH = 3


class PulseSymbol(NamedTuple):
    """One symbol of a generalised block: a short series of pulses."""

    polarity: Polarity
    lengths: tuple[int, ...]


def symbol_bits(alphabet: tuple[PulseSymbol, ...]) -> int:
    """Return how many bits an index into an alphabet takes."""
    return (len(alphabet) - 1).bit_length()


@dataclass(frozen=True)
class Generalised(Block):
    """A pilot of (symbol, repeats), then `count` indices into `alphabet`, packed in `data`."""

    pilot: tuple[tuple[PulseSymbol, int], ...]
    alphabet: tuple[PulseSymbol, ...]
    data: bytes
    count: int

    @property
    def pulse_count(self) -> int:
        pilot = sum(len(symbol.lengths) * repeats for symbol, repeats in self.pilot)
        return pilot + self.count * max((len(s.lengths) for s in self.alphabet), default=0)


@dataclass(frozen=True)
class Tape:
    """A tape's blocks in the order in which they play, and any warnings about its file."""

    blocks: tuple[Block, ...]
    warnings: tuple[str, ...] = field(default=(), compare=False)  # about the file that it came from


def first_program(blocks: Sequence[Block]) -> int | None:
    """Return the index of the first BASIC program's header, or None."""
    headers = (block.header if isinstance(block, Data) else None for block in blocks)
    return next((at for at, each in enumerate(headers) if each and each.kind == Kind.PROGRAM), None)


def checksum(data: bytes) -> int:
    """Return the XOR of the bytes, which is 0 for a whole block that is intact."""
    return reduce(xor, data, 0)


def checksum_fault(block: Data, announced: Header | None, first: bool) -> str | None:
    """Describe a block's bad checksum, or return None. `announced` is the header before it.

    Only a header and its data are checked: a custom loader's checksums may be odd on purpose.
    """
    # A header may be damaged in its very flag, but no custom loader comes before the first.
    header = len(block.data) == _HEADER_BLOCK and (first or block.data[0] == HEADER_FLAG)
    if (announced or header) and checksum(block.data):
        part = f"the data of {announced}" if announced else "a header"
        return f"{part} has a bad checksum"
    return None


def saved_block(flag: int, payload: bytes) -> Data:
    """The block that the ROM's SA_BYTES writes."""
    data = bytes([flag]) + payload
    return Data(data + bytes([checksum(data)]), pause=ROM_PAUSE)


def program_tape(
    name: str, program: bytes, variables: bytes = b"", autostart: int | None = None
) -> Tape:
    """What `SAVE name LINE autostart` writes."""
    payload = program + variables
    if len(payload) > _MAX_PAYLOAD:
        raise RunHereError(f"{name}: {len(payload):,} bytes are too many for one tape block")
    line = NO_AUTOSTART if autostart is None else autostart
    if not 0 <= line <= 0xFFFF:
        raise RunHereError(f"{name}: a program cannot start at line {line}")
    return Tape(_file(Kind.PROGRAM, name, payload, line, len(program)))


def code_file(name: str, start: int, data: bytes) -> tuple[Block, ...]:
    """What `SAVE name CODE start,length` writes."""
    return _file(Kind.CODE, name, data, start, NO_AUTOSTART)


def _file(kind: Kind, name: str, payload: bytes, *parameters: int) -> tuple[Block, ...]:
    label = bytes(ord(letter if " " <= letter <= "~" else "?") for letter in name[:10].ljust(10))
    header = _HEADER.pack(kind, label, len(payload), *parameters)
    return saved_block(HEADER_FLAG, header), saved_block(DATA_FLAG, payload)
