"""The core as a WebAssembly module, compiled on first use and then cached. Desktop only."""

from functools import cache
from pathlib import Path

from runhere.cache import cached_bytes
from runhere.core.computer import ENTRY_POINTS, HOT_FIELDS, Computer


@cache
def module() -> bytes:
    package = Path(__file__).parents[2]
    sources = [package / "layout.py", *package.glob("core/*.py"), *package.glob("compiler/*.py")]
    return cached_bytes("core", [path.read_bytes() for path in sorted(sources)], _compile)


def _compile() -> bytes:
    from runhere.compiler import compile_module  # noqa: PLC0415

    return compile_module(Computer(), ENTRY_POINTS, HOT_FIELDS)
