"""Fills a folder with self-play games."""

import contextlib
import functools
import json
import os
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from pathlib import Path
from typing import Any

from tqdm import tqdm

from blokus_fast import _checks, _core, _networks
from blokus_fast._files import claim, write_atomic
from blokus_fast._processes import as_finished
from blokus_fast.board import Board
from blokus_fast.data import _judges, _shards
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
        size = _SHARD_GAMES
    elif network is None and callable(evaluator):
        judge, size = evaluator, min(batch, _MOST_SHARD_GAMES)
    else:
        raise TypeError("evaluator must be callable, and comes without a network")
    settle = functools.partial(
        Settings,
        board.variant,
        scoring,
        start,
        _checks.integer("nodes", nodes, 1, 10**7),
        _checks.number("temperature", temperature, 0, 100),
        _checks.integer("rounds", rounds, 0, 100),
        _checks.number("noise", noise, 0, 100),
        judge=_judges.name_of(judge),
    )
    with claim(path):
        found = _shards.find(path)
        texts = dict.fromkeys(str(_shards.load(file, "settings")["settings"]) for file in found)
        stored = list(map(json.loads, texts))
        seed = stored[0]["seed"] if stored and seed is None else _checks.seed(seed)
        # A worker asks the evaluator, as this process may be on a machine that cannot.
        asked = as_finished(
            _judges.probe, iter([(evaluator, board)] * (evaluator is not None)), executor
        )
        with contextlib.closing(asked):
            settings = settle(seed, probe=next(asked, ()))
        for earlier in stored:
            _check_same(path, earlier, settings)
        missing = list(_missing(found.values(), games, size))
        shards = as_finished(_play, ((settings, judge, batch, part) for part in missing), executor)
        done = games - sum(map(len, missing))
        bar = tqdm(total=games, initial=done, unit="game", disable=not progress, smoothing=0)
        with bar, contextlib.closing(shards):
            for part, data in shards:
                write_atomic(path / _shards.name_of(part), data)
                bar.update(len(part))
    return Dataset(path)


def _check_same(folder: Path, stored: dict[str, Any], settings: Settings) -> None:
    plain = (key for key in stored if key not in ("judge", "probe"))
    changed = [key for key in plain if stored[key] != getattr(settings, key)]
    if not _judges.is_same(
        stored["judge"], stored.get("probe", ()), settings.judge, settings.probe
    ):
        changed.append("the network or evaluator")
    if changed:
        raise ValueError(
            f"{folder} holds games that differ in {', '.join(changed)}: "
            "repeat their settings or choose another folder"
        )


def _play(
    settings: Settings, judge: Evaluator | _networks.Network, batch: int, games: range
) -> tuple[range, bytes]:
    return games, play_shard(settings, judge, batch, games)


def _missing(found: Iterable[range], games: int, size: int) -> Iterator[range]:
    """The games up to `games` that no shard holds, in parts of at most `size`."""
    first = 1
    for held in [*sorted(found, key=lambda part: part.start), range(games + 1, games + 1)]:
        end = min(held.start, games + 1)
        yield from (range(at, min(at + size, end)) for at in range(first, end, size))
        first = max(first, held.stop)
