"""Ends child processes when this one ends, even if it is killed and they hang.

A small process of its own, which runs this file, is told their ids. It acts when its input closes.
"""

import contextlib
import os
import signal
import subprocess
import sys
import threading
from typing import Any

import psutil

_reaper: "subprocess.Popen[bytes] | None" = None
_starting = threading.Lock()
# Ctrl-C goes to a whole group of processes, and is for us alone to act on.
_OWN_GROUP: dict[str, Any] = {"start_new_session": True}
if sys.platform == "win32":
    _OWN_GROUP = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}


def start(command: list[str]) -> psutil.Popen:
    """Run a program with pipes, in a group of its own, and for no longer than this process."""
    global _reaper
    pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
    with _starting:
        if _reaper is None or _reaper.poll() is not None:
            _reaper = subprocess.Popen(
                [sys.executable, "-P", __file__],
                bufsize=0,
                stdin=pipe,
                stdout=nowhere,
                stderr=nowhere,
                **_OWN_GROUP,
            )
        process = psutil.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, **_OWN_GROUP)
        assert _reaper.stdin
        _reaper.stdin.write(b"%d\n" % process.pid)
    return process


def family(process: psutil.Process) -> list[psutil.Process]:
    """A process and its descendants."""
    try:
        return [process, *process.children(recursive=True)]
    except psutil.Error:
        return []


def kill(process: psutil.Process) -> None:
    """End a process from `start`, and whatever it started."""
    for member in family(process):
        with contextlib.suppress(psutil.Error):
            member.kill()
    if sys.platform != "win32":
        with contextlib.suppress(OSError):  # Its group also holds those whose parent has ended.
            os.killpg(process.pid, signal.SIGKILL)


def _reap() -> None:
    watched = []
    for line in sys.stdin:
        with contextlib.suppress(psutil.Error):
            watched.append(psutil.Process(int(line)))
    for process in watched:
        if process.is_running():  # This sees through an id that has been used again.
            kill(process)


if __name__ == "__main__":
    _reap()
