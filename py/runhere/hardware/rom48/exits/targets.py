"""Whether an address that the program has gone to can be where it meant to go."""

from runhere.hardware.opcodes import CALL, JP
from runhere.hardware.rom48.exits.code_map import CODE, DATA, WRITTEN
from runhere.hardware.ula import NOWHERE, ROM_END

ANY_BYTE = NOWHERE
SLIDE = 256  # zeros in a row, which are taken for empty memory
LAST_RESTART = 0x38


class Targets:
    """Judges by what memory holds. The searches are long, but only a trick leads to them."""

    def __init__(self, memory: bytearray, kinds: bytearray) -> None:
        self.memory, self.kinds = memory, kinds
        self.bottom = self.top = 0  # of the program
        self.last_routine = NOWHERE  # that was found in the ROM

    def is_empty(self, start: int) -> bool:
        """Whether nothing was ever put here, nor for some way after."""
        return self._first_used(start) == NOWHERE

    def is_rom_routine(self, address: int) -> bool:
        """Whether the ROM itself calls or jumps to an address."""
        is_known = address == self.last_routine or (address % 8 == 0 < address <= LAST_RESTART)
        if (
            is_known
            or self._holds(0, ROM_END, CALL, address)
            or self._holds(0, ROM_END, JP, address)
        ):
            self.last_routine = address
        return address == self.last_routine != 0

    def may_be_routine(self, address: int) -> bool:
        """Whether there is anything to run at an address, or after only the NOPs of empty RAM."""
        if address < ROM_END:
            return self.is_rom_routine(address)
        used = self._first_used(address)
        return used == address or (used != NOWHERE and self.kinds[used] & CODE != 0)

    def is_in_program(self, opcode: int, word: int) -> bool:
        """Whether the program has a word among its bytes, after an opcode or ANY_BYTE."""
        return self._holds(self.bottom, self.top, opcode, word)

    def _first_used(self, start: int) -> int:
        for address in range(start, min(start + SLIDE, len(self.memory))):
            if self.memory[address] or self.kinds[address] & (DATA | CODE | WRITTEN):
                return address
        return NOWHERE

    def _holds(self, start: int, stop: int, opcode: int, word: int) -> bool:
        memory = self.memory
        for at in range(start, stop - 2):
            is_there = memory[at + 1] | memory[at + 2] << 8 == word
            if is_there and (opcode == ANY_BYTE or opcode == memory[at]):
                return True
        return False
