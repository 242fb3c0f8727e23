"""The searches behind engine moves, hints and live analysis. All can be cancelled."""

import asyncio
import contextlib
import threading
from collections.abc import AsyncIterator, Callable
from typing import NamedTuple, TypeVar

from blokus_fast import _phrases
from blokus_fast._networks import Network
from blokus_fast.analysis import Analysis
from blokus_fast.board import Board
from blokus_fast.engine import Clock, Engine, use_network
from blokus_fast.levels import DEFAULT_LEVEL, Limits
from blokus_fast.move import Move
from blokus_fast.reviews import merit

_T = TypeVar("_T")
_CANDIDATES = 5
_PUZZLE_HINT_SECONDS = 3.0


class Hint(NamedTuple):
    """A move and why it is worth playing."""

    move: Move
    reason: str


class Advice(NamedTuple):
    """Moves for the colour to move, best first. The puzzle's come with no analysis."""

    hints: list[Hint]
    analysis: Analysis | None


class Thinker:
    """The opponents and the adviser. They share no tree, so a hint never strengthens a foe.

    `network` plays the variant that it was trained for, and the shipped ones play the others.
    Thinkers that share a `gate` run only as many searches at once as it lets through.
    """

    def __init__(
        self,
        *,
        threads: int = 1,
        memory: int = 256,
        seed: int | None = None,
        network: Network | None = None,
        gate: asyncio.Semaphore | None = None,
    ) -> None:
        self._threads = threads
        self._memory = memory
        self._seed = seed
        self._network = network
        self._engines: dict[Limits | None, Engine] = {}
        self._lock = asyncio.Lock()
        self._gate = gate or contextlib.nullcontext()

    @property
    def is_standard(self) -> bool:
        """Whether its levels are the ones that have ratings."""
        return self._network is None

    async def move(self, board: Board, limits: Limits, clock: Clock | None = None) -> Advice:
        """The move of an engine with these limits."""
        return await self._play(self._engine(board, limits), board, limits, clock)

    async def hint(self, board: Board, common: Limits) -> Advice:
        """Good moves, however weak the opponents are."""
        limits = common._replace(level=None)
        if board.info.sides == 1:
            limits = limits or Limits(time=_PUZZLE_HINT_SECONDS)
            return await self._play(self._engine(board), board, limits, None)
        limits = limits or Limits(level=max(common.level or 1, DEFAULT_LEVEL))
        async with self._busy():
            engine = self._engine(board)
            found = await engine.analyse_async(board, top=_CANDIDATES, **limits._asdict())
        return _advice(board, found)

    async def watch(
        self, board: Board, common: Limits, seconds: float, report: Callable[[Advice], None]
    ) -> None:
        """Report ever better advice for a time."""
        if board.info.sides == 1:
            report(await self.hint(board, common))
            return
        async with (
            self._busy(),
            self._engine(board).analysis(
                board, time=seconds, nodes=common.nodes, top=_CANDIDATES, interval=0.25
            ) as live,
        ):
            async for found in live:
                if found:
                    report(_advice(board, found))

    async def run(self, board: Board, work: Callable[[Engine, threading.Event], _T]) -> _T:
        """Do longer work on a thread, with an engine for the board's variant.

        If this is cancelled, the event tells the work to end.
        """
        cancelled, engine = threading.Event(), self._fit(self._new_engine(), board)
        try:
            async with self._gate:
                return await asyncio.to_thread(work, engine, cancelled)
        finally:
            cancelled.set()
            engine.stop()

    def forget(self) -> None:
        """Give back the memory of earlier searches."""
        self._engines.clear()

    @contextlib.asynccontextmanager
    async def _busy(self) -> AsyncIterator[None]:
        async with self._lock, self._gate:
            yield

    def _engine(self, board: Board, limits: Limits | None = None) -> Engine:
        """The engine for the seats of one strength; without `limits`, the adviser."""
        if limits not in self._engines:
            self._engines[limits] = self._new_engine()
        return self._fit(self._engines[limits], board)

    def _new_engine(self) -> Engine:
        return Engine(threads=self._threads, memory=self._memory, seed=self._seed)

    def _fit(self, engine: Engine, board: Board) -> Engine:
        network = self._network
        use_network(engine, network if network and network.plays(board.variant) else None)
        return engine

    async def _play(
        self, engine: Engine, board: Board, limits: Limits, clock: Clock | None
    ) -> Advice:
        async with self._busy():
            move = await engine.play_async(board, **limits._asdict(), clock=clock)
        found = engine.last_analysis
        if found and board.info.sides == 1:
            return Advice([Hint(move, _outlook(board, found))], None)
        return Advice([Hint(move, "")], found)


def _outlook(board: Board, solution: Analysis) -> str:
    squares = sum(map(board.squares_left, board.colors)) - sum(map(len, solution[0].line))
    if not squares:
        return "every piece can still be placed"
    lead = "cannot place all; best found" if solution.hopeless else "best finish found"
    return f"{lead} leaves {_phrases.count(squares, 'square')}"


def _advice(board: Board, analysis: Analysis) -> Advice:
    hints = [Hint(c.move, f"it {merit(board, c.move)}; {_phrases.prospect(c)}") for c in analysis]
    return Advice(hints, analysis)
