"""Analysis that improves while you watch."""

from __future__ import annotations

import weakref

from blokus_fast.analysis import Analysis
from blokus_fast.engine._feed import Feed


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
