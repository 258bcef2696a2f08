"""TZX 1.20: a tape's exact pulses, in blocks that may loop, jump and call."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cache
from itertools import takewhile
from struct import iter_unpack

from runhere.formats.cursor import MAX_BLOCKS, Cursor
from runhere.formats.damage import DamageLog
from runhere.formats.tape import (
    Block,
    Data,
    Generalised,
    Polarity,
    Pulses,
    PulseSymbol,
    Recording,
    StopBlock,
    Tape,
    Timing,
    checksum_fault,
    symbol_bits,
)

MAX_PULSES = 100_000_000  # about ten hours at the ROM's speed
MAX_SYMBOLS = 100_000  # in the tables and pilots of all generalised blocks together

_CLOSING_PAUSE = 2  # milliseconds: the edge that ends the last pulse, then silence
_NOT_ON_48K = 0, 1, 3  # a hardware entry: a computer, the 48K, does not run


class BlockId(IntEnum):
    """The byte that begins each kind of TZX block."""

    STANDARD = 0x10
    TURBO = 0x11
    TONE = 0x12
    PULSES = 0x13
    PURE_DATA = 0x14
    RECORDING = 0x15
    C64_ROM = 0x16
    C64_TURBO = 0x17
    CSW = 0x18
    GENERALISED = 0x19
    PAUSE = 0x20
    JUMP = 0x23
    LOOP = 0x24
    LOOP_END = 0x25
    CALL = 0x26
    RETURN = 0x27
    STOP_48K = 0x2A
    LEVEL = 0x2B
    HARDWARE = 0x33


# Blocks that make no sound: the bytes before their length, and the size of that length.
_SILENT = {
    0x21: (0, 1),  # group start
    0x22: (0, 0),  # group end
    0x28: (0, 2),  # select: with nobody to ask, the tape plays on
    0x30: (0, 1),  # description
    0x31: (1, 1),  # message
    0x32: (0, 2),  # archive information
    0x34: (8, 0),  # emulation information
    0x35: (16, 4),  # custom information
    0x40: (1, 3),  # snapshot
    0x5A: (9, 0),  # the header of a second file, glued on
}


@dataclass(frozen=True)
class FileBlock:
    """A block of the file: a piece of tape, an instruction with its operand, or neither."""

    id: int
    at: int
    block: Block | None
    pulse_count: int
    operand: bytes


def read(data: bytes, name: str) -> Tape:
    """Parse a TZX file, and unroll its loops, jumps and calls. `name` is for error messages."""
    file = Cursor(data, name)
    signature, major, minor = file.fields("8sBB")
    if signature != b"ZXTape!\x1a":
        raise file.error("this is not a TZX file: it does not begin with ZXTape!", 0)
    if major != 1:
        raise file.error(f"this is TZX version {major}.{minor:02}, and only version 1 is known", 8)
    entries: list[FileBlock] = []
    damage = DamageLog(file)
    with damage.reading():
        for entry in TzxParser(file).entries(damage):
            entries.append(entry)
    blocks = _settle_levels(_unroll(file, entries))
    last = next((block for block in reversed(blocks) if block.pulse_count), None)
    if isinstance(last, Data) and last.standard and last.header:
        cause = f"the tape ends before the data of {last.header}"
        damage.found(file.error(cause, file.at, file.block + 1))
    return Tape(tuple(blocks), damage.warnings)


@cache  # so that a long list of pulses shares its numbers
def _pulse(length: int) -> int:
    """A pulse of no length only flips the level. One T-state does too, and lets time pass."""
    return max(length, 1)


class TzxParser:
    """Reads the blocks in the order in which the file has them."""

    def __init__(self, file: Cursor) -> None:
        self.file = file
        self.symbols = 0

    def entries(self, damage: DamageLog) -> Iterator[FileBlock]:
        """Yield each block of the file, and report bad checksums to `damage`."""
        file, announced = self.file, None
        for at in file.blocks():
            id = file.number(1)
            block = self.block(id)
            if block is None:
                yield FileBlock(id, at, None, 0, self.operand(id, at))
                continue
            if isinstance(block, Data) and block.standard:
                # A TZX preserves copy protection, where a header may lie about what follows.
                truthful = announced and announced.length == len(block.payload)
                if fault := checksum_fault(block, announced if truthful else None, file.block == 1):
                    damage.found(file.error(fault, at))
                announced = block.header
            elif block.pulse_count:
                announced = None
            damage.passed(block)
            yield FileBlock(id, at, block, block.pulse_count, b"")

    def block(self, id: int) -> Block | None:
        """Read a block that is a piece of tape. For any other ID, read nothing and return None."""
        file = self.file
        match id:
            case BlockId.STANDARD:
                pause, data = file.number(2), file.counted(2)
                return Data(data, pause=pause) if data else Block(pause=pause)
            case BlockId.TURBO:
                pilot, sync_1, sync_2, zero, one = self.pulses(5)
                return self.data(Timing(file.number(2), pilot, (sync_1, sync_2), zero, one))
            case BlockId.TONE:
                return Pulses(self.pulses(1), repeat=file.number(2))
            case BlockId.PULSES:
                return Pulses(self.pulses(file.number(1)))
            case BlockId.PURE_DATA:
                zero, one = self.pulses(2)
                return self.data(Timing(pilot_count=0, sync=(), zero=zero, one=one))
            case BlockId.RECORDING:
                period, pause, used = file.fields("HHB")
                samples = file.counted(3)
                return Recording(samples, _pulse(period), _spare(samples, used), pause=pause)
            case BlockId.GENERALISED:
                return self.generalised(file.section(file.number(4)))
            case BlockId.PAUSE:
                pause = file.number(2)
                return Block(pause=pause) if pause else StopBlock()
            case BlockId.STOP_48K:
                file.counted(4)
                return StopBlock()
        return None

    def operand(self, id: int, at: int) -> bytes:
        """Read a block that makes no signal, and return its operand if it is an instruction."""
        file = self.file
        match id:
            case BlockId.JUMP | BlockId.LOOP:
                return file.take(2)
            case BlockId.CALL:
                return file.counted(2, each=2)
            case BlockId.LEVEL:
                return file.section(file.number(4)).take(1)
            case BlockId.LOOP_END | BlockId.RETURN:
                pass
            case BlockId.HARDWARE:
                if _NOT_ON_48K in iter_unpack("BBB", file.counted(1, each=3)):
                    raise file.error("the tape says that it does not run on a 48K Spectrum", at)
            case BlockId.C64_ROM | BlockId.C64_TURBO:
                raise file.error("this is a tape for the Commodore 64", at)
            case BlockId.CSW:
                raise file.error("CSW recordings (block ID 0x18) are not supported", at)
            case _ if id in _SILENT:
                before, size = _SILENT[id]
                file.take(before)
                file.counted(size)
            case _:  # any block newer than version 1.10 begins with its length
                if file.left < 4 or (length := file.number(4)) > file.left:
                    raise file.error(f"the tape is corrupt: no block has the ID 0x{id:02X}", at)
                file.take(length)
        return b""

    def pulses(self, count: int) -> tuple[int, ...]:
        """Read `count` pulse lengths."""
        return tuple(map(_pulse, self.file.fields(f"{count}H")))

    def data(self, timing: Timing) -> Data:
        """Read the fields that end both a turbo block and a pure data block."""
        used, pause = self.file.fields("BH")
        data = self.file.counted(3)
        return Data(data, timing, _spare(data, used), pause=pause)

    def generalised(self, body: Cursor) -> Generalised:
        """Read the body of a generalised data block."""
        pause, pilots, pilot_pulses, pilot_size, count, pulses, size = body.fields("HIBBIBB")
        at = body.at
        alphabet = self.alphabet(body, pilot_size, pilot_pulses) if pilots else ()
        stream = body.take(3 * pilots)
        self.count_symbols(pilots, at)
        if any(index >= len(alphabet) for index in stream[::3]):
            raise body.error("the tape is corrupt: a pilot uses a symbol that it lacks", at)
        pilot = tuple((alphabet[index], n) for index, n in iter_unpack("<BH", stream) if n)

        alphabet = self.alphabet(body, size, pulses) if count else ()
        width = symbol_bits(alphabet)
        at, data = body.at, body.take((count * width + 7) // 8)
        if _any_too_big(data, count, width, len(alphabet)):
            raise body.error("the tape is corrupt: its data uses a symbol that it lacks", at)
        return Generalised(pilot, alphabet, data, count, pause=pause)

    def alphabet(self, body: Cursor, size: int, pulses: int) -> tuple[PulseSymbol, ...]:
        """Read a table of `size` symbols, each of up to `pulses` pulses. A size of 0 means 256."""
        size = size or 256
        self.count_symbols(size, body.at)
        symbols = []
        for _ in range(size):
            flags, *lengths = body.fields(f"B{pulses}H")
            # A zero ends a symbol early, but even an empty symbol sets the level.
            played = tuple(map(_pulse, takewhile(bool, lengths))) or (_pulse(0),)
            symbols.append(PulseSymbol(Polarity(flags & 3), played))
        return tuple(symbols)

    def count_symbols(self, count: int, at: int) -> None:
        """Add to the file's count of symbols, and raise if that is over the limit."""
        self.symbols += count
        if self.symbols > MAX_SYMBOLS:
            raise self.file.error(f"the tape is over the limit of {MAX_SYMBOLS:,} symbols", at)


