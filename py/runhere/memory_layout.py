"""Where each part of a fixed graph of objects lies in WebAssembly's linear memory.

The compiler and the engines that run its output both work this out from the objects themselves.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from enum import Enum
from operator import attrgetter
from types import BuiltinMethodType, FunctionType, MethodType, ModuleType, NoneType
from typing import Any, NamedTuple

BUFFERS = (bytearray, array)
_CONSTANTS = (NoneType, int, float, str, bytes, range, Enum, type, ModuleType)
_Walk = Iterator[tuple[object, str, int]]  # each field's owner, name and size


class LayoutError(Exception):
    """An attribute holds state that the layout would miss. The message begins with its path."""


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
    last, so that a saved state is one run of memory, from address 0. That run ends with any
    buffer whose path is in `SAVED_LAST`, so a state can leave off what that is not using.
    """
    title, unsaved = type(root).__name__, getattr(root, "UNSAVED", ())
    seen = {id(root)}
    found = [
        (*each, True)
        for name in vars(root)
        if name not in unsaved
        for each in _attribute(root, name, f"{title}.{name}", seen)
    ]
    if path := getattr(root, "SAVED_LAST", None):
        last = attrgetter(path)(root)
        found.sort(key=lambda each: getattr(*each[:2]) is last)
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
    elif not isinstance(value, BUFFERS):
        yield from _within(value, path, seen)
    elif id(value) not in seen:
        seen.add(id(value))
        yield owner, name, memoryview(value).nbytes


def _within(value: object, path: str, seen: set[int]) -> _Walk:
    if _is_constant(value):
        return
    if isinstance(value, tuple) and not hasattr(value, "__dict__"):
        for place, item in enumerate(value):
            yield from _within(item, f"{path}[{place}]", seen)
    elif isinstance(value, MethodType | BuiltinMethodType):
        yield from _within(value.__self__, f"{path}.__self__", seen)
    elif isinstance(value, BUFFERS):  # the compiled engine could not swap it for a window
        raise LayoutError(f"{path}: a buffer must be an attribute itself")
    elif not _is_plain(value):
        raise LayoutError(
            f"{path}: a {type(value).__name__} may hold state that would be neither compiled nor"
            " saved. Use a tuple, a buffer or a plain object."
        )
    elif id(value) not in seen:
        seen.add(id(value))
        for name in vars(value):
            yield from _attribute(value, name, f"{path}.{name}", seen)


def _is_constant(value: object) -> bool:
    if isinstance(value, FunctionType):
        return not value.__closure__
    if isinstance(value, frozenset):  # it has no order in which to lay objects out
        return all(map(_is_constant, value))
    return isinstance(value, _CONSTANTS)


def _is_plain(value: object) -> bool:
    """Whether `vars` shows all that it holds, as it does not for slots or a built-in base."""
    kind = type(value)
    slots = any(vars(base).get("__slots__") for base in kind.__mro__)
    return hasattr(value, "__dict__") and kind.__new__ is object.__new__ and not slots
