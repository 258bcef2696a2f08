"""The two ways to run the core: its own source, or that source compiled to WebAssembly.

Either way the rest of the program sees the `Computer` that it gave. In the compiled engine its
attributes are windows on the module's memory and its exports are the module's, so nothing can tell.
"""

import sys
from array import array
from collections.abc import Callable
from functools import reduce
from typing import Any, Generic, Protocol, TypeVar

from runhere.errors import RunHereError
from runhere.hardware.computer import Computer
from runhere.memory_layout import BUFFERS, Field, fields, item_format

Root = TypeVar("Root", bound=Computer)


class Instance(Protocol):
    """A running WebAssembly module. `export` finds a function by name, and `view` gives `size`
    bytes of memory as items of the `struct` format `letter`."""

    def export(self, name: str) -> Callable[..., int]: ...
    def view(self, address: int, size: int, letter: str) -> Any: ...


def _content(field: Field) -> memoryview:
    value = field.value
    return memoryview(value if isinstance(value, BUFFERS) else array("i", [value])).cast("B")


class PythonEngine(Generic[Root]):
    """Runs a computer's source as ordinary Python, and saves and restores its state."""

    def __init__(self, computer: Root) -> None:
        self.computer = computer
        self.fields = fields(computer)
        self.state_size = max(field.address + field.size for field in self.fields if field.saved)
        self.size = self.fields[-1].address + self.fields[-1].size

    def field(self, owner: object, name: str) -> Field:
        """Find where an attribute of one of the computer's parts lies in memory."""
        return next(field for field in self.fields if field.owner is owner and field.name == name)

    def address_of(self, part: object) -> int:
        """Return the address of the first field that a part of the computer owns."""
        return next(field.address for field in self.fields if field.owner is part)

    def image(self, start: int, stop: int) -> bytes:
        """Return the bytes of linear memory from `start`, where a field begins, up to `stop`."""
        image = bytearray(stop - start)
        for field in self.fields:
            if start <= field.address < stop:
                content, at = _content(field)[: stop - field.address], field.address - start
                image[at : at + len(content)] = content
        return bytes(image)

    def save(self, start: int = 0) -> bytes:
        """Return the computer's state, or the part of it from the field at `start` onwards."""
        return self.image(start, self.state_size - self.computer.unused)

    def restore(self, state: bytes, start: int = 0) -> None:
        """Put back what `save` gave for the same `start`, on this engine or the other."""
        for field in self.fields:
            if field.saved and field.address >= start:
                content = state[field.address - start : field.address - start + field.size]
                if isinstance(field.value, BUFFERS):
                    memoryview(field.value).cast("B")[: len(content)] = content
                else:
                    setattr(field.owner, field.name, array("i", content)[0])


class CompiledEngine(PythonEngine[Root]):
    """Runs a computer as WebAssembly, and turns its attributes into views of that memory."""

    def __init__(self, computer: Root) -> None:
        super().__init__(computer)
        instance, size = _instantiate(computer), self.size
        self.bytes = instance.view(0, size, "B")
        image = super().image(0, size).rstrip(b"\0")  # a page that is never written costs no memory
        self.bytes[: len(image)] = image
        words = instance.view(0, size, "i")
        views: dict[int, object] = {}
        numbers: dict[object, dict[str, property]] = {}
        for field in self.fields:
            windows = numbers.setdefault(field.owner, {})
            if isinstance(value := field.value, BUFFERS):
                views[id(value)] = instance.view(field.address, field.size, item_format(value))
            else:
                windows[field.name] = _window(words, field.address // 4)
        for owner, windows in numbers.items():
            held = vars(owner)
            held.update({name: views[id(each)] for name, each in held.items() if id(each) in views})
            owner.__class__ = type(type(owner).__name__, (type(owner),), windows)
        for path in computer.EXPORTS:
            *owners, name = path.split(".")
            setattr(reduce(getattr, owners, computer), name, instance.export(name))

    def image(self, start: int, stop: int) -> bytes:
        return bytes(self.bytes[start:stop])

    def restore(self, state: bytes, start: int = 0) -> None:
        self.bytes[start : start + len(state)] = state


def for_page(buffer: Any, start: int, stop: int) -> Any:
    """A copy of some items, as bytes. In the browser's engine it is an ArrayBuffer, since taking a
    picture through Python's memory would cost more than its frame did."""
    if hasattr(buffer, "array_buffer"):
        return buffer.array_buffer(start, stop)
    return bytes(buffer[start:stop])


def _window(words: Any, place: int) -> property:
    def put(_: object, value: int) -> None:
        words[place] = int(value)

    return property(lambda _: words[place], put)


def _instantiate(computer: Computer) -> Instance:
    if sys.platform == "emscripten":
        from runhere.machine.engine.browser import BrowserInstance  # noqa: PLC0415

        return BrowserInstance()
    else:  # noqa: RET505 (mypy follows the platform only through an else)
        from runhere.machine.engine.desktop import DesktopInstance  # noqa: PLC0415

        return DesktopInstance(type(computer), computer.model)


ENGINES: dict[str, type[PythonEngine[Any]]] = {"compiled": CompiledEngine, "python": PythonEngine}


def new_engine(name: str, computer: Root) -> PythonEngine[Root]:
    """Wrap a computer in the engine called "compiled" or "python"."""
    if name not in ENGINES:
        raise RunHereError(f"there is no engine {name!r}: choose {' or '.join(ENGINES)}")
    return ENGINES[name](computer)
