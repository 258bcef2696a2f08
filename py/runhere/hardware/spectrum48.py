"""The ZX Spectrum 48K, which is the only model so far."""

from runhere.hardware.model import Model
from runhere.hardware.rom48.marks import MARKED
from runhere.hardware.screen_layout import LINES

_LINE = 224
_FRAME, _FIRST_PIXEL = 312 * _LINE, 64 * _LINE
_LINE_DELAYS = bytes((6, 5, 4, 3, 2, 1, 0, 0) * 16).ljust(_LINE, b"\0")

SPECTRUM_48K = Model(
    name="ZX Spectrum 48K (PAL)",
    t_per_second=3_500_000,
    t_per_line=_LINE,
    t_per_frame=_FRAME,
    interrupt_length=32,
    first_pixel=_FIRST_PIXEL,
    contended_slot=1,
    # The table has a line to spare, since the last instruction may run past the frame.
    delays=(bytes(_FIRST_PIXEL - 1) + _LINE_DELAYS * LINES).ljust(_FRAME + _LINE, b"\0"),
    rom_file="48.rom",
    rom_marks=tuple(MARKED.items()),
)