def _spare(data: bytes, used: int) -> int:
    return max(0, 8 - used) if data else 0


def _any_too_big(data: bytes, count: int, width: int, limit: int) -> bool:
    """Whether any of the first `count` fields of `width` bits is `limit` or more.

    Adding 2**width - limit to all of them at once makes a field carry out just if it is.
    """
    if not count or limit == 1 << width:
        return False
    fields = int.from_bytes(data) >> (8 * len(data) - count * width)
    ones = ((1 << count * width) - 1) // ((1 << width) - 1)
    added = ones * ((1 << width) - limit)
    carries = (fields + added) ^ fields ^ added
    return bool(carries & ones << width)


def _unroll(file: Cursor, entries: list[FileBlock]) -> Iterator[FileBlock]:
    """The entries in the order in which they play."""
    loops: list[tuple[int, int]] = []  # where each begins, and the turns that it has left
    calls: list[tuple[int, Iterator[tuple[int]]]] = []  # the caller, and its remaining offsets
    index = steps = pulses = 0
    while index != len(entries):
        entry, number, target = entries[index], index + 1, index + 1
        steps += 1
        pulses += entry.pulse_count
        fault = None
        match entry.id:
            case BlockId.JUMP:
                target = index + int.from_bytes(entry.operand, "little", signed=True)
            case BlockId.LOOP:
                loops.append((index, int.from_bytes(entry.operand, "little")))
            case BlockId.LOOP_END if loops:
                start, turns = loops.pop()
                if turns > 1:
                    loops.append((start, turns - 1))
                    target = start + 1
            case BlockId.CALL:
                calls.append((index, iter_unpack("<h", entry.operand)))
                target = _next_call(calls)
            case BlockId.RETURN if calls:
                target = _next_call(calls)
            case BlockId.LOOP_END | BlockId.RETURN:
                fault = "is corrupt: it ends a loop or call that it never began"
        if not 0 <= target <= len(entries):
            fault = f"is corrupt: it jumps to block {target + 1}, and has {len(entries)}"
        elif steps > MAX_BLOCKS:
            fault = f"never ends, or its loops and jumps go over the limit of {MAX_BLOCKS:,} blocks"
        elif pulses > MAX_PULSES:
            fault = f"never ends, or is over the limit of {MAX_PULSES:,} pulses"
        if fault:
            raise file.error(f"the tape {fault}", entry.at, number)
        yield entry
        index = target


