"""Lets a server answer at once while searches fill every core."""

import os
import sys
import threading

_NICENESS = 15
_searches_last = threading.Event()


def put_searches_last() -> None:
    """From now on, the threads of background searches give way to all others."""
    _searches_last.set()


def enter_search() -> None:
    """Call this on a thread that ends with its search. Only Linux gives each thread a niceness."""
    if sys.platform == "linux" and _searches_last.is_set():
        os.nice(_NICENESS)
