"""Z80 snapshots: versions 1 to 3 are read, and version 3 is written."""

import re
from typing import Any

from runhere.errors import counted
from runhere.formats.cursor import MOST_PADDING, Cursor
from runhere.formats.snapshot import (
    FRAME_TSTATES,
    INTERRUPT_TSTATES,
    PAGE_BYTES,
    RAM_BYTES,
    UNKNOWN_TSTATES,
    RegisterLayout,
    Snapshot,
    assemble,
    check_interrupt_mode,
    join_pages,
    paged_in,
    split_pages,
    wrong_machine,
)

_HEADER = RegisterLayout(
    "a:B f:B bc:H hl:H pc:H sp:H i:B r:B flags:B de:H bc_:H de_:H hl_:H a_:B f_:B iy:H ix:H "
    "iff1:? iff2:? modes:B"
)
_VERSION_2 = RegisterLayout("pc:H hardware:B paging:B interface_1:B options:B sound:17s")
_VERSION_3 = RegisterLayout(
    "countdown:H quarter:B spectator:B mgt:B multiface:B rom:2s peripherals:23s"
)
_HEADER_BYTES = 30
_VERSIONS = {23: 2, 54: 3, 55: 3}  # by the length of the second header

_COMPRESSED = 0x20  # in `flags`, whose bits 1-3 are the border and bit 0 is bit 7 of R
_MODIFIED = 0x80  # in `options`: a 48K is really a 16K
_PAGED_IN = 0xFF
_INTERFACES = {"interface_1": "an Interface 1", "mgt": "a DISCiPLE or +D"}
_PAGES = 8, 4, 5
_UNCOMPRESSED = 0xFFFF
_QUARTER = FRAME_TSTATES // 4

_MARK = b"\xed\xed"
_END = b"\x00\xed\xed\x00"
_RUN = re.compile(rb"\xed\xed(.)(.)", re.DOTALL)
# Two or more EDs, a lone ED with the byte that it shields, or five or more of any other byte.
_PACKABLE = re.compile(rb"(\xed{2,255})|\xed.|((.)\3{4,254})", re.DOTALL)

_48K = {2: (0, 1), 3: (0, 1, 3)}
_MACHINES = {
    2: "a Spectrum with SamRam",
    **dict.fromkeys((3, 4, 5, 6), "a 128K Spectrum"),
    **dict.fromkeys((7, 8), "a Spectrum +3"),
    9: "a Pentagon 128K",
    10: "a Scorpion 256K",
    12: "a 128K Spectrum +2",
    13: "a 128K Spectrum +2A",
    **dict.fromkeys((14, 15, 128), "a Timex"),
}


def resembles(data: bytes) -> bool:
    """Whether data has the shape of some version of the format, which has no signature."""
    if len(data) <= _HEADER_BYTES:
        return False
    file = Cursor(data, "")
    header = _read_header(file)
    if not header["pc"]:
        return file.left > 2 and file.number(2) in _VERSIONS
    return data.endswith(_END) if header["flags"] & _COMPRESSED else file.left == RAM_BYTES


def read(data: bytes, name: str) -> Snapshot:
    """Parse a Z80 file of a 16K or 48K Spectrum. `name` is for error messages."""
    file = Cursor(data, name)
    header = _read_header(file)
    flags = header["flags"]
    mode = check_interrupt_mode(file, header["modes"] & 3, _HEADER.offset("modes"))
    if header["pc"]:
        pc, tstates, ram = header["pc"], UNKNOWN_TSTATES, _read_version_1(file, flags)
    else:
        pc, tstates, order = _read_second_header(file)
        ram = join_pages(file, _read_pages(file, order), order)
    border = flags >> 1 & 7
    return assemble(
        header,
        af=header["a"] << 8 | header["f"],
        af_=header["a_"] << 8 | header["f_"],
        r=(flags & 1) << 7 | header["r"] & 0x7F,
        pc=pc,
        im=mode,
        border=border,
        port_fe=border,
        tstates=tstates,
        ram=ram,
    )


def _read_header(file: Cursor) -> dict[str, Any]:
    header = _HEADER.read(file)
    if header["flags"] == 0xFF:  # the specification's rule, for the oldest files
        header["flags"] = 1
    return header


def _read_version_1(file: Cursor, flags: int) -> bytes:
    if flags & _COMPRESSED:
        # Some writers leave the end marker out. No memory packs to those bytes.
        end = file.data.rfind(_END, file.at)
        is_marked = end >= 0 and len(file.data) - end < MOST_PADDING
        return _unpack(file, end - file.at if is_marked else file.left, RAM_BYTES)
    ram = file.take(RAM_BYTES)
    if file.left >= MOST_PADDING:
        raise file.error(f"the snapshot is corrupt: {file.left:,} bytes follow its memory", file.at)
    return ram


