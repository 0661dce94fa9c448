"""Who plays the seasons: this process, local ones, or a Dask cluster."""

import logging
import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, wait
from contextlib import AbstractContextManager, contextmanager, nullcontext
from threading import Thread
from typing import TypeVar

from attrs import frozen

from commish import Refused
from commish.errors import refusal
from commish_playtest.configs import MOST_JOBS

T = TypeVar("T")
R = TypeVar("R")
PATIENCE = 10  # seconds to wait for a cluster
_AHEAD = 4  # tasks handed out for each worker


@frozen
class Workers:
    executor: Executor | None = None
    """None is this process."""
    size: int = 1
    check: Callable[[], None] = lambda: None
    """Called while an answer is slow to come. It refuses if none ever will."""

    def map(self, work: Callable[[T], R], tasks: Iterable[T]) -> Iterator[R]:
        """In order. `Executor.map` would hand out every task at once, and hold every result."""
        if self.executor is None:
            yield from map(work, tasks)
            return
        out: deque[Future[R]] = deque()
        for task in tasks:
            out.append(self.executor.submit(work, task))
            if len(out) >= _AHEAD * self.size:
                yield self._result(out.popleft())
        while out:
            yield self._result(out.popleft())

    def _result(self, future: Future[R]) -> R:
        while not (future.cancelled() or wait([future], PATIENCE).done):
            self.check()
        return future.result()


def hire(jobs: int | None, scheduler: str | None) -> AbstractContextManager[Workers]:
    if scheduler is not None:
        return _cluster(scheduler, jobs)
    jobs = jobs or min(_cores(), MOST_JOBS)
    return _processes(jobs) if jobs > 1 else nullcontext(Workers())


def _cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def _follow_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and ends when that does, however it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    Thread(target=watch, daemon=True).start()


@contextmanager
def _processes(jobs: int) -> Iterator[Workers]:
    others = multiprocessing.active_children()
    with ProcessPoolExecutor(jobs, initializer=_follow_parent) as pool:
        try:
            yield Workers(pool, jobs)
        except BrokenExecutor as error:
            fix = "Try again with fewer --jobs."
            message = "A worker was killed, perhaps for want of memory."
            raise refusal("worker_lost", message, fix) from error
        except BaseException:
            # Or the pool would first play every season that was handed out.
            for worker in set(multiprocessing.active_children()).difference(others):
                worker.kill()
            raise


@contextmanager
def _hushed(name: str) -> Iterator[None]:
    logger = logging.getLogger(name)
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        logger.setLevel(level)


@contextmanager
def _cluster(address: str, jobs: int | None) -> Iterator[Workers]:
    try:
        from distributed import Client
    except ImportError:
        fix = 'In the folder that you installed Commish from, run: pip install ".[dask]"'
        raise refusal("no_dask", "--scheduler needs Dask.", fix) from None
    try:
        client = Client(address, timeout=PATIENCE, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        fix = "Check that it is running, and write its address like tcp://HOST:8786."
        raise refusal("no_scheduler", f"No Dask scheduler answers at {address}.", fix) from error

    def check() -> None:
        try:
            client.wait_for_workers(1, timeout=PATIENCE)
        except TimeoutError as error:
            message = f"The scheduler at {address} has no workers."
            raise refusal("no_workers", message, "Start one with `dask worker`.") from error

    # The client logs a traceback for each thing that the refusal below says in a line.
    with _hushed("distributed.client"), _hushed("tornado.application"), client:
        try:
            check()
            size = jobs or sum(client.nthreads().values())  # type: ignore[no-untyped-call]
            yield Workers(client.get_executor(pure=False), size, check)  # type: ignore[no-untyped-call]
        except Refused:
            raise
        except Exception as error:
            fix = "Check that it is still running, and that each worker has Commish installed."
            message = f"The cluster at {address} failed ({type(error).__name__})."
            raise refusal("worker_lost", message, fix) from error
