"""Seconds for `runhere site` to check and build a course, with the runtime already cached."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from runhere.author.runtime import runtime

TAPES = Path(__file__).parents[2] / "tapes"


def write_course(folder, lessons):
    """Each lesson is Three in a Row with its five tries, and a line that no other lesson has."""
    listing = (TAPES / "three.bas").read_text(encoding="utf-8")
    lesson_file = (TAPES / "three.toml").read_text(encoding="utf-8")
    for step in range(lessons):
        previous = f"step{(step - 1) % lessons}"
        (folder / f"step{step}.bas").write_text(f"{listing}9999 REM step {step}\n", "utf-8")
        (folder / f"step{step}.toml").write_text(
            lesson_file.replace("three-board", previous), "utf-8"
        )


def measure(lessons):
    """From the start of the command to its end."""
    runtime()
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_course(folder, lessons)
        command = [sys.executable, "-m", "runhere", "site", folder, "-o", folder / "public"]
        began = perf_counter()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return perf_counter() - began
