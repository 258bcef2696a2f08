"""The compiled core, run by wasmtime."""

import ctypes
import platform
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any, cast

import wasmtime

from runhere.machine import wasm
from runhere.machine.cache import cached


@cache
def _native() -> tuple[wasmtime.Engine, wasmtime.Module]:
    engine, code = wasmtime.Engine(), wasm.module()
    host = f"{platform.node()} {wasmtime.__file__} {Path(wasmtime.__file__).stat().st_mtime}"
    native = cached(
        "native", code + host.encode(), lambda: bytes(wasmtime.Module(engine, code).serialize())
    )
    try:
        return engine, wasmtime.Module.deserialize(engine, native)
    except wasmtime.WasmtimeError:  # the cache was made for another processor
        return engine, wasmtime.Module(engine, code)


class DesktopInstance:
    def __init__(self) -> None:
        engine, module = _native()
        self.store = wasmtime.Store(engine)
        self.exports = wasmtime.Instance(self.store, module, []).exports(self.store)
        memory = cast(wasmtime.Memory, self.exports["memory"])
        start = ctypes.addressof(memory.data_ptr(self.store).contents)
        linear: Any = (ctypes.c_ubyte * memory.data_len(self.store)).from_address(start)
        linear.owner = self.store  # so that no view outlives the memory
        self.memory = memoryview(linear).cast("B")

    def export(self, name: str) -> Callable[[], int]:
        return partial(cast(Callable[..., int], self.exports[name]), self.store)

    def view(self, address: int, size: int, letter: Any) -> Any:
        return self.memory[address : address + size].cast(letter)
