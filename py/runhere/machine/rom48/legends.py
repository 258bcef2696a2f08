"""Which of the legends round a key the ROM would take it for, just now."""

from collections.abc import Container

from runhere.hardware.rom48 import rom
from runhere.hardware.rom48.system import System

EXTENDED = 1  # in MODE


def legend(system: System, shifts: Container[str]) -> str:
    """Return the names of the fields of `Key` that the ROM would now take a key for, or "capital"
    or "letter" if it would take the key's own name."""
    memory, symbol, caps = system.ula.memory, "SYMBOL" in shifts, "CAPS" in shifts
    if not system.activity.rom_scans:
        return "capital"
    if memory[rom.MODE] == EXTENDED:
        return "extended_symbol" if symbol or caps else "extended"
    if memory[rom.MODE]:  # graphics, which have no legends here
        return "capital"
    if symbol:
        return "symbol"
    if not memory[rom.FLAGS] & rom.LETTER_MODE:
        return "keyword caps" if caps else "keyword"
    return "caps" if caps else "capital" if memory[rom.FLAGS2] & rom.CAPS_LOCK else "letter"
