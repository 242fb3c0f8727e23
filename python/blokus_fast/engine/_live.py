"""Analysis that improves while you watch."""

from __future__ import annotations

import math
import time
import weakref
from collections.abc import Iterator

from blokus_fast import _core
from blokus_fast.analysis import Analysis
from blokus_fast.engine._feed import Feed
from blokus_fast.engine._query import Query
from blokus_fast.engine._searcher import Searcher


def deepen(
    searcher: Searcher, query: Query, signal: _core.Signal, interval: float
) -> Iterator[Analysis]:
    """Search in slices of `interval` seconds, yielding the totals after each."""
    nodes = 0
    while True:
        part = query._replace(
            time=min(time.monotonic() - query.asked + interval, query.time or math.inf),
            nodes=None if query.nodes is None else query.nodes - nodes,
        )
        analysis, final = searcher.search(part, signal, resume=nodes > 0)
        nodes += analysis.nodes
        seconds = time.monotonic() - query.asked
        yield Analysis(analysis, nodes, seconds, analysis.policy)
        out_of_time = query.time is not None and seconds >= query.time
        if final or signal.is_set() or out_of_time or nodes == query.nodes:
            return


class LiveAnalysis:
    """A running analysis, from `Engine.analysis`. Iterate with `for` or `async for`.

    Each step gives the newest `Analysis`; a slow reader skips some, but never the last. The
    search ends at its limit, when the result is proven, on `stop`, on leaving a `with` or
    `async with` block, when a waiting task is cancelled, and when this object is dropped.
    """

    def __init__(self, feed: Feed[Analysis]) -> None:
        if not isinstance(feed, Feed):
            raise TypeError("a LiveAnalysis comes from Engine.analysis")
        self._feed = feed
        weakref.finalize(self, feed.job.signal.set)

    @property
    def latest(self) -> Analysis | None:
        """The newest result, without waiting; None before the first."""
        return self._feed.latest

    def stop(self) -> None:
        """End the search, from any thread. Iteration then gives the last result and ends."""
        self._feed.job.signal.set()

    def __iter__(self) -> LiveAnalysis:
        return self

    def __next__(self) -> Analysis:
        analysis = self._feed.next()
        if analysis is None:
            raise StopIteration
        return analysis

    def __aiter__(self) -> LiveAnalysis:
        return self

    async def __anext__(self) -> Analysis:
        analysis = await self._feed.next_async()
        if analysis is None:
            raise StopAsyncIteration
        return analysis

    def __enter__(self) -> LiveAnalysis:
        return self

    def __exit__(self, *exception: object) -> None:
        self._feed.job.stop_and_wait()

    async def __aenter__(self) -> LiveAnalysis:
        return self

    async def __aexit__(self, *exception: object) -> None:
        self.stop()
        await self._feed.next_async(to_end=True)
