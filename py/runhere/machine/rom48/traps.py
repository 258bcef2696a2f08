"""The ROM's LD_BYTES and SA_BYTES in no time, leaving what the routines themselves would leave."""

from operator import eq

from runhere.formats.tape import Data, checksum, saved_block
from runhere.hardware.alu import CF, PF, ZF
from runhere.hardware.rom48 import rom
from runhere.hardware.z80 import Z80
from runhere.machine.engine.memory import Memory, write


def _span(memory: Memory, start: int, length: int) -> bytes:
    return (memory[start:] + memory[:start])[:length]


def load_block(cpu: Z80, memory: Memory, block: Data) -> None:
    """Load or verify a block at once. The Z80 must be at LD_START, where A' is the flag, carry'
    means load and not verify, IX is the start and DE the length."""
    wanted_flag, loading = cpu.af_ >> 8, cpu.af_ & CF
    # Asked for 0xFF00 bytes or more, the ROM takes the flag for data. Asked for none, for parity.
    skip = 0 if cpu.af_ & ZF or not cpu.de else 1
    cpu.pc, cpu.f = rom.LD_RETURN, 0
    if skip and block.data[0] != wanted_flag:
        return
    data = block.data[skip : skip + cpu.de]
    if loading:
        write(memory, cpu.ix, data)
    there = data if loading else _span(memory, cpu.ix, len(data))
    same = len(data) if data == there else [*map(eq, data, there)].index(False)
    cpu.ix, cpu.de = cpu.ix + same & 0xFFFF, cpu.de - same
    if same < len(data):
        return
    received = block.data[: skip + len(data) + 1]
    if len(received) == skip + len(data):
        cpu.f = ZF  # the block ended too soon, so the wait for an edge ran out
        return
    cpu.hl, cpu.bc, cpu.pc = checksum(received) << 8 | received[-1], 0xB001, rom.LD_CHECKED
    cpu.af_ = loading << 8 | ZF | PF | loading


def save_block(cpu: Z80, memory: Memory) -> Data:
    """Return the block that SA_BYTES is about to save, and skip the routine. A is the flag, IX the
    start and DE the length."""
    block = saved_block(cpu.a, _span(memory, cpu.ix, cpu.de))
    cpu.ix, cpu.de = cpu.ix + cpu.de + 1 & 0xFFFF, 0xFFFF
    cpu.af, cpu.pc = ZF | CF, rom.SA_LD_RET
    return block
