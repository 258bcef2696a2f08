"""TAP: the blocks that the ROM saves, each after its length."""

from runhere.errors import RunHereError
from runhere.formats.cursor import Cursor
from runhere.formats.tape import (
    DATA_FLAG,
    MAX_BLOCKS,
    ROM_PAUSE,
    Data,
    Header,
    Tape,
    checksum,
)


def read(data: bytes, name: str) -> Tape:
    file = Cursor(data, name)
    blocks = []
    announced = None
    while file.left:
        file.block += 1
        at = file.at
        if file.block > MAX_BLOCKS:
            raise file.error(f"the tape is over the limit of {MAX_BLOCKS:,} blocks", at)
        block = Data(file.counted(2), pause=ROM_PAUSE)
        if not block.data:
            continue
        if fault := _fault(block, announced):
            raise file.error(fault, at)
        blocks.append(block)
        announced = block.header
    if announced:
        raise file.error(f"the tape ends before the data of {announced}", file.at, file.block + 1)
    if not blocks:
        raise file.error("every block of the tape is empty", 0, 1)
    return Tape(tuple(blocks))


def _fault(block: Data, announced: Header | None) -> str | None:
    """Why the ROM would fail to load this block. What only a custom loader reads may be odd."""
    if announced and block.header:
        return f"the data of {announced} is missing: another header follows its own"
    if announced and block.data[0] == DATA_FLAG:
        part = f"the data of {announced}"
        if len(block.payload) != announced.length:
            return f"{part} has {len(block.payload)} bytes, but its header says {announced.length}"
    elif block.header:
        part = f"the header of {block.header}"
    else:
        return None
    return f"{part} has a bad checksum" if checksum(block.data) else None


def write(tape: Tape) -> bytes:
    parts = []
    for number, block in enumerate(tape.blocks, 1):
        if isinstance(block, Data) and block.standard and len(block.data) <= 0xFFFF:
            parts += [len(block.data).to_bytes(2, "little"), block.data]
        elif block.pulse_count:
            raise RunHereError(f"a TAP file cannot hold block {number}: it is not a standard one")
    return b"".join(parts)
