"""Fills a folder with self-play games."""

import contextlib
import functools
import hashlib
import json
import os
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from pathlib import Path

from tqdm import tqdm

from blokus_fast import _checks, _core, _networks
from blokus_fast._files import claim, write_atomic
from blokus_fast._processes import as_finished
from blokus_fast.board import Board
from blokus_fast.data import _shards
from blokus_fast.data._dataset import Dataset
from blokus_fast.data._games import Settings, play_shard
from blokus_fast.engine import Evaluator

_SHARD_GAMES = 25
_MOST_SHARD_GAMES = 256


def selfplay(
    folder: str | os.PathLike[str],
    variant: str = "classic",
    *,
    scoring: str = "advanced",
    start: str = "own-corner",
    games: int = 100,
    nodes: int = 200,
    temperature: float = 1.0,
    rounds: int = 4,
    noise: float = 0.5,
    seed: int | None = None,
    network: str | os.PathLike[str] | None = None,
    evaluator: Evaluator | None = None,
    batch: int = 256,
    executor: Executor | None = None,
    progress: bool = False,
) -> Dataset:
    """Play until `folder` holds `games` games, and return them.

    Each move has a search of `nodes`, with Gumbel noise of scale `noise` on the root's logits. In
    the first `rounds`, a move is drawn by its visits to the power 1 / `temperature`; later the best
    is played. `network`, `evaluator` and `batch` are as for `Engine`. An `executor` plays several
    shards at once, and needs an evaluator that can be pickled.
    """
    board, path = Board(variant, scoring=scoring, start=start), Path(folder)
    games = _checks.integer("games", games, 1, 10**8)
    batch = _checks.integer("batch", batch, 1, _core.MOST_LEAVES)
    judge: Evaluator | _networks.Network
    if evaluator is None:
        judge = _networks.choose(
            None if network is None else _networks.load(network), board.variant
        )
        name, size = hashlib.sha256(judge.core.to_bytes()).hexdigest()[:16], _SHARD_GAMES
    elif network is None and callable(evaluator):
        judge, name, size = evaluator, "evaluator", min(batch, _MOST_SHARD_GAMES)
    else:
        raise TypeError("evaluator must be callable, and comes without a network")
    method = functools.partial(
        Settings,
        board.variant,
        scoring,
        start,
        _checks.integer("nodes", nodes, 1, 10**7),
        _checks.number("temperature", temperature, 0, 100),
        _checks.integer("rounds", rounds, 0, 100),
        _checks.number("noise", noise, 0, 100),
        judge=name,
    )
    with claim(path):
        found = _shards.find(path)
        stored = json.loads(str(_shards.load(min(found), "settings")["settings"])) if found else {}
        settings = method(stored["seed"] if stored and seed is None else _checks.seed(seed))
        if changed := [key for key in stored if stored[key] != getattr(settings, key)]:
            raise ValueError(
                f"{path} holds games that differ in {', '.join(changed)}: "
                "repeat their settings or choose another folder"
            )
        missing = list(_missing(found.values(), games, size))
        shards = as_finished(_play, ((settings, judge, batch, part) for part in missing), executor)
        done = games - sum(map(len, missing))
        bar = tqdm(total=games, initial=done, unit="game", disable=not progress, smoothing=0)
        with bar, contextlib.closing(shards):
            for part, data in shards:
                write_atomic(path / _shards.name_of(part), data)
                bar.update(len(part))
    return Dataset(path)


def _play(
    method: Settings, judge: Evaluator | _networks.Network, batch: int, games: range
) -> tuple[range, bytes]:
    return games, play_shard(method, judge, batch, games)


def _missing(found: Iterable[range], games: int, size: int) -> Iterator[range]:
    """The games up to `games` that no shard holds, in parts of at most `size`."""
    first = 1
    for held in [*sorted(found, key=lambda part: part.start), range(games + 1, games + 1)]:
        end = min(held.start, games + 1)
        yield from (range(at, min(at + size, end)) for at in range(first, end, size))
        first = max(first, held.stop)
