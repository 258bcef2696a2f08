"""Seconds for `runhere site` to check and build a course, beside an uncached build."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

TAPES = Path(__file__).parents[2] / "tapes"
LESSONS = 500


def write_course(folder):
    """Each lesson is Three in a Row with its five tries, and a line that no other lesson has."""
    folder.mkdir()
    listing = (TAPES / "three.bas").read_text(encoding="utf-8")
    lesson_file = (TAPES / "three.toml").read_text(encoding="utf-8")
    for step in range(LESSONS):
        previous = f"step{(step - 1) % LESSONS}"
        (folder / f"step{step}.bas").write_text(f"{listing}9999 REM step {step}\n", "utf-8")
        (folder / f"step{step}.toml").write_text(
            lesson_file.replace("three-board", previous), "utf-8"
        )


def site(folder):
    """Seconds for the whole command, with a cache beside the folder."""
    command = [sys.executable, "-P", "-m", "runhere", "site", folder, "-o", f"{folder}-site"]
    began = perf_counter()
    # With byte code, as an installed package has.
    environment = os.environ | {
        "RUNHERE_CACHE": str(folder.parent / "cache"),
        "PYTHONDONTWRITEBYTECODE": "",
    }
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=environment)
    return perf_counter() - began


def rebuild(folder, file):
    times = []
    for line in range(3):
        with file.open("a", encoding="utf-8") as listing:
            listing.write(f"{9990 + line} REM changed\n")
        times.append(site(folder))
    return sorted(times)[1]


def add_prose(folder):
    prose = "A paragraph with *stress* and a [link](step0.bas), as a lesson has.\n\n" * 40
    (folder / "course.toml").write_text("version = 2")
    for step in range(LESSONS):
        page = f"# Step {step}\n::: changes\n:::\n::: listing\n:::\n{prose}"
        (folder / f"step{step}.md").write_text(page)


def builds(browser, _):
    for title, has_prose in (f"{LESSONS} lessons", False), ("with a page of prose each", True):
        with TemporaryDirectory() as scratch:
            # Another course puts the page's runtime in the cache, but no result for these lessons.
            site(shutil.copytree(TAPES, Path(scratch, "tapes")))
            folder = Path(scratch, "course")
            write_course(folder)
            if has_prose:
                add_prose(folder)
            first = site(folder)
            yield title, f"{first:.1f} s, with no lesson cached"
            again = rebuild(folder, folder / f"step{LESSONS // 2}.bas")
            yield "  again, after one change", f"{again:.2f} s, {again / first:.3f}x the first"
