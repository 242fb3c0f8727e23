"""Answers queries with the core's search. One thread at a time."""

from __future__ import annotations

from typing import NamedTuple

from blokus_fast import _checks, _core, _networks
from blokus_fast.analysis import Analysis, Candidate
from blokus_fast.board import Board
from blokus_fast.engine._book import book_move
from blokus_fast.engine._evaluators import Evaluator, opinions
from blokus_fast.engine._query import Query
from blokus_fast.move import from_code
from blokus_fast.solo import Solution, solve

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
    """Owns the core's search, which is made on first use and again when the network changes."""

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
        self._seed = None if seed is None else _checks.seed(seed)
        self._current: tuple[_networks.Network, _core.Search] | None = None
        self._guided: _core.GuidedSearches | None = None
        self._solution: Solution | None = None

    def judge_for(self, variant: str) -> Evaluator | _networks.Network:
        """What judges the positions of `variant`."""
        evaluator = self._resources.evaluator
        return _networks.choose(self.network, variant) if evaluator is None else evaluator

    def search(
        self, query: Query, signal: _core.Signal, *, resume: bool = False
    ) -> tuple[Analysis, bool]:
        """The analysis, and whether more search would change nothing."""
        board = query.board
        judge = self.judge_for(board.variant)
        if board.is_game_over():
            return Analysis(), True
        seed = _checks.seed(self._seed)
        if not isinstance(judge, _networks.Network):
            question = query.for_core(self.tuning, seed, resume=resume)
            return read_answer(board, self._guide(judge, board, question, signal))
        if query.playing and board.variant == "solo":
            return self._solve_puzzle(query, signal, seed), True
        if query.book and self._resources.book and (move := book_move(board, seed)):
            query = query._replace(moves=(move,))
        if self._current is None or self._current[0].core is not judge.core:
            self._current = None  # Frees the old tree before the new one is made.
            self._current = judge, _core.Search(judge.core, *self._resources[:2])
        tuning = {"sharpening": judge.sharpening_for(board.variant)} | self.tuning
        question = query.for_core(tuning, seed, resume=resume)
        return read_answer(board, self._current[1].run(question, signal))

    def _guide(
        self, evaluator: Evaluator, board: Board, question: _core.Question, signal: _core.Signal
    ) -> _core.Answer:
        memory, batch = self._resources.memory, self._resources.batch
        if self._guided is None:
            table = memory // _SOLVER_SHARE
            self._guided = _core.GuidedSearches(1, memory - table, table)
        search = self._guided
        search.start(0, question)
        while not search.absorb(*opinions(evaluator, search.gather(batch), board.info), signal):
            pass
        return search.report(0)

    def _solve_puzzle(self, query: Query, signal: _core.Signal, seed: int) -> Analysis:
        seconds = query.time_left()
        solution = self._solution = solve(
            query.board,
            time=None if seconds is None else max(seconds, 1e-6),
            nodes=query.nodes,
            seed=seed,
            threads=self._resources.threads,
            stop=signal.is_set,
            previous=self._solution,
        )
        end = query.board.copy()
        for move in solution.moves:
            end.push(move)
        won, (total,) = float(solution.complete), end.side_scores()
        scores, line = tuple(map(float, end.scores())), tuple(solution.moves)
        best = Candidate(line[0], won, total, total, (won,), scores, line, 0, solution.optimal)
        return Analysis([best], solution.nodes, solution.seconds, {best.move: 1.0})


def read_answer(board: Board, answer: _core.Answer) -> tuple[Analysis, bool]:
    """The core's answer about a board, and whether more search would change nothing."""
    found, visits, nodes, seconds, final = answer
    candidates = []
    for line, score, margin, chances, scores, count, proven, prior, twins in found:
        moves = tuple(map(from_code, line))
        candidate = Candidate(
            moves[0],
            chances[board.side],
            score,
            margin,
            tuple(chances),
            tuple(scores),
            moves,
            count,
            proven,
            prior,
            tuple(map(from_code, twins)),
        )
        candidates.append(candidate)
    total = sum(visits.values())
    policy = {from_code(code): count / total for code, count in visits.items()}
    return Analysis(candidates, nodes, seconds, policy), final
