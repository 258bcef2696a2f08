"""The core as a WebAssembly module, compiled on first use and then cached. Desktop only."""

from functools import cache
from pathlib import Path

from runhere.cache import cached_bytes
from runhere.hardware.computer import Computer
from runhere.hardware.model import Model
from runhere.hardware.spectrum48 import SPECTRUM_48K

SOURCES = ("memory_layout.py", "compiler/*.py", "hardware/**/*.py")


@cache
def module(root: type[Computer], model: Model = SPECTRUM_48K) -> bytes:
    """Return the WebAssembly for a class of computer, with a model's timings built in."""
    package = Path(__file__).parents[2]
    paths = sorted(path for pattern in SOURCES for path in package.glob(pattern))
    made_from = [f"{root.__name__} {model}".encode(), *(path.read_bytes() for path in paths)]
    return cached_bytes("core", made_from, lambda: _compile(root, model))


def _compile(root: type[Computer], model: Model) -> bytes:
    from runhere.compiler import compile_module  # noqa: PLC0415

    return compile_module(root(model), root.EXPORTS, root.HOT)
