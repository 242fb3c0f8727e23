"""How threads wait, and how searches give way, so that a server answers at once."""

import os
import sys
import threading

POLL_SECONDS = 0.1
"""The longest single wait. On Windows, Ctrl-C is not noticed during one."""

_NICENESS = 15
_searches_last = threading.Event()


def put_searches_last() -> None:
    """From now on, the threads of background searches give way to all others."""
    _searches_last.set()


def enter_search() -> None:
    """Call this on a thread that ends with its search. Only Linux gives each thread a niceness."""
    if sys.platform == "linux" and _searches_last.is_set():
        os.nice(_NICENESS)
