"""Makes searches take turns on an engine, and lets any thread stop them."""

from __future__ import annotations

import atexit
import os
import threading
import weakref

from blokus_fast import _core
from blokus_fast._threads import POLL_SECONDS


class Job:
    """One use of an engine. Inside its `with` block, no other job touches that engine."""

    def __init__(self, earlier: list[Job], *, yields: bool) -> None:
        self.signal = _core.Signal()
        self.yields = yields
        """Whether it gives way to the next job, as pondering does."""
        self.pid = os.getpid()
        self.ended = threading.Event()
        self._earlier = earlier
        _jobs[id(self)] = self

    def __enter__(self) -> Job:
        try:
            while self._earlier:
                self._earlier.pop().stop_and_wait()
        except BaseException:
            self.end()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        self.end()

    def end(self) -> None:
        """Let go of the engine."""
        self.ended.set()

    def stop_and_wait(self) -> None:
        """Return once the search has let go of its engine."""
        self.signal.set()
        while self.pid == os.getpid() and not self.ended.wait(POLL_SECONDS):
            pass


class Turns:
    """The jobs of one engine that have not ended. All but the last have been told to stop."""

    def __init__(self) -> None:
        self._jobs: list[Job] = []
        self._claiming = threading.Lock()

    def claim(self, *, yields: bool = False) -> Job:
        """A new job, or RuntimeError if the engine is in use. It never waits."""
        busy = RuntimeError("this engine is already searching: give each thread or game its own")
        if not self._claiming.acquire(blocking=False):
            raise busy
        try:
            running = [job for job in self._jobs if not job.ended.is_set()]
            if any(job.pid != os.getpid() for job in running):
                raise RuntimeError("this engine was searching when the process forked")
            self.stop_pondering()
            if not all(job.signal.is_set() for job in running):
                raise busy
            job = Job(running[:], yields=yields)
            self._jobs = [*running, job]
            return job
        finally:
            self._claiming.release()

    def stop(self) -> None:
        """Tell every job to stop."""
        for job in self._jobs:
            job.signal.set()

    def stop_pondering(self) -> None:
        """Tell the jobs that give way to stop."""
        for job in self._jobs:
            if job.yields:
                job.signal.set()


_jobs: weakref.WeakValueDictionary[int, Job] = weakref.WeakValueDictionary()


@atexit.register
def _stop_all() -> None:
    """Searches must end before the interpreter, and the core's tables with it, go away."""
    jobs = [job for ref in _jobs.valuerefs() if (job := ref()) and job.pid == os.getpid()]
    for job in jobs:
        job.signal.set()
    for job in jobs:
        job.ended.wait(1.0)
