"""Where each part of a fixed graph of objects lies in WebAssembly's linear memory.

The compiler and the engines that run its output both work this out from the objects themselves.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from types import ModuleType
from typing import Any, NamedTuple

BUFFERS = (bytearray, array)
_Walk = Iterator[tuple[object, str, int]]  # each field's owner, name and size


class LayoutError(Exception):
    """State that would be missed. The message begins with the path to its attribute."""


class Field(NamedTuple):
    """An attribute that holds an int, a bool or a buffer."""

    owner: object
    name: str
    address: int
    size: int
    saved: bool

    @property
    def value(self) -> Any:
        return getattr(self.owner, self.name)


def item_format(buffer: bytes | bytearray | array[int]) -> str:
    """The `struct` letter for a buffer's items."""
    return memoryview(buffer).format


def fields(root: object) -> list[Field]:
    """Every field once, depth first, in the order in which the constructors made them.

    What can be reached only through the attributes that the root's class names in `UNSAVED` comes
    last, so that a saved state is one run of memory, from address 0.
    """
    title, unsaved = type(root).__name__, getattr(root, "UNSAVED", ())
    seen = {id(root)}
    found = [
        (*each, True)
        for name in vars(root)
        if name not in unsaved
        for each in _attribute(root, name, f"{title}.{name}", seen)
    ]
    for name in unsaved:
        left_out = name in vars(root) and [*_attribute(root, name, f"{title}.{name}", seen)]
        if not left_out:
            raise LayoutError(f"{title}.UNSAVED names `{name}`, which has no state of its own")
        found += [(*each, False) for each in left_out]

    placed, address = [], 0
    for owner, name, size, saved in found:
        placed.append(Field(owner, name, address, size, saved))
        address += size + -size % 4
    return placed


def _attribute(owner: object, name: str, path: str, seen: set[int]) -> _Walk:
    value = vars(owner)[name]
    if isinstance(value, int):
        yield owner, name, 4
    elif id(value) not in seen:
        seen.add(id(value))
        if isinstance(value, BUFFERS):
            yield owner, name, memoryview(value).nbytes
        elif hasattr(value, "__dict__") and not isinstance(value, type | ModuleType):
            for inner in vars(value):
                yield from _attribute(value, inner, f"{path}.{inner}", seen)
