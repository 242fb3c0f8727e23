"""The work that training hands out: self-play, and the gradient of a few lessons."""

import time
from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Any, NamedTuple, TypeVar

from blokus_fast import _core
from blokus_fast._training.recipe import Recipe
from blokus_fast.board import Board, position_of

_T = TypeVar("_T")


class PlayedGames(NamedTuple):
    """The result of self-play."""

    plies: bytes
    cpu_seconds: float


class Gradient(NamedTuple):
    """The result of study. The slopes and both losses are sums over the lessons."""

    slopes: bytes
    squared_margin: float
    policy: float
    cpu_seconds: float


def play(recipe: Recipe, weights: bytes, games: int, seed: int) -> PlayedGames:
    """Play a few games with one network."""
    started, start = time.thread_time(), position_of(Board(recipe.variant))
    network = _core.Weights(weights, recipe.bytewise)
    plies = _core.self_play(start, network, games, recipe.candidates, recipe.effort, seed)
    return PlayedGames(plies, time.thread_time() - started)


def study(recipe: Recipe, weights: bytes, lessons: bytes) -> Gradient:
    """Find how one network should change for these lessons."""
    started, start = time.thread_time(), position_of(Board(recipe.variant))
    found = _core.study(start, _core.Weights(weights, recipe.bytewise), lessons)
    return Gradient(*found, time.thread_time() - started)


class AtOnce(Executor):
    """Runs each task as it is submitted, in this process."""

    def submit(self, fn: Callable[..., _T], /, *args: Any, **kwargs: Any) -> Future[_T]:
        future: Future[_T] = Future()
        future.set_result(fn(*args, **kwargs))
        return future
