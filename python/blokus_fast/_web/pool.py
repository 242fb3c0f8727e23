"""Bounds the searches that requests start, and ends those that nobody waits for."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Coroutine, Iterator
from typing import Any, TypeVar

from fastapi import HTTPException, Request
from fastapi.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from blokus_fast.engine import Engine

QUEUE_FOR_EACH_JOB = 8

_T = TypeVar("_T")


class SearchPool:
    """Runs `jobs` searches at once, and lets a few more wait."""

    def __init__(self, jobs: int, memory: int) -> None:
        self.memory = memory
        self.taken = 0
        """Searches that run or wait."""
        self._gate = asyncio.Semaphore(jobs)
        self._most = jobs * (1 + QUEUE_FOR_EACH_JOB)

    @contextlib.contextmanager
    def place(self) -> Iterator[None]:
        """Hold a place in the queue. Answers 429 if there is none."""
        if self.taken >= self._most:
            raise HTTPException(429, "the engine is busy: try again shortly", {"Retry-After": "1"})
        self.taken += 1
        try:
            yield
        finally:
            self.taken -= 1

    @contextlib.asynccontextmanager
    async def engine(self, seed: int | None, *, placed: bool = False) -> AsyncIterator[Engine]:
        """Wait for a turn. The engine is new, so no request learns from another."""
        with contextlib.nullcontext() if placed else self.place():
            async with self._gate:
                yield Engine(seed=seed, memory=self.memory)


class PlacedStream(StreamingResponse):
    """Holds a place in a pool from before its first byte, as it cannot refuse after that."""

    def __init__(self, pool: SearchPool, lines: AsyncIterator[str], media_type: str) -> None:
        super().__init__(lines, media_type=media_type)
        self._pool = pool

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._pool.place():
            await super().__call__(scope, receive, send)


async def while_connected(request: Request, work: Coroutine[Any, Any, _T]) -> _T:
    """The result of `work`, which is cancelled if the client leaves."""

    async def leaves() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    working, leaving = asyncio.create_task(work), asyncio.create_task(leaves())
    try:
        await asyncio.wait((working, leaving), return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise HTTPException(499, "the client has left")
        return working.result()
    finally:
        working.cancel()
        leaving.cancel()
