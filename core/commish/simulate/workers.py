"""Who plays the seasons: this process, local ones, or a Dask cluster."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TypeVar

from attrs import frozen

from commish.model.errors import refusal

T = TypeVar("T")
R = TypeVar("R")
PATIENCE = 10  # seconds to wait for a cluster
_AHEAD = 4  # tasks handed out for each worker


@frozen
class Workers:
    executor: Executor | None = None
    """None is this process."""
    size: int = 1

    def map(self, work: Callable[[T], R], tasks: Iterable[T]) -> Iterator[R]:
        """In order. `Executor.map` would hand out every task at once, and hold every result."""
        if self.executor is None:
            yield from map(work, tasks)
            return
        out: deque[Future[R]] = deque()
        try:
            for task in tasks:
                out.append(self.executor.submit(work, task))
                if len(out) >= _AHEAD * self.size:
                    yield out.popleft().result()
            while out:
                yield out.popleft().result()
        finally:
            for future in out:
                future.cancel()


def hire(jobs: int | None, scheduler: str | None) -> AbstractContextManager[Workers]:
    if scheduler is not None:
        return _cluster(scheduler, jobs)
    jobs = jobs or _cores()
    return _processes(jobs) if jobs > 1 else nullcontext(Workers())


def _cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def _leave_interrupts_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


@contextmanager
def _processes(jobs: int) -> Iterator[Workers]:
    try:
        with ProcessPoolExecutor(jobs, initializer=_leave_interrupts_to_parent) as pool:
            yield Workers(pool, jobs)
    except BrokenExecutor as error:
        message = "A worker was killed, perhaps for want of memory. Try again with fewer --jobs."
        raise refusal("worker_lost", message) from error


@contextmanager
def _cluster(address: str, jobs: int | None) -> Iterator[Workers]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        fix = 'In the folder that you installed Commish from, run: pip install ".[dask]"'
        raise refusal("no_dask", f"--scheduler needs Dask. {fix}") from None
    try:
        client = Client(address, timeout=PATIENCE, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        fix = "Check that it is running, and write its address like tcp://HOST:8786."
        raise refusal("no_scheduler", f"No Dask scheduler answers at {address}. {fix}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=PATIENCE)
        except TimeoutError as error:
            message = f"The scheduler at {address} has no workers. Start one with `dask worker`."
            raise refusal("no_workers", message) from error
        size = jobs or sum(client.nthreads().values())  # type: ignore[no-untyped-call]
        try:
            yield Workers(client.get_executor(pure=False), size)  # type: ignore[no-untyped-call]
        except (KilledWorker, CancelledError, ImportError, OSError) as error:
            fix = "Check that it is still running, and that each worker has Commish installed."
            message = f"The cluster at {address} failed ({type(error).__name__}). {fix}"
            raise refusal("worker_lost", message) from error
