import zlib
from struct import unpack_from

from runhere.formats.media import png, wav


def test_a_png_holds_its_palette_and_rows():
    data = png(3, 2, bytes([0, 1, 0, 1, 1, 0]), [(1, 2, 3), (4, 5, 6)])
    assert data.startswith(b"\x89PNG\r\n\x1a\n")
    at, chunks = 8, {}
    while at < len(data):
        (size,) = unpack_from(">I", data, at)
        tag, body, crc = unpack_from(f">4s{size}sI", data, at + 4)
        assert crc == zlib.crc32(tag + body)
        chunks[tag] = body
        at += 12 + size
    assert list(chunks) == [b"IHDR", b"PLTE", b"IDAT", b"IEND"]
    assert chunks[b"IHDR"] == bytes.fromhex("00000003 00000002 08 03 00 00 00")
    assert chunks[b"PLTE"] == bytes([1, 2, 3, 4, 5, 6])
    assert zlib.decompress(chunks[b"IDAT"]) == bytes([0, 0, 1, 0, 0, 1, 1, 0])


def test_a_wav_is_16_bit_mono_pcm():
    layout = bytes.fromhex("10000000 0100 0100 44ac0000 88580100 0200 1000")
    expected = b"RIFF\x28\0\0\0WAVEfmt " + layout + b"data\4\0\0\0\1\2\3\4"
    assert wav(b"\1\2\3\4", 44100) == expected
