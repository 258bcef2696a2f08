"""The core as a WebAssembly module, compiled on first use and then cached. Desktop only."""

from functools import cache
from pathlib import Path

from runhere.cache import cached_bytes
from runhere.hardware.computer import Computer

SOURCES = ("memory_layout.py", "compiler/*.py", "hardware/**/*.py")


@cache
def module(root: type[Computer]) -> bytes:
    package = Path(__file__).parents[2]
    paths = sorted(path for pattern in SOURCES for path in package.glob(pattern))
    made_from = [root.__name__.encode(), *(path.read_bytes() for path in paths)]
    return cached_bytes("core", made_from, lambda: _compile(root))


def _compile(root: type[Computer]) -> bytes:
    from runhere.compiler import compile_module  # noqa: PLC0415

    return compile_module(root(), root.EXPORTS, root.HOT)
