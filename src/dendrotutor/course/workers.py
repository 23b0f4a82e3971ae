"""The same job for every student, on every core."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from ..core.exact import precise
from ..core.trace import Progress

Job = TypeVar("Job")
Result = TypeVar("Result")
_FEW = 100  # jobs, which are done before other processes would have started


def for_each(
    work: Callable[[Job], Result], jobs: Sequence[Job], progress: Progress | None = None
) -> Iterator[Result]:
    cores = min(os.cpu_count() or 1, 8)
    for done, result in enumerate(
        map(work, jobs) if len(jobs) < _FEW or cores == 1 else _shared(work, jobs, cores), 1
    ):
        if progress:
            progress(done, len(jobs))
        yield result


def _shared(work: Callable[[Job], Result], jobs: Sequence[Job], cores: int) -> Iterator[Result]:
    from concurrent.futures import ProcessPoolExecutor

    with ProcessPoolExecutor(cores) as pool:
        yield from pool.map(partial(_precisely, work), jobs, chunksize=10)


def _precisely(work: Callable[[Job], Result], job: Job) -> Result:
    with precise():
        return work(job)
