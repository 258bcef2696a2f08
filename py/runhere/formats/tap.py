"""TAP: the blocks that the ROM saves, each after its length."""

from runhere.errors import RunHereError, counted
from runhere.formats.cursor import Cursor
from runhere.formats.damage import DamageLog
from runhere.formats.tape import DATA_FLAG, ROM_PAUSE, Data, Header, Tape, checksum_fault


def read(data: bytes, name: str) -> Tape:
    """Parse a TAP file. `name` is for error messages."""
    file = Cursor(data, name)
    blocks: list[Data] = []
    announced, damage = None, DamageLog(file)
    with damage.reading():
        for at in file.blocks():
            block = Data(file.counted(2), pause=ROM_PAUSE)
            if not block.data:
                continue
            if fault := _mismatch(block, announced) or checksum_fault(block, announced, not blocks):
                damage.found(file.error(fault, at))
            damage.passed(block)
            blocks.append(block)
            announced = block.header
        if announced:
            cause = f"the tape ends before the data of {announced}"
            damage.found(file.error(cause, file.at, file.block + 1))
    if not blocks:
        raise file.error("every block of the tape is empty", 0, 1)
    return Tape(tuple(blocks), damage.warnings)


def _mismatch(block: Data, announced: Header | None) -> str | None:
    if announced and block.header:
        return f"the data of {announced} is missing: another header follows its own"
    size = len(block.payload)
    if announced and block.data[0] == DATA_FLAG and size != announced.length:
        has = counted(size, "byte")
        return f"the data of {announced} has {has}, but its header says {announced.length:,}"
    return None


def write(tape: Tape) -> bytes:
    """Return a tape as a TAP file, or raise if it has a block that the ROM could not have saved."""
    parts = []
    for number, block in enumerate(tape.blocks, 1):
        if isinstance(block, Data) and block.standard and len(block.data) <= 0xFFFF:
            parts += [len(block.data).to_bytes(2, "little"), block.data]
        elif block.pulse_count:
            raise RunHereError(f"a TAP file cannot hold block {number}: it is not a standard one")
    return b"".join(parts)
