"""The state of a 48K Spectrum between two instructions, whatever file it came from."""

from dataclasses import dataclass, field

RAM_START = 0x4000
RAM_BYTES = 0xC000
PAGE_BYTES = 0x4000
FRAME_TSTATES = 69888


@dataclass(frozen=True, kw_only=True)
class Snapshot:
    af: int = 0
    bc: int = 0
    de: int = 0
    hl: int = 0
    af_: int = 0
    bc_: int = 0
    de_: int = 0
    hl_: int = 0
    ix: int = 0
    iy: int = 0
    sp: int = 0
    pc: int = 0
    i: int = 0
    r: int = 0
    im: int = 0
    memptr: int = 0
    iff1: bool = False
    iff2: bool = False
    halted: bool = False  # then `pc` is the address of the HALT itself
    after_ei: bool = False
    flags_changed: bool = False  # by the last instruction, so Q holds F
    border: int = 0
    port_fe: int = 0  # the last OUT to the ULA
    tstates: int = 0  # since the interrupt
    ram: bytes = field(repr=False)
