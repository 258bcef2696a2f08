"""The files that the build puts beside this one: the ROM and, for the page, the compiled core."""

import os
from functools import cache

from runhere.errors import RunHereError
from runhere.hardware.model import Model


def packaged(name: str) -> bytes:
    """Read a file that lies beside this module. It avoids pathlib, which slows the page's start."""
    with open(os.path.join(os.path.dirname(__file__), name), "rb") as file:  # noqa: PTH118, PTH120, PTH123
        return file.read()


@cache
def rom_image(model: Model) -> bytes:
    """Return the contents of a model's ROM."""
    try:
        return packaged(model.rom_file)
    except FileNotFoundError:
        raise RunHereError("the ROM is missing: `python3 build.py site` fetches it") from None
