"""Reading a file's bytes in order, with errors that say where."""

from collections.abc import Iterator
from struct import calcsize, unpack
from typing import Any

from runhere.errors import RunHereError

MAX_FILE_BYTES = 8 * 1024 * 1024
MAX_BLOCKS = 50_000
MOST_PADDING = 1024  # bytes: old file transfers filled a file's last record, with 0x1A or zeros


class CutShortError(RunHereError):
    """The file, or a block of it, ends before a field that it should hold."""


def check_size(data: bytes, name: str) -> None:
    """Refuse a file that is empty or too large."""
    if not data:
        raise RunHereError(f"{name}: the file is empty")
    if len(data) > MAX_FILE_BYTES:
        raise RunHereError(f"{name}: the file is over the limit of {MAX_FILE_BYTES:,} bytes")


class Cursor:
    """A place in `data`, from which nothing past `end` can be taken."""

    def __init__(self, data: bytes, name: str) -> None:
        check_size(data, name)
        self.data = data
        self.name = name
        self.at = 0
        self.end = len(data)
        self.block = 0  # counted from 1; 0 is the file's own header
        self.whole = "file"

    @property
    def left(self) -> int:
        """How many bytes have yet to be taken."""
        return self.end - self.at

    @property
    def at_end(self) -> bool:
        """Whether nothing is left but padding."""
        return self.left < MOST_PADDING and not self.data[self.at : self.end].strip(b"\0\x1a")

    def error(self, cause: str, at: int, block: int | None = None) -> RunHereError:
        """Return an error that names the file, the block and the byte `at`."""
        block = self.block if block is None else block
        place = f"block {block}, byte {at}" if block else f"byte {at}"
        return RunHereError(f"{self.name}: {cause} ({place})")

    def blocks(self) -> Iterator[int]:
        """Where each of the remaining blocks begins, provided that the caller takes each."""
        while not self.at_end:
            self.block += 1
            if self.block > MAX_BLOCKS:
                raise self.error(f"the file is over the limit of {MAX_BLOCKS:,} blocks", self.at)
            yield self.at

    def take(self, count: int) -> bytes:
        """Return the next `count` bytes, or raise CutShortError."""
        if count > self.left:
            has = f"{self.left} of the next {count} bytes" if count > 1 else "no next byte"
            error = self.error(f"the {self.whole} is cut short: it has {has}", self.at)
            raise CutShortError(str(error))
        self.at += count
        return self.data[self.at - count : self.at]

    def number(self, size: int) -> int:
        """Take an unsigned little-endian number of `size` bytes."""
        return int.from_bytes(self.take(size), "little")

    def counted(self, size: int, each: int = 1) -> bytes:
        """The items of `each` bytes that follow a count of `size` bytes."""
        return self.take(self.number(size) * each)

    def fields(self, layout: str) -> tuple[Any, ...]:
        """Little-endian values, in the notation of `struct`."""
        return unpack("<" + layout, self.take(calcsize("<" + layout)))

    def section(self, count: int) -> "Cursor":
        """Step over `count` bytes, and give a cursor that is confined to them."""
        inner = Cursor(self.data, self.name)
        inner.at, inner.end, inner.block = self.at, self.at + count, self.block
        inner.whole = "block"
        self.take(count)
        return inner
