"""A picture as a short text, so that a try can carry it and the page needs no PNG decoder."""

from zlib import crc32

from runhere.hardware.screen_layout import BITMAP, SCREEN_END
from runhere.machine.machine import Machine
from runhere.machine.picture import cells_of, pixels_of

PHASES = (False, True)  # of FLASH


def of_pixels(pixels: bytes) -> str:
    """The fingerprint of a still picture, with its border or without."""
    return f"png:{crc32(pixels):08x}"


def of_scr(scr: bytes) -> str:
    """The fingerprint of screen memory. Both phases of FLASH count, in either order."""
    cells = cells_of(scr)
    looks = sorted(pixels_of(cells, swapped) for swapped in PHASES)
    return f"scr:{crc32(b''.join(looks)):08x}"


def looks_like(machine: Machine, fingerprint: str) -> bool:
    """Whether the machine's screen has this fingerprint, in either phase of FLASH."""
    scr = machine.memory[BITMAP:SCREEN_END]
    if fingerprint.startswith("scr:"):
        return fingerprint == of_scr(scr)
    return any(
        fingerprint == of_pixels(pixels_of(cells, swapped))
        for cells in (machine.ula.beam.cells[:], cells_of(scr))
        for swapped in PHASES
    )
