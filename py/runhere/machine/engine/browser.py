"""The compiled core, run by the browser that runs Pyodide."""

from array import array
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any

from runhere.machine.resources import packaged

js = import_module("js")
_new_bytes = js.Uint8Array.new
_TYPED_ARRAYS = {"B": "Uint8Array", "H": "Uint16Array", "h": "Int16Array", "i": "Int32Array"}


def to_javascript(data: bytes) -> Any:
    """Copy bytes into a new Uint8Array."""
    copy = _new_bytes(len(data))
    copy.assign(data)
    return copy


@cache
def _module() -> Any:
    return js.WebAssembly.Module.new(to_javascript(packaged("core.wasm")))


class TypedArrayView:
    """A typed array that slices as a memoryview does."""

    def __init__(self, items: Any, letter: str) -> None:
        self.items, self.letter, self.length = items, letter, int(items.length)

    def __len__(self) -> int:
        return self.length

    def _part(self, where: slice) -> Any:
        return self.items.subarray(*where.indices(self.length)[:2])

    def array_buffer(self, start: int, stop: int) -> Any:
        """Copy some items into an ArrayBuffer, without going through Python."""
        return self.items.slice(start, stop).buffer

    def __getitem__(self, where: int | slice) -> Any:
        if isinstance(where, int):
            return self.items[where]
        content = self._part(where).to_bytes()
        return content if self.letter == "B" else array(self.letter, content)

    def __setitem__(self, where: int | slice, value: Any) -> None:
        if isinstance(where, int):
            self.items[where] = value
        elif len(value):
            self._part(where).assign(value)


class BrowserInstance:
    """An instance of the compiled core in the browser's own WebAssembly engine."""

    def __init__(self) -> None:
        self.exports = js.WebAssembly.Instance.new(_module()).exports

    def export(self, name: str) -> Callable[..., int]:
        function: Callable[..., int] = getattr(self.exports, name)
        return function

    def view(self, address: int, size: int, letter: str) -> TypedArrayView:
        kind = getattr(js, _TYPED_ARRAYS[letter])
        items = kind.new(self.exports.memory.buffer, address, size // kind.BYTES_PER_ELEMENT)
        return TypedArrayView(items, letter)
