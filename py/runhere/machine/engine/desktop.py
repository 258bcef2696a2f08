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

from runhere.cache import cached_bytes
from runhere.errors import ResourceError
from runhere.hardware.model import Model
from runhere.machine.engine import wasm

if sys.platform != "win32":
    import resource

_compiling = Lock()  # so that threads which start together compile once


def _address_space_is_capped() -> bool:
    """Whether the process has a limit on its address space, as `ulimit -v` sets."""
    if sys.platform == "win32":
        return False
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
def _native(root: type, model: Model, compact: bool) -> tuple[wasmtime.Engine, wasmtime.Module]:
    engine, code = _engine(compact), wasm.module(root, model)
    host = f"{platform.node()} {wasmtime.__file__} {Path(wasmtime.__file__).stat().st_mtime}"
    recipe: list[bytes | str] = [code, host, str(compact)]
    native = cached_bytes(
        "native", recipe, lambda: bytes(wasmtime.Module(engine, code).serialize())
    )
    try:
        return engine, wasmtime.Module.deserialize(engine, native)
    except wasmtime.WasmtimeError:  # the cache was made for another processor
        return engine, wasmtime.Module(engine, code)


class DesktopInstance:
    """An instance of the compiled core in wasmtime.

    Threads may share an engine and a module, but never a store, so each instance has its own.
    """

    def __init__(self, root: type, model: Model) -> None:
        with _compiling:
            engine, module = _native(root, model, _address_space_is_capped())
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
        return partial(cast(wasmtime.Func, self.exports[name]), self.store)

    def view(self, address: int, size: int, letter: Any) -> Any:
        return self.memory[address : address + size].cast(letter)
