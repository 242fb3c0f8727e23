"""Runs tasks on local processes or on a Dask cluster."""

import contextlib
import itertools
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    Executor,
    Future,
    ThreadPoolExecutor,
    wait,
)
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from blokus_fast import _checks
from blokus_fast._threads import POLL_SECONDS

_T = TypeVar("_T")
_CONNECT_SECONDS = 10
_MOST_WORKERS = 60 if sys.platform == "win32" else sys.maxsize  # Windows waits on no more.


def first_done(futures: set[Future[_T]]) -> tuple[set[Future[_T]], set[Future[_T]]]:
    """Wait until some futures are done, and return those and the others."""
    while True:
        done, pending = wait(futures, POLL_SECONDS, FIRST_COMPLETED)
        if done:
            return done, pending


def as_finished(
    work: Callable[..., _T],
    tasks: Iterator[tuple[Any, ...]],
    executor: Executor | None,
    in_flight: int = 1024,
) -> Generator[_T, None, None]:
    """The results of `work(*task)` as they come. Closing withdraws the waiting tasks."""
    if executor is None:
        yield from itertools.starmap(work, tasks)
        return
    pending: set[Future[_T]] = set()
    try:
        while True:
            for task in itertools.islice(tasks, in_flight - len(pending)):
                pending.add(executor.submit(work, *task))
            if not pending:
                return
            done, pending = first_done(pending)
            if any(future.cancelled() for future in done):
                raise ConnectionError("the executor dropped a game; is the scheduler running?")
            # Successes first, so that a failure loses none of them.
            for future in sorted(done, key=lambda future: future.exception() is not None):
                yield future.result()
    finally:
        for future in pending:
            future.cancel()


def usable_cores() -> int:
    """How many processors this process may run on."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def open_executor(
    jobs: int, scheduler: str | None = None
) -> contextlib.AbstractContextManager[Executor]:
    """`jobs` local processes, or the Dask cluster at the address `scheduler`.

    Tasks start in the order submitted, and leaving the block abandons those not finished.
    Local workers end with this process, however it ends.
    """
    if scheduler is None:
        return _local(_checks.integer("jobs", jobs, 1, 1024))
    return _cluster(_checks.instance("scheduler", scheduler, str))


@contextlib.contextmanager
def _local(jobs: int) -> Iterator[Executor]:
    import loky

    theirs, lifeline = loky.backend.get_context().Pipe(duplex=False)
    pool = loky.ProcessPoolExecutor(
        min(jobs, _MOST_WORKERS), initializer=_start_worker, initargs=(theirs,)
    )
    with theirs, lifeline, _Queue(pool, 2 * jobs) as queue:
        try:
            yield queue
        except BrokenExecutor:
            raise ChildProcessError("a worker process was killed or crashed") from None
        finally:
            queue.shutdown(wait=False, cancel_futures=True)
            pool.shutdown(kill_workers=True)


class _Queue(ThreadPoolExecutor):
    """Tasks wait, and are cancelled, here: loky cannot kill a pool that holds a cancelled one."""

    def __init__(self, pool: Executor, passed_on: int) -> None:
        super().__init__(passed_on)
        self._pool = pool

    def submit(self, fn: Callable[..., _T], /, *args: Any, **kwargs: Any) -> Future[_T]:
        return super().submit(lambda: self._pool.submit(fn, *args, **kwargs).result())


def _start_worker(lifeline: Connection) -> None:
    def watch() -> None:
        with contextlib.suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl-C means.
    threading.Thread(target=watch, daemon=True).start()


@contextlib.contextmanager
def _cluster(address: str) -> Iterator[Executor]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise ValueError(
            'a scheduler needs Dask: in a clone, run pip install ".[cluster]"'
        ) from None
    try:
        client: Any = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise ConnectionError(f"cannot reach the scheduler {address}: {error}") from None
    executor = client.get_executor(pure=False)
    try:
        yield _InOrder(executor)
    except KilledWorker:
        raise ChildProcessError("one task crashed several workers of the cluster") from None
    finally:
        executor.shutdown(wait=False)
        client.close()


class _InOrder(Executor):
    """Gives earlier tasks priority, since Dask shuffles those that arrive together."""

    def __init__(self, executor: Executor) -> None:
        self._executor = executor
        self._priorities = itertools.count(0, -1)

    def submit(self, fn: Callable[..., _T], /, *args: Any, **kwargs: Any) -> Future[_T]:
        from dask.base import annotate

        with annotate(priority=next(self._priorities)):
            return self._executor.submit(fn, *args, **kwargs)
