"""The compiled core, run by wasmtime."""

import ctypes
import platform
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import Any, cast

import wasmtime

from runhere.cache import cached_bytes
from runhere.machine.engine import wasm


@cache
def _native(root: type) -> tuple[wasmtime.Engine, wasmtime.Module]:
    engine, code = wasmtime.Engine(), wasm.module(root)
    host = f"{platform.node()} {wasmtime.__file__} {Path(wasmtime.__file__).stat().st_mtime}"
    native = cached_bytes(
        "native", [code, host], lambda: bytes(wasmtime.Module(engine, code).serialize())
    )
    try:
        return engine, wasmtime.Module.deserialize(engine, native)
    except wasmtime.WasmtimeError:  # the cache was made for another processor
        return engine, wasmtime.Module(engine, code)


def _direct(store: wasmtime.Store, function: wasmtime.Func) -> Callable[..., int]:
    """Straight to the C API: `Func` looks up its type at each call, which takes 15 µs."""
    ffi: Any = import_module("wasmtime._ffi")
    room = max(len(function.type(store).params), 1)
    values, trap = (ffi.wasmtime_val_raw_t * room)(), ctypes.POINTER(ffi.wasm_trap_t)()
    target, result = ctypes.pointer(function._func), values[0]
    call = partial(ffi.dll.wasmtime_func_call_unchecked, store._context(), target, values, room)
    trap_pointer = ctypes.pointer(trap)

    def run(*arguments: int, _alive: object = store) -> int:
        for place, argument in enumerate(arguments):
            values[place].i32 = argument
        if call(trap_pointer) or trap:
            raise wasmtime.WasmtimeError("the compiled core trapped")
        return int(result.i32)

    return run


class DesktopInstance:
    def __init__(self, root: type) -> None:
        engine, module = _native(root)
        self.store = wasmtime.Store(engine)
        self.exports = wasmtime.Instance(self.store, module, []).exports(self.store)
        memory = cast(wasmtime.Memory, self.exports["memory"])
        start = ctypes.addressof(memory.data_ptr(self.store).contents)
        linear: Any = (ctypes.c_ubyte * memory.data_len(self.store)).from_address(start)
        linear.owner = self.store  # so that no view outlives the memory
        self.memory = memoryview(linear).cast("B")

    def export(self, name: str) -> Callable[..., int]:
        function = cast(wasmtime.Func, self.exports[name])
        try:
            return _direct(self.store, function)
        except (AttributeError, ImportError):  # a wasmtime whose insides are not those we know
            return partial(function, self.store)

    def view(self, address: int, size: int, letter: Any) -> Any:
        return self.memory[address : address + size].cast(letter)
