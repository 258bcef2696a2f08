"""The 64K address space, seen from outside the Z80."""

from collections.abc import Iterator
from typing import overload

from runhere.errors import RunHereError
from runhere.hardware.screen_layout import BITMAP, SCREEN_END
from runhere.hardware.ula import ROM_END, Ula
from runhere.machine.arguments import check_number

SIZE = 0x10000


class Memory:
    """A machine's memory. Index it as PEEK and POKE would, or slice it for bytes. Writes to the ROM
    do nothing."""

    def __init__(self, ula: Ula) -> None:
        self._bytes, self._beam = ula.memory, ula.beam

    def __len__(self) -> int:
        return SIZE

    def __iter__(self) -> Iterator[int]:
        return iter(self[:])

    @overload
    def __getitem__(self, where: int) -> int: ...
    @overload
    def __getitem__(self, where: slice) -> bytes: ...
    def __getitem__(self, where: int | slice) -> int | bytes:
        if not isinstance(where, slice):
            return self._bytes[_address(where)]
        try:
            return bytes(self._bytes[where])
        except (TypeError, ValueError) as error:
            raise RunHereError(f"memory cannot be cut like that: {error}") from None

    def __setitem__(self, address: int, value: int) -> None:
        write(self, _address(address), bytes([check_number(value, "a byte", 0xFF)]))


def _address(address: int) -> int:
    return check_number(address, "an address", SIZE - 1)


def write(memory: Memory, address: int, data: bytes) -> None:
    """Store bytes as the Z80 would: round the top of memory, and not in the ROM."""
    start, stop = max(address, ROM_END), min(address + len(data), SIZE)
    if start < stop:
        memory._bytes[start:stop] = data[start - address : stop - address]
    if start < SCREEN_END and stop > BITMAP:
        memory._beam.invalidate()
    if wrapped := data[SIZE - address :]:
        write(memory, 0, wrapped)


def word(memory: Memory | bytes | bytearray, address: int) -> int:
    """Read the little-endian 16-bit word at an address."""
    return memory[address] | memory[address + 1 & 0xFFFF] << 8


def set_word(memory: Memory, address: int, value: int) -> None:
    """Write a little-endian 16-bit word at an address."""
    write(memory, address, value.to_bytes(2, "little"))
