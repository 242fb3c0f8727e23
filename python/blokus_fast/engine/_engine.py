"""The public face of the search."""

from __future__ import annotations

import contextlib
import copy
import os
import weakref
from collections.abc import Callable, Iterable, Iterator

from blokus_fast import _checks, _core, _networks
from blokus_fast.analysis import Analysis
from blokus_fast.board import Board
from blokus_fast.engine._evaluation import Evaluation, evaluate
from blokus_fast.engine._evaluators import Evaluator
from blokus_fast.engine._feed import Feed
from blokus_fast.engine._job import Turns
from blokus_fast.engine._live import LiveAnalysis
from blokus_fast.engine._query import Clock, Query, ask
from blokus_fast.engine._searcher import Resources, Searcher
from blokus_fast.levels import Limits
from blokus_fast.move import Move, MoveLike


class Engine:
    """Plays and analyses every variant.

    >>> engine = Engine(seed=7)
    >>> board = Board("duo")
    >>> engine.play(board, nodes=500) in board.legal_moves
    True
    >>> len(engine.analyse(board, nodes=500, top=3))
    3

    A search ends at the first of its limits: `time` in seconds, `nodes`, or the nodes of a `level`
    from 0 to 9, such as 3.5. With none, the default level applies. With one thread, a `seed` and no
    time limit, the same calls give the same answers.

    `memory` bounds the search, in megabytes, of which each thread takes about 1.5. A full tree
    drops its least visited branches. What applies to the next position is kept, except at a level.

    `network` is the path of a trained network, or "handmade" for the untrained baseline. Instead,
    an `evaluator` may judge the positions, up to `batch` at a time and on one thread: it takes
    `Leaves`, and returns logits, values and perhaps scores. Without scores, candidates have NaN for
    theirs. An exception, a wrong shape or a NaN raises in the caller, and leaves the engine usable.

    In classic, `play` takes the first two pieces of red and green from an opening book, except
    below level 7 or with an evaluator. Levels also vary their openings. `book=False` stops both.
    From level 7 up, it also tells from the moves so far what kind of rivals it has.

    An engine runs one search at a time, and raises RuntimeError if asked for a second. Engines are
    cheap and share their networks, so give each game or thread its own.

    A search has its own copy of the board, and is stopped before the interpreter exits. A pickled
    engine keeps its settings, but no search. After a fork it works in both processes, unless it was
    searching: then it raises RuntimeError in the child.
    """

    _last_analysis: Analysis | None

    def __init__(
        self,
        *,
        threads: int = 1,
        seed: int | None = None,
        memory: int = 256,
        network: str | os.PathLike[str] | None = None,
        evaluator: Evaluator | None = None,
        batch: int = 256,
        book: bool = True,
    ) -> None:
        if evaluator is not None and not callable(evaluator):
            raise TypeError(f"evaluator must be callable, not {type(evaluator).__name__}")
        if evaluator is not None and (network is not None or threads != 1):
            raise ValueError("an engine with an evaluator takes no network, and has one thread")
        resources = Resources(
            _checks.integer("threads", threads, 1, 256),
            _checks.integer("memory", memory, 4, 1 << 20) * 2**20,
            evaluator,
            _checks.integer("batch", batch, 1, _core.MOST_LEAVES),
            bool(book),
        )
        loaded = None if network is None else _networks.load(network)
        self.__setstate__(Searcher(resources, loaded, seed))

    def play(
        self,
        board: Board,
        *,
        time: float | None = None,
        nodes: int | None = None,
        level: float | None = None,
        clock: Clock | None = None,
        moves: Iterable[MoveLike] | None = None,
        top: int = 1,
    ) -> Move:
        """The move to make, out of `moves` if given. It may come early if it is clear.

        `last_analysis` then lists the `top` candidates.
        """
        query = ask("play", board, Limits(time, nodes, level), top, moves, clock=clock)
        return self._choose(self._search(query))

    def analyse(
        self,
        board: Board,
        *,
        time: float | None = None,
        nodes: int | None = None,
        level: float | None = None,
        top: int = 5,
        moves: Iterable[MoveLike] | None = None,
        spread: bool = True,
    ) -> Analysis:
        """The best `top` of `moves`, or of all moves, best first. Empty when the game is over.

        With `spread`, a third of the search goes to those moves in turn, so that each has a sound
        figure. Without it the visits are those that the search would choose by itself.
        """
        return self._search(
            ask("analyse", board, Limits(time, nodes, level), top, moves, spread=spread)
        )

    async def play_async(
        self,
        board: Board,
        *,
        time: float | None = None,
        nodes: int | None = None,
        level: float | None = None,
        clock: Clock | None = None,
        moves: Iterable[MoveLike] | None = None,
        top: int = 1,
    ) -> Move:
        """`play` without blocking the event loop. Cancelling it stops the search."""
        query = ask("play", board, Limits(time, nodes, level), top, moves, clock=clock)
        return self._choose(await self._search_async(query))

    async def analyse_async(
        self,
        board: Board,
        *,
        time: float | None = None,
        nodes: int | None = None,
        level: float | None = None,
        top: int = 5,
        moves: Iterable[MoveLike] | None = None,
        spread: bool = True,
    ) -> Analysis:
        """`analyse` without blocking the event loop. Cancelling it stops the search."""
        query = ask("analyse", board, Limits(time, nodes, level), top, moves, spread=spread)
        return await self._search_async(query)

    def analysis(
        self,
        board: Board,
        *,
        time: float | None = None,
        nodes: int | None = None,
        level: float | None = None,
        top: int = 5,
        moves: Iterable[MoveLike] | None = None,
        spread: bool = True,
        interval: float = 0.1,
    ) -> LiveAnalysis:
        """Start analysing in the background, with a result every `interval` seconds.

        Without a limit it runs until it is stopped or the result is proven.
        """
        query = ask("watch", board, Limits(time, nodes, level), top, moves, spread=spread)
        searcher, interval = self._searcher, _checks.seconds("interval", interval)
        return LiveAnalysis(
            self._start(query, lambda signal: searcher.deepen(query, signal, interval))
        )

    def ponder(self, board: Board) -> None:
        """Think about `board` in the background until the next search or `stop`.

        Call it while an opponent is to move: the next search keeps what applies to its position,
        unless it plays at a level.
        """
        query, searcher = ask("watch", board, Limits()), self._searcher
        self._start(query, lambda signal: searcher.deepen(query, signal, 1.0), yields=True)

    def stop(self) -> None:
        """End the running search, from any thread. Its caller gets the best result so far."""
        self._turns.stop()

    def reset(self, seed: int | None = None) -> None:
        """Forget earlier searches and free their memory, as if newly made with `seed`."""
        with self._turns.claim():
            self._searcher.reset(seed)
            self._last_analysis = None

    @property
    def last_analysis(self) -> Analysis | None:
        """What the search behind the last move played found out about that move."""
        return self._last_analysis

    def evaluate(self, boards: Iterable[Board]) -> Evaluation:
        """Judge boards of one variant by the network alone, without any search."""
        checked = [_checks.instance("board", board, Board) for board in boards]
        if len({board.variant for board in checked}) != 1:
            raise ValueError("evaluate needs at least one board, and all of one variant")
        return evaluate(self._searcher.judge_for(checked[0].variant), checked)

    def __getstate__(self) -> Searcher:
        """A copy has the settings, but none of the earlier searches."""
        return self._searcher

    def __setstate__(self, searcher: Searcher) -> None:
        self._searcher = copy.copy(searcher)
        self._turns = Turns()
        weakref.finalize(self, self._turns.stop_pondering)
        self._last_analysis = None

    def _choose(self, analysis: Analysis) -> Move:
        self._last_analysis = analysis
        return analysis[0].move

    def _search(self, query: Query) -> Analysis:
        with self._turns.claim() as job:
            return self._searcher.search(query, job.signal)

    async def _search_async(self, query: Query) -> Analysis:
        searcher = self._searcher
        feed = self._start(query, lambda signal: iter([searcher.search(query, signal)]))
        analysis = await feed.next_async(to_end=True)
        assert analysis is not None
        return analysis

    def _start(
        self,
        query: Query,
        results: Callable[[_core.Signal], Iterator[Analysis]],
        *,
        yields: bool = False,
    ) -> Feed[Analysis]:
        self._searcher.judge_for(query.board.variant)  # So that a mismatch raises here.
        job = self._turns.claim(yields=yields)
        return Feed(job, lambda: results(job.signal), brief=query.brief)


def tune(engine: Engine, parameters: dict[str, float]) -> None:
    """Override entries of cpp/search/params.h, for tuning matches."""
    _core.check_tuning(parameters)
    engine._searcher.tuning |= parameters


@contextlib.contextmanager
def tuned(engine: Engine, parameters: dict[str, float]) -> Iterator[None]:
    """The same for a while."""
    usual = engine._searcher.tuning
    engine._searcher.tuning = usual | parameters
    try:
        yield
    finally:
        engine._searcher.tuning = usual


def use_network(engine: Engine, network: _networks.Network | None) -> None:
    """Give an idle engine a network that is already loaded; None means the shipped ones."""
    engine._searcher.network = network


def answer(engine: Engine, query: Query) -> Analysis:
    """The result of any query, with the options that the methods leave out."""
    return engine._search(query)
