"""A build's slow steps: each job is done once, remembered between builds, and shared among cores.

    with Workers(folder) as workers:
        outcomes = workers.map(play, jobs, "Checking")

A step is a function of its job alone. A job is made of tuples, dataclasses and plain values.
"""

import hashlib
import json
import multiprocessing
import os
import pickle
import signal
import sys
import zlib
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from dataclasses import fields
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path
from threading import Thread
from typing import Any, Self, TypeVar

from runhere.cache import Memo, digest, files_in
from runhere.console import progress
from runhere.errors import ResourceError, RunHereError
from runhere.runtime import WEB, wheel

Job = TypeVar("Job")
Result = TypeVar("Result")

WORTH_SHARING = 24  # jobs. Starting a process takes as long as playing a few lessons.
MOST_PROCESSES = 61  # as Windows allows
BATCH = 4
LIBRARIES = (
    "chardet",
    "jinja2",
    "markdown-it-py",
    "markupsafe",
    "mdit-py-plugins",
)  # that the steps use


class Workers:
    """Runs a step for many jobs, in a pool of processes that is started only if it is worth it."""

    def __init__(self, folder: Path | None = None) -> None:
        """With no course's folder, nothing is remembered."""
        self._folder = folder
        self._pool: ProcessPoolExecutor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def map(
        self, step: Callable[[Job], Result], jobs: Sequence[Job], doing: str, unit: str = "lessons"
    ) -> list[Result | RunHereError]:
        """Each job's result, or the error that its input caused.

        `doing` and `unit` label a progress bar, and `doing` tells two uses of one step apart.
        """
        name = f"{self._folder.resolve()} {step.__name__} {doing}" if self._folder else None
        memo = Memo(name, _code())
        keys = list(map(_key, jobs))
        new = {key: job for key, job in zip(keys, jobs, strict=True) if key not in memo.known}
        try:
            results = self._results(partial(_packed, step), list(new.values()))
            for key, result in zip(progress(new, doing, unit), results, strict=True):
                memo.known[key] = result
        except BrokenExecutor:
            raise RunHereError("one of the build's processes was ended: try again") from None
        finally:
            if new:
                memo.save(keys)
        return [pickle.loads(zlib.decompress(memo.known[key])) for key in keys]

    def _results(self, work: Callable[[Job], bytes], jobs: list[Job]) -> Iterator[bytes]:
        if not self._folder or _cores() < 2 or len(jobs) < WORTH_SHARING:
            return map(work, jobs)
        # Not by forking, which is unsafe beside `serve`'s threads.
        context = multiprocessing.get_context("spawn")
        self._pool = self._pool or ProcessPoolExecutor(_cores(), context, _follow_parent)
        return self._pool.map(work, jobs, chunksize=BATCH)


def _cores() -> int:
    allowed = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return min(allowed or 1, MOST_PROCESSES)


@cache
def _code() -> str:
    ours = (file.read_bytes() for top in (wheel.PACKAGE, WEB) for file in files_in(top))
    theirs = map(version, LIBRARIES)
    return digest([sys.version, *theirs, *ours])


def _key(job: object) -> bytes:
    """Not from its `repr`, which may leave a field out, nor its pickle, which varies."""
    return hashlib.sha256(json.dumps(job, default=_plain).encode()).digest()


def _plain(value: Any) -> object:
    if isinstance(value, bytes):
        return hashlib.sha256(value).hexdigest()
    if isinstance(value, range):
        return value.start, value.stop
    kind: type = type(value)
    return [kind.__name__, *(getattr(value, name) for name in _field_names(kind))]


@cache
def _field_names(kind: Any) -> list[str]:
    return [field.name for field in fields(kind)]


def _packed(step: Callable[[Job], object], job: Job) -> bytes:
    try:
        result = step(job)
    except ResourceError:
        raise
    except RunHereError as error:
        result = error
    return zlib.compress(pickle.dumps(result), 1)


def _follow_parent() -> None:
    """Ctrl-C is the parent's to hear. But if that is killed outright, no worker may linger."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=wait, daemon=True).start()
