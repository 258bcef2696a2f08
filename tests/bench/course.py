"""Seconds and memory for `runhere site` and `serve`, for courses of several sizes."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

TAPES = Path(__file__).parents[2] / "tapes"
FEW, SOME, MANY = 5, 50, 500  # lessons
SAVES = 7
PROSE = "A paragraph with *stress* and a [link](step0.bas), as a lesson has.\n\n" * 40


def write_course(folder, lessons):
    """Each lesson is Three in a Row with its five tries, a page of prose, and a line that no
    other lesson has. They are chained."""
    folder.mkdir()
    (folder / "course.toml").write_text("version = 2\nchain = true")
    listing = (TAPES / "three.bas").read_text(encoding="utf-8")
    settings = re.sub("(?m)^previous.*", "", (TAPES / "three.toml").read_text(encoding="utf-8"))
    for step in range(lessons):
        changes = "::: changes\n:::\n" if step else ""
        (folder / f"step{step}.bas").write_text(f"{listing}9999 REM step {step}\n", "utf-8")
        (folder / f"step{step}.toml").write_text(settings, "utf-8")
        (folder / f"step{step}.md").write_text(f"# {step}\n{changes}::: listing\n:::\n{PROSE}")


def start(folder, command, *arguments, quiet=False):
    """Start a command, with a cache beside the folder and byte code, as an installed package."""
    environment = {"RUNHERE_CACHE": str(folder.parent / "cache"), "PYTHONDONTWRITEBYTECODE": ""}
    return subprocess.Popen(
        [sys.executable, "-uPm", "runhere", command, folder, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL if quiet else None,
        text=True,
        env=os.environ | environment,
    )


def site(folder):
    """Seconds for the whole command, and the most megabytes that one of its processes held."""
    began = perf_counter()
    with start(folder, "site", "-o", f"{folder}-site") as process:
        process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return perf_counter() - began, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def change(file, line):
    with file.open("a", encoding="utf-8") as listing:
        listing.write(f"{line} REM changed {line}\n")


def rebuild(folder, file):
    times = []
    for line in range(9000, 9003):
        change(file, line)
        times.append(site(folder)[0])
    return median(times)


def reload(browser, folder, file):
    """Seconds from saving a listing until the open page of `serve` shows the new line."""
    times = []
    with start(folder, "serve", "--port", "0") as server, browser.new_context() as context:
        try:
            address = next(row for row in server.stdout if "http://" in row).split()[-3]
            page = context.new_page()
            page.goto(f"{address}{file.stem}/")
            for line in range(9100, 9100 + SAVES):
                sleep(1 + line % SAVES / 13)  # so that saves do not fall in step with any polling
                began = perf_counter()
                change(file, line)
                page.get_by_text(f"changed {line}").first.wait_for(state="attached")
                times.append(perf_counter() - began)
        finally:
            server.terminate()
    return median(times)


def builds(browser, _):
    with TemporaryDirectory() as scratch:
        # Another course puts the page's runtime in the cache, but no result for these lessons.
        site(shutil.copytree(TAPES, Path(scratch, "tapes")))
        reloads = {}
        for lessons in FEW, SOME, MANY:
            folder = Path(scratch, f"course{lessons}")
            write_course(folder, lessons)
            file = folder / f"step{lessons // 2}.bas"
            first, memory = site(folder)
            yield f"{lessons} lessons, none cached", f"{first:.1f} s, {memory:.0f} MB"
            again = rebuild(folder, file)
            yield "  again, after one change", f"{again:.2f} s, {again / first:.3f}x the first"
            took = reloads[lessons] = reload(browser, folder, file)
            yield "  from a save to the reload", f"{took:.2f} s, {took / reloads[FEW]:.1f}x {FEW}'s"
