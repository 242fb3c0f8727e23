"""Talks GTP to a child process that may do anything at all."""

import contextlib
import math
import os
import queue
import threading
import time
from collections.abc import Sequence
from typing import IO, NamedTuple

import psutil

from blokus_fast import _processes
from blokus_fast._safe_text import quote
from blokus_fast._threads import POLL_SECONDS
from blokus_fast.match._players import ForfeitError

_LONGEST_REPLY = 1 << 20
_MOST_UNREAD_REPLIES = 16
_STDERR_KEPT = 1000
_GRACE_SECONDS = 2


class Reply(NamedTuple):
    """An engine's answer to one command."""

    ok: bool
    text: str


class GtpProcess:
    """A running engine. Threads drain both of its outputs, so that it never blocks on them."""

    def __init__(self, command: Sequence[str]) -> None:
        self.alive = True
        """Whether it has not been killed, as it is after any failure to answer."""
        self._process = _processes.start(list(command))
        self._stdin = self._process.stdin
        self._replies: queue.SimpleQueue[Reply | ForfeitError | None] = queue.SimpleQueue()
        self._stderr = b""
        self._drain = threading.Thread(
            target=self._read_errors, args=[self._process.stderr], daemon=True
        )
        self._drain.start()
        threading.Thread(
            target=self._read_replies, args=[self._process.stdout], daemon=True
        ).start()

    def ask(self, command: str, timeout: float) -> Reply:
        """Send a command and wait for its reply."""
        with contextlib.suppress(OSError):  # A dead engine shows as the end of its output.
            self._stdin.write(os.fsencode(command) + b"\n")
            self._stdin.flush()
        reply: Reply | ForfeitError | None
        reply = ForfeitError("timeout", f"no reply to {quote(command)} in {timeout:g} s")
        deadline = time.monotonic() + timeout
        while (left := deadline - time.monotonic()) > 0:
            with contextlib.suppress(queue.Empty):
                reply = self._replies.get(timeout=min(left, POLL_SECONDS))
                break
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
        with contextlib.suppress(psutil.Error):
            # Each process's own time, and that of the children that it has waited for.
            return (
                sum(sum(member.cpu_times()[:4]) for member in _processes.family(self._process))
                or None
            )
        return None

    def quit(self) -> None:
        """Give the engine a moment to end by itself."""
        with contextlib.suppress(OSError, ValueError, psutil.TimeoutExpired):
            self._stdin.write(b"quit\n")
            self._stdin.close()
            self._process.wait(_GRACE_SECONDS)
        self.kill()

    def kill(self) -> None:
        """End the engine and whatever it started."""
        if not self.alive:
            return
        self.alive = False
        _processes.kill(self._process)
        with contextlib.suppress(psutil.TimeoutExpired):
            self._process.wait(_GRACE_SECONDS)
        with contextlib.suppress(OSError, RuntimeError):  # A signal may interrupt a write.
            self._stdin.close()

    def _fate(self) -> str:
        try:
            status = int(self._process.wait(_GRACE_SECONDS) or 0)
        except psutil.TimeoutExpired:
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
                if lines and not line.rstrip(b"\r\n"):
                    text = b"".join(lines).decode(errors="replace")
                    self._replies.put(Reply(text[0] == "=", text[1:].strip()))
                    lines, size = [], 0
                elif lines or line.startswith((b"=", b"?")):  # Anything else is a banner.
                    lines.append(line)
        self._replies.put(None)
