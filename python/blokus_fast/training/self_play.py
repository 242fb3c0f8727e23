"""Self-play as tasks on an executor."""

import concurrent.futures
import time
from typing import NamedTuple

from blokus_fast import _core
from blokus_fast.board import Board


class Task(NamedTuple):
    """A few games to play with one network."""

    variant: str
    weights: bytes
    games: int
    candidates: int
    effort: int
    seed: int


class Games(NamedTuple):
    """The result of a task."""

    games: int
    plies: bytes
    cpu_seconds: float


def play(task: Task) -> Games:
    """Run a task; this is what a worker calls."""
    started = time.thread_time()
    start, network = Board(task.variant)._position, _core.Network(task.weights)
    plies = _core.self_play(start, network, task.games, task.candidates, task.effort, task.seed)
    return Games(task.games, plies, time.thread_time() - started)


class Pipeline:
    """Keeps `depth` tasks under way. Without an executor each runs at once, in this process."""

    def __init__(self, executor: concurrent.futures.Executor | None, depth: int) -> None:
        self._executor = executor
        self._depth = depth
        self._running: set[concurrent.futures.Future[Games]] = set()

    def exchange(self, task: Task) -> list[Games]:
        """Start a task, wait until there is room for another, and return those that finished."""
        if self._executor is None:
            return [play(task)]
        self._running.add(self._executor.submit(play, task))
        if len(self._running) < self._depth:
            return []
        done, self._running = concurrent.futures.wait(
            self._running, return_when=concurrent.futures.FIRST_COMPLETED
        )
        return [future.result() for future in done]

    def cancel(self) -> None:
        """Drop the tasks that are under way."""
        for future in self._running:
            future.cancel()
        self._running.clear()
