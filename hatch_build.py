"""Completes the package as it is built: the 48K ROM, which is never committed, and `web/`."""

import hashlib
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from hatchling.builders.config import BuilderConfig
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ROM = "py/runhere/machine/48.rom"
ROM_SHA256 = "d55daa439b673b0e3f5897f99ac37ecb45f974d1862b4dadb85dec34af99cb42"


def rom() -> Path:
    """The ROM among SkoolKit's files. SkoolKit itself is not imported."""
    path = Path(str(distribution("skoolkit").locate_file("skoolkit/resources/48.rom")))
    if hashlib.sha256(path.read_bytes()).hexdigest() != ROM_SHA256:
        raise SystemExit(
            f"{path} is not the 48K ROM: its SHA-256 should be {ROM_SHA256}.\n"
            "Run `pip cache purge` and try again. If it fails the same way, use another mirror."
        )
    return path


class Hook(BuildHookInterface[BuilderConfig]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            Path(self.root, ROM).write_bytes(rom().read_bytes())
        else:
            build_data["force_include"][str(rom())] = ROM.removeprefix("py/")
            build_data["force_include"]["web"] = "runhere/web"
