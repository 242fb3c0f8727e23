"""Keeps any number of workers busy with self-play and learning.

In a round, every worker studies its share of a batch and then plays. The optimiser steps as soon
as all shares are in, while the workers are still playing. A step must use gradients of the very
weights that it changes: ones that are even two steps old make training diverge.
"""

import math
import time
from concurrent.futures import Executor, Future

from blokus_fast import _core, _networks
from blokus_fast._processes import first_done
from blokus_fast._training import tasks
from blokus_fast._training.checkpoint import Checkpoint
from blokus_fast.variants import VARIANTS

# A new network learns best from many small batches. Later, large ones spare the main process.
_SMALLEST_BATCH = 256
_GROWN_BATCH = 1024
_GROWN_SHARE = 512
_PLIES_TO_GROW = 500_000
# A larger batch has less noise and earns a higher rate, but only so far.
_MOST_SPEED_UP = 3.0
_MOST_GAMES_A_TASK = 64
_PLIES_A_COLOR = 17
# A new network forgets its first, poor games quickly: it remembers this share of all it has played.
_REMEMBERED = 0.25
_SMALLEST_WINDOW = 5000


def step(optimiser: _core.Optimiser, lessons: int, rate: float) -> None:
    """Apply the gradients collected. `rate` is the one for the smallest batch."""
    optimiser.step(lessons, rate * min(math.sqrt(lessons / _SMALLEST_BATCH), _MOST_SPEED_UP))


class Rounds:
    """Advances a checkpoint."""

    def __init__(self, state: Checkpoint, executor: Executor, jobs: int) -> None:
        self._state = state
        self._executor = executor
        self._jobs = jobs
        self._teachers = list(map(_networks.load, state.recipe.teachers))
        self._playing: dict[Future[tasks.PlayedGames], int] = {}
        self._owed = 0.0  # Lessons that the games so far have earned, and no step has taken.
        self._lessons_a_game = (
            state.recipe.reuse * _PLIES_A_COLOR * len(VARIANTS[state.recipe.variant].colors)
        )

    def run(self, rate: float, *, last: bool) -> list[tasks.Gradient]:
        """Do one round, and return what it studied. The last starts no games."""
        batch = self._batch()
        share = int(min(batch, self._owed)) // self._jobs if last or self._owed >= batch else 0
        studying = self._start_studying(share) if share else set()
        if not last:
            self._start_playing(batch)
        studied = self._finish_studying(studying, share * self._jobs, rate)
        self._collect_games(wait=not last and self._owed < batch)
        return studied

    def cancel(self) -> None:
        """Drop the games that are under way."""
        for future in self._playing:
            future.cancel()

    def _batch(self) -> int:
        grown = 1 if self._state.ancestry else min(self._state.progress.plies / _PLIES_TO_GROW, 1)
        full = max(_GROWN_BATCH, _GROWN_SHARE * self._jobs)
        return max(_SMALLEST_BATCH, self._jobs, int(grown * full))

    def _seed(self) -> int:
        self._state.progress.tasks += 1
        return (self._state.recipe.seed * 1_000_003 + self._state.progress.tasks) % 2**64

    def _start_studying(self, share: int) -> set[Future[tasks.Gradient]]:
        state = self._state
        network = state.optimiser.learning()
        shares = (state.memory.draw(share, self._seed()) for _ in range(self._jobs))
        return {
            self._executor.submit(tasks.study, network, part, self._teachers) for part in shares
        }

    def _start_playing(self, batch: int) -> None:
        """Start enough games to earn the lessons of the next three rounds."""
        recipe, under_way = self._state.recipe, sum(self._playing.values())
        wanted = math.ceil((3 * batch - self._owed) / self._lessons_a_game) - under_way
        each = min(math.ceil(batch / self._lessons_a_game / self._jobs), _MOST_GAMES_A_TASK)
        wanted = min(wanted, each * (2 * self._jobs - len(self._playing)))
        if recipe.games is not None:
            wanted = min(wanted, recipe.games - self._state.progress.games - under_way)
        network = self._state.playing()
        for started in range(0, wanted, each):
            games = min(each, wanted - started)
            future = self._executor.submit(tasks.play, recipe, network, games, self._seed())
            self._playing[future] = games

    def _finish_studying(
        self, studying: set[Future[tasks.Gradient]], lessons: int, rate: float
    ) -> list[tasks.Gradient]:
        state, studied = self._state, []
        while studying:
            done, studying = first_done(studying)
            for gradient in (future.result() for future in done):
                state.optimiser.add(gradient.slopes)
                studied.append(gradient)
                state.progress.cpu_seconds += gradient.cpu_seconds
        if lessons:
            started = time.thread_time()
            step(state.optimiser, lessons, rate)
            self._owed -= lessons
            state.progress.cpu_seconds += time.thread_time() - started
        return studied

    def _collect_games(self, *, wait: bool) -> None:
        state, recipe, progress = self._state, self._state.recipe, self._state.progress
        if wait and self._playing:
            first_done(set(self._playing))
        for future in [future for future in self._playing if future.done()]:
            plies, seconds = future.result()
            count = len(plies) // _core.PLY_BYTES
            remembered = int(progress.plies * (1 if state.ancestry else _REMEMBERED))
            state.memory.add(plies, min(recipe.window, _SMALLEST_WINDOW + remembered))
            self._owed += count * recipe.reuse
            progress.games += self._playing.pop(future)
            progress.plies += count
            progress.cpu_seconds += seconds
