"""Talks GTP to a child process that may do anything at all."""

import atexit
import contextlib
import math
import os
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import IO, NamedTuple

from blokus_fast import _executors
from blokus_fast._text import quote
from blokus_fast.match._players import ForfeitError

_LONGEST_REPLY = 1 << 20
_MOST_UNREAD_REPLIES = 16
_STDERR_KEPT = 1000
_GRACE_SECONDS = 2

_running: set["GtpProcess"] = set()


class Reply(NamedTuple):
    """An engine's answer to one command."""

    ok: bool
    text: str


class GtpProcess:
    """A running engine. Threads drain both of its outputs, so that it never blocks on them."""

    def __init__(self, command: Sequence[str]) -> None:
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,  # Lets `kill` reach the children of a wrapper script.
        )
        assert self._process.stdin
        self._stdin = self._process.stdin
        self._replies: queue.SimpleQueue[Reply | ForfeitError | None] = queue.SimpleQueue()
        self._stderr = b""
        _running.add(self)
        self._drain = threading.Thread(
            target=self._read_errors, args=[self._process.stderr], daemon=True
        )
        self._drain.start()
        threading.Thread(
            target=self._read_replies, args=[self._process.stdout], daemon=True
        ).start()

    @property
    def alive(self) -> bool:
        """Whether it has not been killed, as it is after any failure to answer."""
        return self in _running

    def ask(self, command: str, timeout: float) -> Reply:
        """Send a command and wait for its reply."""
        with contextlib.suppress(OSError):  # A dead engine shows as the end of its output.
            self._stdin.write(os.fsencode(command) + b"\n")
            self._stdin.flush()
        try:
            reply = self._replies.get(timeout=min(timeout, threading.TIMEOUT_MAX))
        except queue.Empty:
            reply = ForfeitError("timeout", f"no reply to {quote(command)} in {timeout:g} s")
        if isinstance(reply, Reply):
            return reply
        error = reply or ForfeitError(
            "crashed", f"{self._fate()} at {quote(command)}{self._tail()}"
        )
        self.kill()
        raise error

    def cpu_seconds(self, timeout: float) -> float | None:
        """The CPU time used so far, by the engine's account or else by the system's."""
        reply = self.ask("cputime", timeout)
        with contextlib.suppress(ValueError):
            if reply.ok and 0 <= float(reply.text) < math.inf:
                return float(reply.text)
        with contextlib.suppress(OSError):
            return _linux_cpu_seconds(self._process.pid)
        return None

    def quit(self) -> None:
        """Give the engine a moment to end by itself."""
        with contextlib.suppress(OSError, ValueError, subprocess.TimeoutExpired):
            self._stdin.write(b"quit\n")
            self._stdin.close()
            self._process.wait(_GRACE_SECONDS)
        self.kill()

    def kill(self) -> None:
        """End the engine and whatever it started."""
        if not self.alive:
            return
        with contextlib.suppress(OSError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)
        _running.discard(self)
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(_GRACE_SECONDS)
        with contextlib.suppress(OSError, RuntimeError):  # A signal may interrupt a write.
            self._stdin.close()

    def _fate(self) -> str:
        try:
            status = self._process.wait(_GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            return "closed its output"
        return f"ended by signal {-status}" if status < 0 else f"exited with status {status}"

    def _tail(self) -> str:
        self._drain.join(_GRACE_SECONDS)
        lines = self._stderr.decode(errors="replace").strip().splitlines()
        return f", saying {quote(lines[-1], 200)}" if lines else ""

    def _read_errors(self, stream: IO[bytes]) -> None:
        with stream:
            while chunk := os.read(stream.fileno(), 1 << 16):
                self._stderr = (self._stderr + chunk)[-_STDERR_KEPT:]

    def _read_replies(self, stream: IO[bytes]) -> None:
        lines: list[bytes] = []
        size = 0
        with stream:
            while line := stream.readline(_LONGEST_REPLY):
                size += len(line)
                if size >= _LONGEST_REPLY or self._replies.qsize() > _MOST_UNREAD_REPLIES:
                    self._replies.put(ForfeitError("protocol", "flooded its standard output"))
                    return
                if lines and not line.strip():
                    text = b"".join(lines).decode(errors="replace")
                    self._replies.put(Reply(text[0] == "=", text[1:].strip()))
                    lines, size = [], 0
                elif lines or line.startswith((b"=", b"?")):  # Anything else is a banner.
                    lines.append(line)
        self._replies.put(None)


def _linux_cpu_seconds(pid: int) -> float:
    """The CPU time of a process and its descendants. Other systems raise OSError."""
    folder = Path("/proc", str(pid))
    ticks = sum(map(int, (folder / "stat").read_bytes().rpartition(b")")[2].split()[11:15]))
    children = [int(p) for file in folder.glob("task/*/children") for p in file.read_text().split()]
    return ticks / os.sysconf("SC_CLK_TCK") + sum(map(_linux_cpu_seconds, children))


def _kill_all() -> None:
    for process in list(_running):
        process.kill()


atexit.register(_kill_all)
_executors.worker_cleanups.append(_kill_all)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_running.clear)
