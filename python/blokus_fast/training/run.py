"""The training loop and its folder."""

import concurrent.futures
import math
import time
from collections.abc import Iterator
from pathlib import Path

from blokus_fast import _core, networks
from blokus_fast._files import write_atomic
from blokus_fast.board import Board
from blokus_fast.training.checkpoint import Checkpoint, Progress
from blokus_fast.training.recipe import Recipe
from blokus_fast.training.self_play import Games, Pipeline, Task

CHECKPOINT = "checkpoint.zip"
LATEST = "latest.blknet"
BEST = "best.blknet"
CURVES = "curves.csv"

_CURVE_POINTS = 40
_CHECKPOINT_SECONDS = 60
_GAMES_A_TASK = 16
# A new network forgets its first, poor games quickly: it remembers this share of all it has played.
_REMEMBERED = 0.25
_SMALLEST_WINDOW = 5000
_FINAL_RATE = 0.03


class Run:
    """A training run in a folder."""

    def __init__(self, folder: Path, state: Checkpoint) -> None:
        self.folder = folder
        self.state = state
        self._losses = [0.0, 0.0, 0.0]

    @staticmethod
    def start(folder: Path, recipe: Recipe, first: networks.Network) -> "Run":
        """A new run from `first`, or from random weights if that is the hand-made evaluation."""
        learner = _core.Learner(Board(recipe.variant)._position, first.core, recipe.seed)
        learner.deepen(recipe.blocks)
        folder.mkdir(parents=True, exist_ok=True)
        if first.variant is not None and first.plays(recipe.variant):
            networks.save(folder / BEST, first)
        run = Run(folder, Checkpoint(recipe, first.recipe, Progress(), learner))
        run.save()
        return run

    @property
    def fraction(self) -> float:
        """How much of the run is done, from 0 to 1."""
        recipe, progress = self.state.recipe, self.state.progress
        if recipe.games is not None:
            return min(1.0, progress.games / recipe.games)
        return min(1.0, progress.seconds / (60 * recipe.minutes))

    def network(self) -> networks.Network:
        """The network as it is now."""
        state = self.state
        step = {
            name: getattr(state.recipe, name)
            for name in (
                "variant",
                "candidates",
                "effort",
                "rate",
                "reuse",
                "window",
                "seed",
            )
        } | {
            "blocks": state.learner.blocks(),
            "games": state.progress.games,
            "cpu_hours": round(state.progress.cpu_seconds / 3600, 3),
        }
        return networks.Network(
            state.learner.network(), state.recipe.variant, [*state.ancestry, step]
        )

    def save(self) -> None:
        """Write the checkpoint, the latest network and the curves."""
        self.state.save(self.folder / CHECKPOINT)
        networks.save(self.folder / LATEST, self.network())
        if curves := self.state.progress.curves:
            rows = [",".join(curves[0]), *(",".join(map(str, row.values())) for row in curves)]
            write_atomic(self.folder / CURVES, "".join(f"{row}\n" for row in rows).encode())

    def advance(
        self, until: float, executor: concurrent.futures.Executor | None, jobs: int
    ) -> Iterator[None]:
        """Play and learn until the fraction `until` is done, yielding after each few games."""
        progress = self.state.progress
        pipeline = Pipeline(executor, jobs + 1)
        clock = saved = time.monotonic()
        try:
            while self.fraction < until:
                for games in pipeline.exchange(self._next_task()):
                    self._learn(games)
                progress.seconds += time.monotonic() - clock
                clock = time.monotonic()
                if self.fraction * _CURVE_POINTS >= len(progress.curves) + 1:
                    self._add_curve_point()
                if clock > saved + _CHECKPOINT_SECONDS:
                    self.save()
                    saved = clock
                yield
        finally:
            pipeline.cancel()
            self.save()

    def _next_task(self) -> Task:
        recipe, progress = self.state.recipe, self.state.progress
        progress.tasks += 1
        return Task(
            recipe.variant,
            self.state.learner.network().to_bytes(),
            min(_GAMES_A_TASK, recipe.games or _GAMES_A_TASK),
            recipe.candidates,
            recipe.effort,
            (recipe.seed * 1_000_003 + progress.tasks) % 2**64,
        )

    def _learn(self, games: Games) -> None:
        recipe, progress, learner = self.state.recipe, self.state.progress, self.state.learner
        started = time.thread_time()
        plies = len(games.plies) // _core.PLY_BYTES
        growing = _SMALLEST_WINDOW + int(
            progress.plies * (1 if self.state.ancestry else _REMEMBERED)
        )
        learner.add(games.plies, min(recipe.window, growing))
        rate = recipe.rate * (1 - (1 - _FINAL_RATE) * self.fraction)
        losses = learner.learn(math.ceil(plies * recipe.reuse / _core.BATCH), rate)
        self._losses = [old + new for old, new in zip(self._losses, losses, strict=True)]
        progress.games += games.games
        progress.plies += plies
        progress.cpu_seconds += games.cpu_seconds + time.thread_time() - started

    def _add_curve_point(self) -> None:
        samples, squared_margin, policy = self._losses
        if not samples:
            return
        progress = self.state.progress
        progress.curves.append(
            {
                "seconds": round(progress.seconds, 1),
                "games": progress.games,
                "margin_error": round(math.sqrt(squared_margin / samples), 4),
                "policy_loss": round(policy / samples, 4),
            }
        )
        self._losses = [0.0, 0.0, 0.0]
