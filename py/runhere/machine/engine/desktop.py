"""The compiled core, run by wasmtime."""

import ctypes
import platform
import sys
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from threading import Lock
from typing import Any, cast

import wasmtime
from wasmtime import _ffi

from runhere.cache import cached_bytes
from runhere.errors import ResourceError
from runhere.machine.engine import wasm

_compiling = Lock()  # so that threads which start together compile once


def _address_space_is_capped() -> bool:
    """As by `ulimit -v`."""
    if sys.platform == "win32":
        return False
    import resource  # noqa: PLC0415

    return resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY


def _engine(compact: bool) -> wasmtime.Engine:
    """With 4 GiB of addresses to an instance, no access needs a check of its bounds. They cost no
    memory, so the slower, compact kind is only for where addresses are rationed."""
    config = wasmtime.Config()
    if compact:
        config.memory_reservation = config.memory_reservation_for_growth = 0
        config.memory_guard_size = 0
        config.parallel_compilation = False  # each thread would reserve a heap of its own
    return wasmtime.Engine(config)


@cache
def _native(root: type, compact: bool) -> tuple[wasmtime.Engine, wasmtime.Module]:
    engine, code = _engine(compact), wasm.module(root)
    host = f"{platform.node()} {wasmtime.__file__} {Path(wasmtime.__file__).stat().st_mtime}"
    recipe: list[bytes | str] = [code, host, str(compact)]
    native = cached_bytes(
        "native", recipe, lambda: bytes(wasmtime.Module(engine, code).serialize())
    )
    try:
        return engine, wasmtime.Module.deserialize(engine, native)
    except wasmtime.WasmtimeError:  # the cache was made for another processor
        return engine, wasmtime.Module(engine, code)


def _direct(store: wasmtime.Store, function: wasmtime.Func) -> Callable[..., int]:
    """Straight to the C API, since `Func` looks up its type at each call: see docs/core.md.
    That is private to wasmtime, so pyproject.toml allows only versions that have been tested."""
    ffi: Any = _ffi
    room = max(len(function.type(store).params), 1)
    values, trap = (ffi.wasmtime_val_raw_t * room)(), ctypes.POINTER(ffi.wasm_trap_t)()
    target, result = ctypes.pointer(function._func), values[0]
    call = partial(ffi.dll.wasmtime_func_call_unchecked, store._context(), target, values, room)
    trap_pointer = ctypes.pointer(trap)

    def run(*arguments: int, _alive: object = store) -> int:
        for place, argument in enumerate(arguments):
            values[place].i32 = argument
        if error := call(trap_pointer):
            raise wasmtime.WasmtimeError._from_ptr(error)
        if trap:
            spent = ctypes.pointer(trap.contents)
            trap_pointer[0] = type(trap)()  # a call that succeeds leaves this as it finds it
            ffi.wasm_trap_delete(spent)
            raise wasmtime.WasmtimeError("the compiled core trapped")
        return int(result.i32)

    return run


class DesktopInstance:
    """Threads may share an engine and a module, but never a store, so each instance has its own."""

    def __init__(self, root: type) -> None:
        with _compiling:
            engine, module = _native(root, _address_space_is_capped())
        self.store = wasmtime.Store(engine)
        try:
            self.exports = wasmtime.Instance(self.store, module, []).exports(self.store)
        except wasmtime.WasmtimeError as error:
            cause = str(error).partition("\n")[0]
            raise ResourceError(f"there is no memory for another Spectrum: {cause}") from None
        memory = cast(wasmtime.Memory, self.exports["memory"])
        start = ctypes.addressof(memory.data_ptr(self.store).contents)
        linear: Any = (ctypes.c_ubyte * memory.data_len(self.store)).from_address(start)
        linear.owner = self.store  # so that no view outlives the memory
        self.memory = memoryview(linear).cast("B")

    def export(self, name: str) -> Callable[..., int]:
        return _direct(self.store, cast(wasmtime.Func, self.exports[name]))

    def view(self, address: int, size: int, letter: Any) -> Any:
        return self.memory[address : address + size].cast(letter)
