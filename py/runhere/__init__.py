"""Run it here: a ZX Spectrum 48K for programming lessons."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from runhere.machine.spectrum import Spectrum

__all__ = ["Spectrum"]


def __getattr__(name: str) -> "type[Spectrum]":
    """Import the machine only when it is asked for: the rules and formats do without it."""
    if name != "Spectrum":
        raise AttributeError(f"module 'runhere' has no attribute {name!r}")
    from runhere.machine.spectrum import Spectrum

    return Spectrum
