"""The files that the build puts beside this one: the ROM and, for the page, the compiled core."""

from functools import cache
from pkgutil import get_data
from typing import cast

from runhere.errors import RunHereError
from runhere.hardware.model import Model


def packaged(name: str) -> bytes:
    """Read a file that lies beside this module. In the page, both are in a zip file."""
    return cast(bytes, get_data("runhere.machine", name))


@cache
def rom_image(model: Model) -> bytes:
    """Return the contents of a model's ROM."""
    try:
        return packaged(model.rom_file)
    except FileNotFoundError:
        raise RunHereError("the ROM is missing: `python3 build.py site` fetches it") from None
