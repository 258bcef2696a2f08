"""A build's slow steps: each job is done once, remembered between builds, and shared among cores.

    with Workers(folder) as workers:
        outcomes = workers.map(play, jobs, "Checking")

A step is a function of its job alone, and a job's `repr` says all that there is to it.
"""

import hashlib
import multiprocessing
import os
import pickle
import signal
import zlib
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from threading import Thread
from typing import Self, TypeVar

from runhere.author.console import progress
from runhere.author.runtime import WEB, wheel
from runhere.cache import Memo, digest, files_in
from runhere.errors import RunHereError

Job = TypeVar("Job")
Result = TypeVar("Result")

WORTH_A_PROCESS = 12  # jobs. Starting one takes as long as playing a few lessons.
BATCH = 4


class Workers:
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
        self, step: Callable[[Job], Result], jobs: Sequence[Job], doing: str
    ) -> list[Result | RunHereError]:
        memo = Memo(f"{self._folder.resolve()} {step.__name__}" if self._folder else None, _code())
        keys = [hashlib.sha256(repr(job).encode()).digest() for job in jobs]
        new = {key: job for key, job in zip(keys, jobs, strict=True) if key not in memo.known}
        try:
            results = self._results(partial(_packed, step), list(new.values()))
            for key, result in zip(progress(new, doing, "lessons"), results, strict=True):
                memo.known[key] = result
        except BrokenExecutor:
            raise RunHereError("one of the build's processes was ended: try again") from None
        finally:
            if new:
                memo.save(keys)
        return [pickle.loads(zlib.decompress(memo.known[key])) for key in keys]

    def _results(self, work: Callable[[Job], bytes], jobs: list[Job]) -> Iterator[bytes]:
        processes = min(os.cpu_count() or 1, len(jobs) // WORTH_A_PROCESS)
        if processes < 2 or not self._folder:
            return map(work, jobs)
        # Not by forking, which is unsafe beside `serve`'s threads.
        context = multiprocessing.get_context("spawn")
        self._pool = self._pool or ProcessPoolExecutor(processes, context, _follow_parent)
        return self._pool.map(work, jobs, chunksize=BATCH)


@cache
def _code() -> str:
    return digest(file.read_bytes() for top in (wheel.PACKAGE, WEB) for file in files_in(top))


def _packed(step: Callable[[Job], object], job: Job) -> bytes:
    try:
        result = step(job)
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
