"""The work that training hands out: self-play, and the gradient of a few lessons."""

import time
from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Any, NamedTuple, TypeVar

from blokus_fast import _core
from blokus_fast._training.recipe import Recipe

_T = TypeVar("_T")

# A whole game against real searchers costs as much as fifteen others.
_EXAMPLES_A_LEAGUE_GAME = 0.01


class PlayedGames(NamedTuple):
    """The result of self-play."""

    plies: bytes
    cpu_seconds: float


class Gradient(NamedTuple):
    """The result of study. The slopes are sums over the lessons."""

    slopes: bytes
    losses: list[tuple[float, int]]
    """For the squared margin, the policy and the imitation: the sum, and the lessons in it."""
    cpu_seconds: float


def play(recipe: Recipe, network: _core.Network, games: int, seed: int) -> PlayedGames:
    """Play a few games with one network."""
    started, examples = time.thread_time(), recipe.league * _EXAMPLES_A_LEAGUE_GAME
    plies = _core.self_play(
        network, games, recipe.candidates, recipe.effort, recipe.league, examples, seed
    )
    return PlayedGames(plies, time.thread_time() - started)


def study(network: _core.Network, lessons: bytes, teachers: list[_core.Network]) -> Gradient:
    """Find how one network should change for these lessons."""
    started = time.thread_time()
    return Gradient(*_core.study(network, lessons, teachers), time.thread_time() - started)


class AtOnce(Executor):
    """Runs each task as it is submitted, in this process."""

    def submit(self, fn: Callable[..., _T], /, *args: Any, **kwargs: Any) -> Future[_T]:
        future: Future[_T] = Future()
        future.set_result(fn(*args, **kwargs))
        return future
