"""The files that the build puts beside this one: the ROM and, for the page, the compiled core."""

import os
from functools import cache

from runhere.errors import RunHereError


def packaged(name: str) -> bytes:
    """The page does without pathlib, which is slow to import."""
    with open(os.path.join(os.path.dirname(__file__), name), "rb") as file:  # noqa: PTH118, PTH120, PTH123
        return file.read()


@cache
def rom_image() -> bytes:
    try:
        return packaged("48.rom")
    except FileNotFoundError:
        raise RunHereError("the ROM is missing: `python3 build.py site` fetches it") from None
