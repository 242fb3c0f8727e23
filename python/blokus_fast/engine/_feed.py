"""Runs a job in the background and passes on its results."""

import _thread
import contextlib
import functools
import os
import threading
from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

from blokus_fast._threads import POLL_SECONDS, enter_search
from blokus_fast.engine._job import Job

_T = TypeVar("_T")


class Feed(Generic[_T]):
    """Hands a background job's results to a thread or a coroutine. Only the newest is kept."""

    def __init__(self, job: Job, produce: Callable[[], Iterator[_T]], *, brief: bool) -> None:
        self.job = job
        self.latest: _T | None = None
        self._fresh = False
        self._closed = False
        self._error: BaseException | None = None
        self._changed = threading.Condition()
        self._wakers: list[Callable[[], object]] = []
        try:
            # `threading.Thread.start` would hold up an event loop until the thread first runs.
            _thread.start_new_thread(self._run, (produce, brief))
        except RuntimeError:
            job.end()
            raise

    def _run(self, produce: Callable[[], Iterator[_T]], brief: bool) -> None:
        try:
            with self.job:
                if not brief:  # That would give way mostly while it holds the GIL.
                    enter_search()
                for item in produce():
                    with self._changed:
                        self.latest, self._fresh = item, True
                        self._wake()
        except BaseException as error:
            self._error = error
        finally:
            with self._changed:
                self._closed = True
                self._wake()

    def _wake(self) -> None:
        self._changed.notify_all()
        while self._wakers:
            with contextlib.suppress(RuntimeError):  # Its event loop has been closed.
                self._wakers.pop()()

    def _ready(self, to_end: bool) -> bool:
        if self.job.pid != os.getpid():
            raise RuntimeError("this search runs in the process that this one was forked from")
        return self._closed or (self._fresh and not to_end)

    def _take(self) -> _T | None:
        if self._error is not None:
            raise self._error
        fresh, self._fresh = self._fresh, False
        return self.latest if fresh else None

    @contextlib.contextmanager
    def _waiting(self) -> Iterator[None]:
        """A waiter that is interrupted or cancelled stops the job."""
        try:
            self._ready(False)
            yield
        except BaseException:
            self.job.signal.set()
            raise

    def next(self) -> _T | None:
        """Wait for a result not yet taken; None once there will be no more."""
        with self._waiting(), self._changed:
            while not self._changed.wait_for(lambda: self._ready(False), POLL_SECONDS):
                pass
            return self._take()

    async def next_async(self, *, to_end: bool = False) -> _T | None:
        """The same without blocking the event loop. With `to_end`, only the last result counts."""
        import asyncio

        loop = asyncio.get_running_loop()
        with self._waiting():
            while True:
                woken = asyncio.Event()
                with self._changed:
                    if self._ready(to_end):
                        return self._take()
                    self._wakers.append(functools.partial(loop.call_soon_threadsafe, woken.set))
                await woken.wait()
