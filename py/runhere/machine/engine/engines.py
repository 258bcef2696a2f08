"""The two ways to run the core: its own source, or that source compiled to WebAssembly.

Either way the rest of the program sees a `Computer`. In the compiled engine its attributes are
windows on the module's memory and its entry points are the module's, so nothing else can tell.
"""

import sys
from array import array
from collections.abc import Callable
from typing import Any, Protocol

from runhere.core.computer import ENTRY_POINTS, Computer
from runhere.errors import RunHereError
from runhere.layout import BUFFERS, Field, fields, item_format


class Instance(Protocol):
    """A running WebAssembly module."""

    def export(self, name: str) -> Callable[[], int]: ...
    def view(self, address: int, size: int, letter: str) -> Any: ...


def _content(field: Field) -> bytes:
    value = field.value
    return bytes(value if isinstance(value, BUFFERS) else array("i", [value]))


class PythonEngine:
    def __init__(self) -> None:
        self.computer = Computer()
        self.fields = fields(self.computer)
        self.state_size = max(field.address + field.size for field in self.fields if field.saved)

    def image(self, size: int) -> bytes:
        """The first `size` bytes of the fields, as they would lie in linear memory."""
        image = bytearray(size)
        for field in self.fields:
            if field.address < size:
                image[field.address : field.address + field.size] = _content(field)
        return bytes(image)

    def save(self) -> bytes:
        return self.image(self.state_size)

    def restore(self, state: bytes) -> None:
        for field in self.fields:
            if field.saved:
                content = state[field.address : field.address + field.size]
                if isinstance(field.value, BUFFERS):
                    memoryview(field.value).cast("B")[:] = content
                else:
                    setattr(field.owner, field.name, array("i", content)[0])


class CompiledEngine(PythonEngine):
    def __init__(self) -> None:
        super().__init__()
        instance = _instantiate()
        size = self.fields[-1].address + self.fields[-1].size
        self.bytes = instance.view(0, size, "B")
        self.bytes[:size] = self.image(size)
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
        for name in ENTRY_POINTS:
            setattr(self.computer, name, instance.export(name))

    def save(self) -> bytes:
        return bytes(self.bytes[: self.state_size])

    def restore(self, state: bytes) -> None:
        self.bytes[: self.state_size] = state


def _window(words: Any, place: int) -> property:
    def put(_: object, value: int) -> None:
        words[place] = int(value)

    return property(lambda _: words[place], put)


def _instantiate() -> Instance:
    if sys.platform == "emscripten":
        from runhere.machine.engine.browser import BrowserInstance  # noqa: PLC0415

        return BrowserInstance()
    else:  # noqa: RET505 (mypy follows the platform only through an else)
        from runhere.machine.engine.desktop import DesktopInstance  # noqa: PLC0415

        return DesktopInstance()


ENGINES = {"compiled": CompiledEngine, "python": PythonEngine}


def new_engine(name: str) -> PythonEngine:
    if name not in ENGINES:
        raise RunHereError(f"there is no engine {name!r}: choose {' or '.join(ENGINES)}")
    return ENGINES[name]()
