"""SZX (ZX-State) snapshots: tagged blocks, with a place for everything in a `Snapshot`."""

import re
import zlib
from dataclasses import replace
from struct import pack
from typing import Any

from runhere.formats.cursor import Cursor
from runhere.formats.snapshot import (
    FRAME_TSTATES,
    INTERRUPT_TSTATES,
    PAGE_BYTES,
    RAM_START,
    RegisterLayout,
    Snapshot,
    assemble,
    check_interrupt_mode,
    join_pages,
    paged_in,
    split_pages,
    wrong_machine,
)

_HEADER = RegisterLayout("signature:4s major:B minor:B machine:B options:B")
_REGISTERS = RegisterLayout(
    "af:H bc:H de:H hl:H af_:H bc_:H de_:H hl_:H ix:H iy:H sp:H pc:H i:B r:B iff1:? iff2:? im:B "
    "tstates:I interrupt_left:B flags:B memptr:H"
)
_ULA = RegisterLayout("border:B paging:H port_fe:B reserved:I")
_FLAGS = {"after_ei": 1, "halted": 2, "flags_changed": 4}
_COMPRESSED = 1
_HALT = b"\x76"
_INTERFACES = {  # with the byte and bit of their block that say they are paged in
    b"MFCE": ("a Multiface", 1, 1),
    b"IF1\0": ("an Interface 1", 0, 4),
    b"IF2R": ("an Interface 2 cartridge", None, 0),
    b"B128": ("a Beta 128", 0, 4),
    b"PLSD": ("a +D", 0, 1),
    b"OPUS": ("an Opus Discovery", 0, 1),
    b"USPE": ("a Currah µSpeech", 0, 1),
    b"DIDE": ("a DivIDE", 0, 2),
    b"DMMC": ("a DivMMC", 0, 2),
}

_16K, _48K = 0, 1
_PAGES = {_16K: (5,), _48K: (5, 2, 0)}
_MACHINES = {
    **dict.fromkeys((2, 16), "a 128K Spectrum"),
    3: "a 128K Spectrum +2",
    4: "a 128K Spectrum +2A",
    **dict.fromkeys((5, 6), "a Spectrum +3"),
    **dict.fromkeys((7, 13, 14), "a Pentagon"),
    **dict.fromkeys((8, 9, 12), "a Timex"),
    15: "an NTSC Spectrum",
}


def read(data: bytes, name: str) -> Snapshot:
    """Parse an SZX file of a 16K or 48K Spectrum. `name` is for error messages."""
    file = Cursor(data, name)
    minor, order = _read_header(file)
    state: dict[str, Any] = {}
    pages: dict[int, bytes] = {}
    swapped = False
    for at in file.blocks():
        tag, body = file.take(4), file.section(file.number(4))
        match tag:
            case b"CRTR":
                swapped = _swaps_a_and_f(body.take(body.left))
            case b"Z80R":
                state |= _read_registers(body, minor)
            case b"SPCR":
                ula = _ULA.read(body)
                border = ula["border"] & 7
                state |= {"border": border, "port_fe": ula["port_fe"] if minor else border}
            case b"RAMP":
                flags, page = body.fields("HB")
                if page in pages:
                    raise file.error(f"the snapshot is corrupt: it has page {page} twice", at)
                pages[page] = _read_page(body, flags)
            case b"ROM\0":
                raise file.error(wrong_machine("a Spectrum with a custom ROM"), at)
            case _ if tag in _INTERFACES:
                interface, offset, bit = _INTERFACES[tag]
                if offset is None or body.take(offset + 1)[offset] & bit:
                    raise file.error(paged_in(interface), at)
    if "pc" not in state:
        raise file.error("the file ends without the registers (a Z80R block)", file.end, 0)
    if swapped:
        state |= {pair: state[pair] >> 8 | (state[pair] & 0xFF) << 8 for pair in ("af", "af_")}
    return _rest_on_halt(assemble(state, ram=join_pages(file, pages, order)))


def _read_header(file: Cursor) -> tuple[int, tuple[int, ...]]:
    """The minor version, and the pages that the machine has."""
    signature, major, minor, machine, _ = _HEADER.read(file).values()
    if signature != b"ZXST":
        raise file.error("this is not an SZX file: it does not begin with ZXST", 0)
    if major != 1:
        cause = f"this is SZX version {major}.{minor}, and only version 1 is known"
        raise file.error(cause, _HEADER.offset("major"))
    if machine not in _PAGES:
        other = _MACHINES.get(machine, f"another machine (number {machine})")
        raise file.error(wrong_machine(other), _HEADER.offset("machine"))
    return minor, _PAGES[machine]


def _swaps_a_and_f(creator: bytes) -> bool:
    """libspectrum did, up to its version 0.5.0."""
    found = re.search(rb"libspectrum: (\d{1,4})\.(\d{1,4})\.(\d{1,4})", creator)
    return found is not None and tuple(map(int, found.groups())) <= (0, 5, 0)


def _read_registers(body: Cursor, minor: int) -> dict[str, Any]:
    at, state = body.at, _REGISTERS.read(body)
    check_interrupt_mode(body, state["im"], at + _REGISTERS.offset("im"))
    state["tstates"] %= FRAME_TSTATES
    if minor >= 1:
        state |= {name: bool(state["flags"] & bit) for name, bit in _FLAGS.items()}
    if minor < 4:
        state["memptr"] = 0  # its bytes had another use
    return state


def _read_page(body: Cursor, flags: int) -> bytes:
    at, memory = body.at, body.take(body.left)
    complete = True
    if flags & _COMPRESSED:
        inflater = zlib.decompressobj()
        try:
            memory = inflater.decompress(memory, PAGE_BYTES + 1)
        except zlib.error:
            raise body.error("the snapshot is corrupt: a page does not decompress", at) from None
        complete = inflater.eof
    if len(memory) != PAGE_BYTES or not complete:
        raise body.error(f"the snapshot is corrupt: a page is not {PAGE_BYTES} whole bytes", at)
    return memory


def _rest_on_halt(snapshot: Snapshot) -> Snapshot:
    """Fuse leaves a halted PC on the HALT. A real Z80, and some emulators, leave it just past."""
    at, ram = snapshot.pc - RAM_START, snapshot.ram
    if (
        snapshot.halted
        and at > 0
        and ram.startswith(_HALT, at - 1)
        and not ram.startswith(_HALT, at)
    ):
        return replace(snapshot, pc=snapshot.pc - 1)
    return snapshot


def write(snapshot: Snapshot) -> bytes:
    """Return a snapshot as an SZX 1.5 file."""
    flags = sum(bit for name, bit in _FLAGS.items() if getattr(snapshot, name))
    interrupt_left = max(0, INTERRUPT_TSTATES - snapshot.tstates)
    blocks = [
        (b"Z80R", _REGISTERS.write(snapshot, flags=flags, interrupt_left=interrupt_left)),
        (b"SPCR", _ULA.write(snapshot)),
    ]
    for page, memory in split_pages(snapshot.ram, _PAGES[_48K]).items():
        blocks.append((b"RAMP", pack("<HB", _COMPRESSED, page) + zlib.compress(memory)))
    header = _HEADER.write(snapshot, signature=b"ZXST", major=1, minor=5, machine=_48K)
    return header + b"".join(tag + pack("<I", len(body)) + body for tag, body in blocks)