def _next_call(calls: list[tuple[int, Iterator[tuple[int]]]]) -> int:
    caller, offsets = calls[-1]
    for (offset,) in offsets:
        return caller + offset
    calls.pop()
    return caller + 1


def _settle_levels(entries: Iterator[FileBlock]) -> list[Block]:
    """The blocks, each with the level that the specification gives its first pulse."""
    blocks: list[Block] = []
    level: int | None = 0
    for entry in entries:
        block = entry.block
        if entry.id == BlockId.LEVEL:
            level = entry.operand[0] & 1
        elif isinstance(block, StopBlock):
            _close(blocks)
            blocks.append(block)
            level = 0
        elif block and (entry.pulse_count or block.pause):
            if not entry.pulse_count and _cut_off(blocks, 1):
                blocks[-1] = replace(blocks[-1], pause=block.pause)
            else:
                blocks.append(block if level is None else replace(block, start=level))
            level = _level_after(block)
    _close(blocks)
    return blocks


def _level_after(block: Block) -> int | None:
    if block.pause:
        return 0
    if isinstance(block, Recording):
        byte, bit = divmod(block.pulse_count - 1, 8)
        return block.samples[byte] >> (7 - bit) & 1
    return None


def _cut_off(blocks: list[Block], pause: int) -> bool:
    """Whether the tape so far ends in a signal with less than `pause` after it."""
    return bool(blocks) and not isinstance(blocks[-1], StopBlock) and blocks[-1].pause < pause


def _close(blocks: list[Block]) -> None:
    """Where the tape stops in mid-signal, a loader still needs the edge after the last pulse."""
    if _cut_off(blocks, _CLOSING_PAUSE):
        blocks[-1] = replace(blocks[-1], pause=_CLOSING_PAUSE)
