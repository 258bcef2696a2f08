"""Small valid files, laid out from the specifications without the writers under test."""

import io
import zipfile
import zlib
from functools import reduce
from operator import xor
from struct import pack

import pytest

from runhere import formats
from runhere.errors import RunHereError
from runhere.formats.signal import runs
from runhere.formats.snapshot import Snapshot

PROGRAM = b'\x00\x0a\x06\x00\xf5"Hi"\r'
RAM = bytes(0x4000) + bytes(range(256)) + bytes(0x7DFE) + b"\x00\xa0" + bytes(255) + b"\x55"
STATE = Snapshot(
    af=0x0A45, bc=0x1122, de=0x3344, hl=0x5566, af_=0x6778, bc_=0x899A, de_=0xABBC, hl_=0xCDDE,
    ix=0x7788, iy=0x5C3A, sp=0xFF00, pc=0xA000, i=0x3F, r=0x85, im=1, iff1=True, iff2=True,
    border=2, port_fe=2, tstates=69664, ram=RAM,
)  # fmt: skip


def refusal(data, name):
    with pytest.raises(RunHereError) as caught:
        formats.read(data, name)
    return str(caught.value)


def played(tape):
    signal = [(0, 0)]
    for each in tape.blocks:
        signal += runs(each, signal[-1][1])
    return signal[1:]


def poke(data, at, *values):
    return data[:at] + bytes(values) + data[at + len(values) :]


def block(flag, payload):
    return bytes([flag, *payload, reduce(xor, payload, flag)])


HEADER = block(0, pack("<B10sHHH", 0, b"hi        ", len(PROGRAM), 10, len(PROGRAM)))
BODY = block(0xFF, PROGRAM)


def tap(*blocks):
    return b"".join(pack("<H", len(each)) + each for each in blocks)


def tzx(*blocks):
    return b"ZXTape!\x1a\x01\x14" + b"".join(blocks)


def _counted(data):
    return len(data).to_bytes(3, "little") + data


def standard(data, pause=1000):
    return pack("<BHH", 0x10, pause, len(data)) + data


def turbo(data, lengths=(2100, 650, 720, 800, 1600), pilot=3000, used=8, pause=1000):
    return pack("<B6HBH", 0x11, *lengths, pilot, used, pause) + _counted(data)


def tone(length, count=1):
    return pack("<BHH", 0x12, length, count)


def pulses(*lengths):
    return pack(f"<BB{len(lengths)}H", 0x13, len(lengths), *lengths)


def pure(data, zero=10, one=20, used=8, pause=0):
    return pack("<BHHBH", 0x14, zero, one, used, pause) + _counted(data)


def recording(data, period=10, used=8, pause=0):
    return pack("<BHHB", 0x15, period, pause, used) + _counted(data)


def generalised(pilot_symbols=(), pilot=(), symbols=(), data=b"", count=0, pause=0):
    """A symbol is its flags, then its pulses."""

    def shape(table):
        return len(table[0]) - 1 if table else 0, len(table) % 256

    def packed(rows):
        return b"".join(pack(f"<B{len(row) - 1}H", *row) for row in rows)

    body = pack("<HIBBIBB", pause, len(pilot), *shape(pilot_symbols), count, *shape(symbols))
    body += packed(pilot_symbols) + packed(pilot) + packed(symbols) + data
    return pack("<BI", 0x19, len(body)) + body


def pause(milliseconds):
    return pack("<BH", 0x20, milliseconds)


def jump(offset):
    return pack("<Bh", 0x23, offset)


def loop(turns, *blocks):
    return pack("<BH", 0x24, turns) + b"".join(blocks) + b"\x25"


def call(*offsets):
    return pack(f"<BH{len(offsets)}h", 0x26, len(offsets), *offsets)


def level(value):
    return pack("<BIB", 0x2B, 1, value)


RETURN = b"\x27"
STOP_48K = b"\x2a\0\0\0\0"

SNA = bytes.fromhex("3f decd bcab 9a89 7867 6655 4433 2211 3a5c 8877 04 85 450a fefe 01 02") + RAM

_Z80 = bytes.fromhex("0a45 2211 6655 0000 00ff 3f 05 05 4433 9a89 bcab decd 6778 3a5c 8877 0101 01")


def _squeezed(memory):
    return memory.replace(bytes(200), b"\xed\xed\xc8\x00")


def z80_v1(compressed=True):
    header = poke(_Z80, 6, 0x00, 0xA0)
    return poke(header, 12, 0x25) + _squeezed(RAM) + b"\0\xed\xed\0" if compressed else header + RAM


def z80_page(number, packed):
    return pack("<HB", len(packed), number) + packed


def z80(length=54, hardware=0, pages=(4, 5, 8)):
    second = (pack("<HB20xHB", 0xA000, hardware, 223, 2) + bytes(length))[:length]
    memory = {8: RAM[:0x4000], 4: RAM[0x4000:0x8000], 5: RAM[0x8000:]}
    blocks = b"".join(z80_page(page, _squeezed(memory[page])) for page in pages)
    return _Z80 + pack("<H", length) + second + blocks


def chunk(tag, body):
    return tag + pack("<I", len(body)) + body


def szx_page(number, memory):
    return chunk(b"RAMP", pack("<HB", 1, number) + zlib.compress(memory))


def szx(*extra, minor=5, machine=1, flags=0, memptr=0, pc=0xA000, tstates=69664, pages=(5, 2, 0)):
    pairs = bytes.fromhex("450a 2211 4433 6655 7867 9a89 bcab decd 8877 3a5c 00ff")
    registers = pairs + pack("<H5BIBBH", pc, 0x3F, 0x85, 1, 1, 1, tstates, 0, flags, memptr)
    memory = {5: RAM[:0x4000], 2: RAM[0x4000:0x8000], 0: RAM[0x8000:]}
    return b"".join(
        [
            b"ZXST" + bytes([1, minor, machine, 0]),
            chunk(b"Z80R", registers),
            chunk(b"SPCR", bytes([2, 0, 0, 2, 0, 0, 0, 0])),
            *extra,
            *(szx_page(page, memory[page]) for page in pages),
        ]
    )


def zipped(members, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return file.getvalue()


TAP = tap(HEADER, BODY)
SAMPLES = {
    "hi.tap": TAP,
    "headerless.tap": tap(BODY),
    "hi.tzx": tzx(standard(HEADER), standard(BODY)),
    "every-block.tzx": tzx(
        b"\x32\x05\x00\x01\x00\x02hi" + b"\x33\x01\x00\x01\x00" + b"\x21\x01g",
        loop(3, tone(100, 5), pulses(1, 2), call(3)) + jump(3) + pure(b"\xa5") + RETURN,
        b"\x22" + level(1) + recording(b"\xf0\x0f", used=3) + pause(5) + STOP_48K,
        generalised([(0, 9, 0)], [(0, 4)], [(0, 1, 2), (1, 3, 0), (2, 4, 5)], b"\x18", 4),
        turbo(BODY, pilot=20),
    ),
    "state.sna": SNA,
    "v1.z80": z80_v1(),
    "v1-plain.z80": z80_v1(compressed=False),
    "v2.z80": z80(23),
    "v3.z80": z80(54),
    "v3-long.z80": z80(55),
    "state.szx": szx(chunk(b"CRTR", bytes(36) + b"libspectrum: 1.5.0")),
    "deflated.zip": zipped({"hi.tap": TAP, "readme.txt": "Load it."}),
    "stored.zip": zipped({"é/hi": TAP}, zipfile.ZIP_STORED),
}
