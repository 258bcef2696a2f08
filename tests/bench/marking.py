"""Seconds for `runhere mark`, for two sizes of class."""

from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from bench.course import start

EXERCISES = 20
SETTINGS = """solution = "_sum.bas"
requires = ["FOR"]
[[try]]
name = "Four"
keys = "4{ENTER}"
expect = ["10"]
[[try]]
name = "Any number"
vary = { n = [11, 90] }
keys = "{=n}{ENTER}"
compare = ["text"]
"""
SUM = "10 INPUT n: LET t=0\n20 FOR i=1 TO n{}: LET t=t+i: NEXT i\n30 PRINT t\n"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def seconds(scratch, learners, *, alike):
    """One in five learners is wrong. Unless they are `alike`, no two programs are the same."""
    course, work = scratch / "course", scratch / f"class{learners}{alike}"
    for learner in range(learners):
        text = (
            SUM.format("" if learner % 5 else "-1")
            + f"40 REM {alike or work.name, alike or learner}"
        )
        write(work, {f"{learner}/sum{number}.bas": text for number in range(EXERCISES)})
    began = perf_counter()
    with start(course, "mark", work, "-o", scratch / "marks.csv", quiet=True) as process:
        assert process.wait() == 0
    return perf_counter() - began


def marking(*_):
    with TemporaryDirectory() as name:
        scratch = Path(name)
        write(scratch / "course", {"course.toml": "version = 2", "_sum.bas": SUM.format("")})
        for number in range(EXERCISES):
            files = {f"sum{number}.bas": "10 INPUT n", f"sum{number}.toml": SETTINGS}
            write(scratch / "course", files)
        seconds(scratch, 1, alike=False)  # so that the course's own check is in the cache
        small = seconds(scratch, 30, alike=False)
        yield f"30 learners by {EXERCISES}", f"{small:.1f} s"
        for label, alike in ("300 learners", False), ("300, with two programs in all", True):
            took = seconds(scratch, 300, alike=alike)
            yield label, f"{took:.1f} s, {took / small:.2f}x 30's"
