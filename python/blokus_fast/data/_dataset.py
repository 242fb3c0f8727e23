"""Reads self-play games back as training batches."""

import json
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from blokus_fast import _checks
from blokus_fast.data import _shards
from blokus_fast.variants import Variant, find_variant
from blokus_fast.vector import SYMMETRIES

_FIELDS = (*_shards.POSITION_FIELDS, "actions", "offsets", "policy")


class Samples(NamedTuple):
    """Positions with what a network should learn about them. The first six are as in `Leaves`."""

    planes: NDArray[np.bool_]
    hands: NDArray[np.uint8]
    color: NDArray[np.int8]
    side: NDArray[np.int8]
    actions: NDArray[np.int64]
    offsets: NDArray[np.int64]
    policy: NDArray[np.float32]
    """For each of `actions`, its share of the search."""
    played: NDArray[np.int64]
    """The action that was played."""
    value: NDArray[np.float32]
    """(positions, sides): the search's estimate of `result`."""
    result: NDArray[np.float32]
    """(positions, sides): twice each side's share of the win, less 1."""
    scores: NDArray[np.int16]
    """(positions, colours): the final scores, blue first."""
    game: NDArray[np.int32]
    """The number of the game, from 1."""


class Dataset:
    """The games in a folder that `selfplay` has written. `len` counts their positions."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        found = _shards.find(Path(folder))
        if not found:
            raise ValueError(f"{folder} holds no self-play games")
        heads = {path: _shards.load(path, "settings", "game") for path in found}
        variants = {json.loads(str(head["settings"]))["variant"] for head in heads.values()}
        if len(variants) > 1:
            raise ValueError(f"{folder} mixes the variants {' and '.join(sorted(variants))}")
        self._sizes = {path: len(head["game"]) for path, head in heads.items()}
        self.games: int = sum(map(len, found.values()))
        self.info: Variant = find_variant(variants.pop())

    def batches(
        self,
        size: int = 256,
        *,
        shuffle: bool = True,
        augment: bool = True,
        seed: int | None = None,
        window: int = 200_000,
    ) -> Iterator[Samples]:
        """Every position once, in batches of up to `size`.

        `augment` turns or mirrors each position at random. Shards are read in random order, and
        mixed in groups of about `window` positions, which bounds the memory.
        """
        size = _checks.integer("size", size, 1, 2**31)
        window = _checks.integer("window", window, 1, 2**62)
        generator = np.random.default_rng(_checks.seed(seed))
        paths = list(self._sizes)
        if shuffle:
            paths = [paths[index] for index in generator.permutation(len(paths))]
        while paths:
            group = [paths.pop(0)]
            while paths and sum(self._sizes[path] for path in group) < window:
                group.append(paths.pop(0))
            pool = _join([_shards.load(path, *_FIELDS) for path in group])
            order = np.arange(len(pool["game"]))
            if shuffle:
                generator.shuffle(order)
            for first in range(0, len(order), size):
                samples = _take(pool, order[first : first + size])
                if augment:
                    self._turn(samples, generator.integers(len(SYMMETRIES), size=len(samples.game)))
                yield samples

    def __len__(self) -> int:
        return sum(self._sizes.values())

    def __repr__(self) -> str:
        return f"<Dataset of {self.games} {self.info.name} games, {len(self)} positions>"

    def _turn(self, samples: Samples, choices: NDArray[Any]) -> None:
        for symmetry in SYMMETRIES[1:]:
            rows = choices == symmetry.index
            entries = np.repeat(rows, np.diff(samples.offsets))
            samples.planes[rows] = symmetry.planes(samples.planes[rows])
            samples.actions[entries] = symmetry.actions(samples.actions[entries], self.info.name)
            samples.played[rows] = symmetry.actions(samples.played[rows], self.info.name)


def _join(shards: Sequence[_shards.Shard]) -> _shards.Shard:
    pool = {name: np.concatenate([shard[name] for shard in shards]) for name in _FIELDS}
    counts = [np.diff(shard["offsets"]) for shard in shards]
    return pool | {"offsets": np.concatenate([[0], *counts]).cumsum()}


def _take(pool: _shards.Shard, rows: NDArray[Any]) -> Samples:
    starts = pool["offsets"][rows]
    counts = pool["offsets"][rows + 1] - starts
    offsets = np.concatenate([[0], counts]).cumsum()
    entries = np.arange(offsets[-1]) + np.repeat(starts - offsets[:-1], counts)
    fields = {name: pool[name][rows] for name in _shards.POSITION_FIELDS}
    return Samples(
        **fields | {"played": fields["played"].astype(np.int64)},
        actions=pool["actions"][entries].astype(np.int64),
        offsets=offsets,
        policy=pool["policy"][entries],
    )
