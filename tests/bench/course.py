"""Seconds for `runhere site` to check and build a course, now and as the last release did."""

import io
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from zipfile import ZipFile

ROOT = Path(__file__).parents[2]
BASELINE = "b260985"  # played every lesson at each build, on one core
ROM = "py/runhere/machine/48.rom"


def write_course(folder, lessons, tapes):
    """Each lesson is Three in a Row with its five tries, and a line that no other lesson has."""
    folder.mkdir()
    listing = (tapes / "three.bas").read_text(encoding="utf-8")
    lesson_file = (tapes / "three.toml").read_text(encoding="utf-8")
    for step in range(lessons):
        previous = f"step{(step - 1) % lessons}"
        (folder / f"step{step}.bas").write_text(f"{listing}9999 REM step {step}\n", "utf-8")
        (folder / f"step{step}.toml").write_text(
            lesson_file.replace("three-board", previous), "utf-8"
        )


def site(checkout, folder):
    """From the start of the command to its end."""
    command = [sys.executable, "-P", "-m", "runhere", "site", folder, "-o", f"{folder}-site"]
    began = perf_counter()
    # With byte code, as an installed package has.
    environment = os.environ | {"PYTHONPATH": str(checkout / "py"), "PYTHONDONTWRITEBYTECODE": ""}
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=environment)
    return perf_counter() - began


def rebuild(folder, file):
    times = []
    for line in range(3):
        with file.open("a", encoding="utf-8") as listing:
            listing.write(f"{9990 + line} REM changed\n")
        times.append(site(ROOT, folder))
    return sorted(times)[1]


def builds(browser, _):
    with TemporaryDirectory() as name:
        scratch, old = Path(name), Path(name, "old")
        archive = subprocess.check_output(["git", "archive", "--format=zip", BASELINE], cwd=ROOT)
        with ZipFile(io.BytesIO(archive)) as files:
            files.extractall(old)
        shutil.copy(ROOT / ROM, old / ROM)
        for checkout in (old, ROOT):  # so that each has its runtime in the cache
            site(checkout, old / "tapes")
        for folder in "abc":
            write_course(scratch / folder, 500, old / "tapes")
        before, now = site(old, scratch / "a"), site(ROOT, scratch / "b")
        yield "500 lessons", f"{now:.1f} s, {now / before:.2f}x {BASELINE}'s {before:.1f} s"
        again = rebuild(scratch / "b", scratch / "b/step250.bas")
        yield "  again, after one change", f"{again:.2f} s, {again / before:.3f}x"

        prose = "A paragraph with *stress* and a [link](step0.bas), as a lesson has.\n\n" * 40
        (scratch / "c/course.toml").write_text("version = 2")
        for step in range(500):
            page = f"# Step {step}\n::: changes\n:::\n::: listing\n:::\n{prose}"
            (scratch / f"c/step{step}.md").write_text(page)
        now = site(ROOT, scratch / "c")
        yield "with a page of prose each", f"{now:.1f} s, {now / before:.2f}x"
        again = rebuild(scratch / "c", scratch / "c/step250.bas")
        yield "  again, after one change", f"{again:.2f} s, {again / before:.3f}x"
