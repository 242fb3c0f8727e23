"""Passes queries to the core's engine, or to a search for an evaluator. One thread at a time."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

from blokus_fast import _checks, _core, _networks
from blokus_fast.analysis import Analysis
from blokus_fast.engine._evaluators import Evaluator, opinions
from blokus_fast.engine._query import Query, read_answer

_SOLVER_SHARE = 8


class Resources(NamedTuple):
    """What an engine was made with, apart from its network and seed."""

    threads: int
    memory: int
    """In bytes."""
    evaluator: Evaluator | None
    batch: int
    book: bool = True


class Searcher:
    """The core's engine with its settings, which are all that a copy keeps."""

    def __init__(
        self, resources: Resources, network: _networks.Network | None, seed: int | None
    ) -> None:
        self._resources = resources
        self.network = network
        self.tuning: dict[str, float] = {}
        self.reset(seed)

    def __reduce__(self) -> tuple[object, ...]:
        return Searcher, (self._resources, self.network, self._seed), {"tuning": self.tuning}

    def reset(self, seed: int | None) -> None:
        """Forget everything. Without a seed, every search draws its own."""
        threads, memory, _, _, book = self._resources
        self._seed = None if seed is None else _checks.seed(seed)
        self._engine = _core.Engine(threads, memory, self._seed, book)
        self._guided: _core.GuidedSearches | None = None

    def judge_for(self, variant: str) -> Evaluator | _networks.Network:
        """What judges the positions of `variant`."""
        evaluator = self._resources.evaluator
        return _networks.choose(self.network, variant) if evaluator is None else evaluator

    def search(self, query: Query, signal: _core.Signal) -> Analysis:
        """The one answer to a query."""
        return self._answer(query, signal, math.inf, 0)[0]

    def deepen(self, query: Query, signal: _core.Signal, interval: float) -> Iterator[Analysis]:
        """Search in slices of `interval` seconds, yielding the totals after each."""
        nodes, final = 0, False
        while not final:
            analysis, final = self._answer(query, signal, interval, nodes)
            nodes = analysis.nodes
            yield analysis

    def _answer(
        self, query: Query, signal: _core.Signal, seconds: float, earlier: int
    ) -> tuple[Analysis, bool]:
        if query.board.is_game_over():
            return Analysis(), True
        _, memory, evaluator, batch, _ = self._resources
        if evaluator is None:
            self._engine.configure(self.network, self.tuning)
            return read_answer(
                query.board, self._engine.think(query.core, seconds, earlier, signal)
            )
        if self._guided is None:
            table = memory // _SOLVER_SHARE
            self._guided = _core.GuidedSearches(1, memory - table, table)
        search, info = self._guided, query.board.info
        seed = _checks.seed(self._seed)
        search.start(0, _core.Question(query.core, self.tuning, seed, seconds, earlier))
        while not search.absorb(*opinions(evaluator, search.gather(batch), info), signal):
            pass
        analysis, final = read_answer(query.board, search.report(0))
        return analysis, final or signal.is_set()