def _read_second_header(file: Cursor) -> tuple[int, int, tuple[int, ...]]:
    """PC, the T-state count, and the pages that the machine has."""
    length = file.number(2)
    if length not in _VERSIONS:
        cause = f"no Z80 version has a second header of {counted(length, 'byte')}"
        raise file.error(f"the snapshot is corrupt: {cause}", _HEADER_BYTES)
    version, at, section = _VERSIONS[length], file.at, file.section(length)
    header = _VERSION_2.read(section)
    hardware, hardware_at = header["hardware"], at + _VERSION_2.offset("hardware")
    if hardware not in _48K[version]:
        machine = _MACHINES.get(hardware, f"another machine (hardware mode {hardware})")
        raise file.error(wrong_machine(machine), hardware_at)
    tstates = UNKNOWN_TSTATES
    if version == 3:
        header |= _VERSION_3.read(section)
        if header["countdown"] < _QUARTER:  # not every writer fills it in properly
            tstates = ((header["quarter"] + 1) % 4 + 1) * _QUARTER - 1 - header["countdown"]
    # Some writers leave rubbish in the bytes of interfaces that the hardware mode does not name.
    fitted = {"multiface": "a Multiface"} | (_INTERFACES if hardware else {})
    for field, interface in fitted.items():
        if header.get(field) == _PAGED_IN:
            raise file.error(paged_in(interface), hardware_at)
    return header["pc"], tstates, _PAGES[:1] if header["options"] & _MODIFIED else _PAGES


def _read_pages(file: Cursor, wanted: tuple[int, ...]) -> dict[int, bytes]:
    pages = {}
    for at in file.blocks():
        length, page = file.fields("HB")
        if page in pages:
            raise file.error(f"the snapshot is corrupt: it has page {page} twice", at)
        if page not in wanted:
            file.take(PAGE_BYTES if length == _UNCOMPRESSED else length)
        elif length == _UNCOMPRESSED:
            pages[page] = file.take(PAGE_BYTES)
        else:
            pages[page] = _unpack(file, length, PAGE_BYTES)
        if len(pages) == len(wanted):
            break  # whatever follows
    return pages


def _unpack(file: Cursor, length: int, size: int) -> bytes:
    """Expand the next `length` bytes, in which ED ED n b stands for n of b, to `size` bytes."""
    at, packed = file.at, file.take(length)
    if length > 4 * size:  # more than a run for every byte
        raise file.error(f"the snapshot is corrupt: its memory is over {size} bytes", at)
    memory = _RUN.sub(lambda run: run[2] * ord(run[1]), packed)
    if len(memory) != size:
        unpacked = counted(len(memory), "byte")
        cause = f"the memory is cut short or corrupt: it unpacks to {unpacked}, not {size:,}"
        raise file.error(cause, at)
    return memory


def _pack(found: re.Match[bytes]) -> bytes:
    run = found[1] or found[2]
    return _MARK + bytes([len(run), run[0]]) if run else found[0]


def write(snapshot: Snapshot) -> bytes:
    """Return a snapshot as a version 3 file, which loses MEMPTR, Q, EI's delay and the speaker."""
    # `halted` is lost too, so the HALT runs again, unless its interrupt is due now.
    waking = snapshot.halted and snapshot.iff1 and snapshot.tstates < INTERRUPT_TSTATES
    quarter, elapsed = divmod(snapshot.tstates, _QUARTER)
    a, f = divmod(snapshot.af, 256)
    a_, f_ = divmod(snapshot.af_, 256)
    flags = snapshot.border << 1 | snapshot.r >> 7
    first = _HEADER.write(snapshot, a=a, f=f, a_=a_, f_=f_, pc=0, flags=flags, modes=snapshot.im)
    second = _VERSION_2.write(snapshot, pc=(snapshot.pc + waking) & 0xFFFF)
    second += _VERSION_3.write(
        snapshot, countdown=_QUARTER - 1 - elapsed, quarter=(quarter - 1) % 4, rom=b"\xff\xff"
    )
    parts = [first, len(second).to_bytes(2, "little"), second]
    for page, memory in split_pages(snapshot.ram, _PAGES).items():
        packed = _PACKABLE.sub(_pack, memory)
        parts += [len(packed).to_bytes(2, "little"), bytes([page]), packed]
    return b"".join(parts)
