"""The training loop and its folder."""

import concurrent.futures
import math
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from blokus_fast import _core, _networks
from blokus_fast._files import write_atomic
from blokus_fast._training.checkpoint import Checkpoint, Progress
from blokus_fast._training.recipe import Recipe
from blokus_fast._training.rounds import Rounds
from blokus_fast._training.tasks import AtOnce

CHECKPOINT = "checkpoint.zip"
LATEST = "latest.blknet"
BEST = "best.blknet"
CURVES = "curves.csv"

_CURVE_POINTS = 40
_CHECKPOINT_SECONDS = 60
_FINAL_RATE = 0.03


class Run:
    """A training run in a folder."""

    def __init__(self, folder: Path, state: Checkpoint) -> None:
        self.folder = folder
        self.state = state
        self._losses = np.zeros((3, 2))  # Summed like those of a Gradient.

    @staticmethod
    def start(folder: Path, recipe: Recipe, first: _networks.Network) -> "Run":
        """A new run from `first`, or from random weights if that is the hand-made evaluation."""
        suited = first.variant is not None and first.plays(recipe.variant)
        learner, kept = first, first.league if suited else _core.Network()
        if recipe.league:
            if not suited:
                raise ValueError(f"--league needs --init, with a network for {recipe.variant}")
            # To learn the imitation of searchers anew would take thousands of their slow games.
            learner = kept if kept.variant else _networks.shipped("classic").league
            kept = first.with_league(_core.Network())
        had = (_core.Extent() if learner.variant is None else learner.extent).fields()
        extent = _core.Extent(
            inputs=had["inputs"],
            channels=max(had["channels"], recipe.channels),
            blocks=max(had["blocks"], recipe.blocks),
            rivals=recipe.league,
            lean=had["lean"],
        )
        optimiser = _core.Optimiser(recipe.variant, learner, extent, recipe.seed)
        ancestry, sharpening = _networks.recipe_of(first), first.sharpening if suited else None
        memory = _core.Memory(recipe.variant)
        state = Checkpoint(recipe, ancestry, sharpening, Progress(), optimiser, memory, kept)
        run = Run(folder, state)
        if suited:
            _networks.save(folder / BEST, first)
        run.save()
        return run

    @property
    def fraction(self) -> float:
        """How much of the run is done, from 0 to 1."""
        recipe, progress = self.state.recipe, self.state.progress
        if recipe.games is not None:
            return min(1.0, progress.games / recipe.games)
        return min(1.0, progress.seconds / (60 * recipe.minutes))

    def network(self) -> _networks.Network:
        """The network as it is now."""
        state = self.state
        sizes = state.optimiser.learning().extent.fields()
        settings = ("variant", "candidates", "effort", "league", "rate", "reuse", "window", "seed")
        step = {name: getattr(state.recipe, name) for name in settings} | {
            "blocks": sizes["blocks"],
            "channels": sizes["channels"],
            "teachers": len(state.recipe.teachers),
            "games": state.progress.games,
            "cpu_hours": round(state.progress.cpu_seconds / 3600, 3),
        }
        return _networks.described(state.playing(), [*state.ancestry, step], state.sharpening)

    def save(self) -> None:
        """Write the checkpoint, the latest network and the curves."""
        self.state.save(self.folder / CHECKPOINT)
        _networks.save(self.folder / LATEST, self.network())
        if curves := self.state.progress.curves:
            rows = [",".join(curves[0]), *(",".join(map(str, row.values())) for row in curves)]
            write_atomic(self.folder / CURVES, "".join(f"{row}\n" for row in rows).encode())

    def advance(
        self, until: float, executor: concurrent.futures.Executor | None, jobs: int
    ) -> Iterator[None]:
        """Play and learn until the fraction `until` is done, yielding after each few games."""
        progress = self.state.progress
        rounds = Rounds(self.state, executor or AtOnce(), jobs)
        clock = saved = time.monotonic()
        try:
            while self.fraction < until:
                self._round(rounds, last=False)
                progress.seconds += time.monotonic() - clock
                clock = time.monotonic()
                if self.fraction >= until:
                    self._round(rounds, last=True)
                if self.fraction * _CURVE_POINTS >= len(progress.curves) + 1:
                    self._add_curve_point()
                if clock > saved + _CHECKPOINT_SECONDS:
                    self.save()
                    saved = clock
                yield
        finally:
            rounds.cancel()
            self.save()

    def _round(self, rounds: Rounds, *, last: bool) -> None:
        rate = self.state.recipe.rate * (1 - (1 - _FINAL_RATE) * self.fraction)
        for gradient in rounds.run(rate, last=last):
            self._losses += gradient.losses

    def _add_curve_point(self) -> None:
        sums, lessons = self._losses.T
        if not lessons[0]:
            return
        progress = self.state.progress
        margin, policy, imitation = (sums / np.maximum(lessons, 1)).tolist()
        point = {
            "seconds": round(progress.seconds, 1),
            "games": progress.games,
            "margin_error": round(math.sqrt(margin), 4),
            "policy_loss": round(policy, 4),
        }
        if self.state.recipe.league:
            point["imitation_loss"] = round(imitation, 4)
        progress.curves.append(point)
        self._losses[:] = 0
