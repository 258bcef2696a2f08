"""Where each part of a fixed graph of objects lies in WebAssembly's linear memory.

The compiler and the engines that run its output both work this out from the objects themselves.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from types import ModuleType
from typing import Any, NamedTuple

BUFFERS = (bytearray, array)


class Field(NamedTuple):
    """An attribute that holds an int, a bool or a buffer."""

    owner: object
    name: str
    address: int
    size: int

    @property
    def value(self) -> Any:
        return getattr(self.owner, self.name)


def item_format(buffer: bytes | bytearray | array[int]) -> str:
    """The `struct` letter for a buffer's items."""
    return memoryview(buffer).format


def fields(root: object) -> list[Field]:
    """Every field once, depth first, in the order in which the constructors made them."""
    seen = {id(root)}

    def walk(owner: object) -> Iterator[tuple[object, str, int]]:
        for name, value in vars(owner).items():
            if isinstance(value, int):
                yield owner, name, 4
            elif id(value) not in seen:
                seen.add(id(value))
                if isinstance(value, BUFFERS):
                    yield owner, name, memoryview(value).nbytes
                elif hasattr(value, "__dict__") and not isinstance(value, type | ModuleType):
                    yield from walk(value)

    found, address = [], 0
    for owner, name, size in walk(root):
        found.append(Field(owner, name, address, size))
        address += size + -size % 4
    return found
