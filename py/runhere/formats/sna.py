"""SNA: the registers, then RAM. PC is on the stack, as an NMI left it."""

from runhere.formats.cursor import Cursor
from runhere.formats.snapshot import (
    RAM_BYTES,
    RAM_START,
    UNKNOWN_TSTATES,
    RegisterLayout,
    Snapshot,
    assemble,
    check_interrupt_mode,
    wrong_machine,
)

SIZE = 49179
SIZES_128K = 131103, 147487

_HEADER = RegisterLayout(
    "i:B hl_:H de_:H bc_:H af_:H hl:H de:H bc:H iy:H ix:H interrupts:B r:B af:H sp:H im:B border:B"
)
_IFF2 = 0x04


def read(data: bytes, name: str) -> Snapshot:
    """Parse a 48K SNA file. `name` is for error messages."""
    file = Cursor(data, name)
    header = _HEADER.read(file)
    ram = file.take(RAM_BYTES)
    if len(data) in SIZES_128K:
        raise file.error(wrong_machine("a 128K Spectrum"), file.at)
    if not file.at_end:
        raise file.error(f"the file has {len(data)} bytes, but a 48K SNA has {SIZE}", file.at)
    mode = check_interrupt_mode(file, header["im"] & 3, _HEADER.offset("im"))
    top = header["sp"] - RAM_START
    if not 0 <= top < RAM_BYTES - 1:
        cause = "the snapshot is corrupt: its stack, which holds PC, is in the ROM"
        raise file.error(cause, _HEADER.offset("sp"))
    enabled = bool(header["interrupts"] & _IFF2)
    border = header["border"] & 7
    return assemble(
        header,
        pc=int.from_bytes(ram[top : top + 2], "little"),
        sp=(header["sp"] + 2) & 0xFFFF,
        im=mode,
        iff1=enabled,
        iff2=enabled,
        border=border,
        port_fe=border,
        tstates=UNKNOWN_TSTATES,
        ram=ram,
    )
