"""Keeps engine processes from one game to the next, since starting them can be slow."""

import threading
from collections.abc import Hashable

from blokus_fast.match._process import GtpProcess

# A worker of a cluster is never told that a match has ended.
_IDLE_SECONDS = 10

_idle: dict[GtpProcess, tuple[Hashable, threading.Timer]] = {}
_lock = threading.Lock()


def keep(key: Hashable, process: GtpProcess) -> None:
    """Hold a process for a short while, for a seat that asks with the same key."""
    timer = threading.Timer(_IDLE_SECONDS, _expire, [process])
    timer.daemon = True
    with _lock:
        _idle[process] = key, timer
        timer.start()


def take(key: Hashable) -> GtpProcess | None:
    """A process that was kept with this key; nobody else gets it."""
    with _lock:
        for process, (its_key, timer) in _idle.items():
            if its_key == key and process.alive:
                timer.cancel()
                del _idle[process]
                return process
    return None


def _expire(process: GtpProcess) -> None:
    with _lock:
        if process not in _idle or _idle[process][1] is not threading.current_thread():
            return
        del _idle[process]
    process.quit()
