"""Run it here: a ZX Spectrum 48K for programming lessons.

from runhere import Spectrum

zx = Spectrum.open("three.tap")
zx.type("14253")
print(zx.screen.text)
"""

from typing import TYPE_CHECKING

from runhere.errors import RunHereError

if TYPE_CHECKING:
    from runhere.spectrum import Spectrum

__all__ = ["RunHereError", "Spectrum"]


def __getattr__(name: str) -> object:
    """`Spectrum` is imported when it is asked for, so that the games alone load no machine."""
    if name != "Spectrum":
        raise AttributeError(f"module 'runhere' has no attribute {name!r}")
    from runhere.spectrum import Spectrum  # noqa: PLC0415

    return Spectrum
