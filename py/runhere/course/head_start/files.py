"""The files that every lesson's head start shares."""

import json
import zlib
from functools import cache

from runhere.course.head_start.machines import switched_on
from runhere.course.head_start.tables import shared_table
from runhere.course.model import asset_path
from runhere.hardware.rom48.system import System
from runhere.machine.engine.wasm import module
from runhere.runtime import WEB


@cache
def shared_files() -> dict[str, bytes]:
    """By name. The script names the others, so its content changes with theirs."""
    files = {"core.bin": module(System), "system.bin": switched_on()}
    files = {name: _deflated(data) for name, data in files.items()}
    paths = [asset_path(*file).rpartition("/")[2] for file in files.items()]
    table = json.dumps(shared_table() | {"files": paths}, separators=(",", ":"))
    script = f"const TABLE = {table};\n".encode() + (WEB / "head-start.js").read_bytes()
    return files | {"head-start.js": script}


def _deflated(data: bytes) -> bytes:
    """Less memory makes shorter blocks, whose codes suit such mixed contents better."""
    packer = zlib.compressobj(level=9, memLevel=5)
    return packer.compress(data) + packer.flush()
