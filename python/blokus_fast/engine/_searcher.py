"""Answers queries with the core's search. One thread at a time."""

from blokus_fast import _core, networks
from blokus_fast._basics import checks
from blokus_fast.analysis import Analysis, Candidate
from blokus_fast.board import position_of
from blokus_fast.engine._query import Query
from blokus_fast.move import code_of, from_code
from blokus_fast.solo import Solution, solve


class Searcher:
    """Owns the core's search, which is made on first use and again when the network changes."""

    def __init__(
        self, threads: int, memory: int, network: networks.Network | None, seed: int | None
    ) -> None:
        self._threads = threads
        self._memory = memory
        self.network = network
        self.tuning: dict[str, float] = {}
        self.reset(seed)

    def reset(self, seed: int | None) -> None:
        """Forget everything. Without a seed, every search draws its own."""
        self._seed = None if seed is None else checks.seed(seed)
        self._current: tuple[networks.Network, _core.Search] | None = None
        self._solution: Solution | None = None

    def network_for(self, variant: str) -> networks.Network:
        """The network that plays `variant`."""
        if self.network is None:
            return networks.shipped(variant)
        self.network.require(variant)
        return self.network

    def search(
        self, query: Query, signal: _core.Signal, *, resume: bool = False
    ) -> tuple[Analysis, bool]:
        """The analysis, and whether more search would change nothing."""
        board = query.board
        network = self.network_for(board.variant)
        if board.is_game_over():
            return Analysis(), True
        seed = checks.seed(self._seed)
        if query.playing and board.variant == "solo":
            return self._solve_puzzle(query, signal, seed), True
        if self._current is None or self._current[0].core is not network.core:
            self._current = None  # Frees the old tree before the new one is made.
            self._current = network, _core.Search(network.core, self._threads, self._memory)
        found, nodes, seconds, final = self._current[1].run(
            position_of(board),
            signal,
            {"noise": query.noise, "sharpening": network.sharpening_for(board.variant)}
            | self.tuning,
            query.time_left(),
            query.nodes,
            query.top,
            query.playing,
            resume,
            [code_of(move) for move in query.moves],
            seed,
        )
        candidates = [
            Candidate(
                from_code(line[0]),
                chances[board.side],
                score,
                margin,
                tuple(chances),
                tuple(scores),
                tuple(map(from_code, line)),
                visits,
                proven,
            )
            for line, score, margin, chances, scores, visits, proven in found
        ]
        return Analysis(candidates, nodes, seconds), final

    def _solve_puzzle(self, query: Query, signal: _core.Signal, seed: int) -> Analysis:
        seconds = query.time_left()
        solution = self._solution = solve(
            query.board,
            time=None if seconds is None else max(seconds, 1e-6),
            nodes=query.nodes,
            seed=seed,
            threads=self._threads,
            stop=signal.is_set,
            previous=self._solution,
        )
        end = query.board.copy()
        for move in solution.moves:
            end.push(move)
        won, (total,) = float(solution.complete), end.side_scores()
        scores, line = tuple(map(float, end.scores())), tuple(solution.moves)
        best = Candidate(line[0], won, total, total, (won,), scores, line, 0, solution.optimal)
        return Analysis([best], solution.nodes, solution.seconds)
