"""Who wins a game of two sides under perfect play."""

import math
from dataclasses import dataclass
from time import perf_counter
from typing import Any, Literal

from blokus_fast import _checks, _core
from blokus_fast.board import Board, position_of
from blokus_fast.levels import Limits
from blokus_fast.move import Move, from_code

__all__ = ["Proof", "prove"]

Result = Literal["loss", "tie", "win"]
RESULTS: tuple[Result, ...] = ("loss", "tie", "win")
"""From the worst to the best."""

_DEFAULT_SECONDS = 10.0
_TABLE_BYTES = 64 * 2**20
_NODES_PER_SIMULATION = 30  # So that a level takes about as long here as in a search.
_ALL = 2**31


@dataclass(frozen=True)
class Proof:
    """What is certain for the side to move."""

    result: Result | None
    """None if the limit came first."""
    moves: tuple[Move, ...]
    """The moves that win, or in a tied position those that tie."""
    complete: bool
    """Whether it is proven that no other move does."""
    nodes: int
    seconds: float

    def to_json(self) -> dict[str, Any]:
        """The fields as plain values, with moves as text."""
        return {
            "result": self.result,
            "moves": [str(move) for move in self.moves],
            "complete": self.complete,
            "nodes": self.nodes,
            "seconds": round(self.seconds, 4),
        }


def prove(
    board: Board,
    *,
    time: float | None = None,
    nodes: int | None = None,
    level: float | None = None,
    top: int | None = None,
) -> Proof:
    """Prove a win, a tie or a loss for the side to move, and find the moves that keep it.

    It looks for all such moves, or for `top` of them. It gives up at the first of `time` in
    seconds, `nodes` and `level`, or with none of them after ten seconds.

    >>> prove(Board("duo"), nodes=10).result is None
    True
    """
    sides = _checks.instance("board", board, Board).info.sides
    if sides != 2:
        raise ValueError(f"a proof needs two sides, and {board.variant} has {sides}")
    if board.is_game_over():
        raise ValueError("the game is over: there is nothing to prove")
    limits = Limits(time, nodes, level).checked() or Limits(_DEFAULT_SECONDS)
    most = _ALL if top is None else _checks.integer("top", top, 1, _ALL)
    return Prover(limits).prove(board, most)


class Prover:
    """Proves positions that share their work and one allowance. For use inside the package."""

    def __init__(self, limits: Limits) -> None:
        self._core = _core.Prover(_TABLE_BYTES)
        self._seconds = limits.time or math.inf
        self._nodes = limits.nodes or 2**63
        if simulations := Limits(level=limits.level).without_level().nodes:
            self._nodes = min(self._nodes, _NODES_PER_SIMULATION * simulations)

    def prove(self, board: Board, most: int = _ALL) -> Proof:
        """The result, and up to `most` moves."""
        began = perf_counter()
        result, codes, complete, nodes = self._core.prove(
            position_of(board), most, self._seconds, max(self._nodes, 0)
        )
        seconds = perf_counter() - began
        self._seconds, self._nodes = self._seconds - seconds, self._nodes - nodes
        named = None if result is None else RESULTS[result + 1]
        return Proof(named, tuple(map(from_code, codes)), complete, nodes, seconds)

    def result(self, board: Board, side: int) -> Result | None:
        """The result for either side, also of a finished game."""
        found = self.prove(board, 0).result
        return found if found is None or side == board.side else RESULTS[2 - RESULTS.index(found)]
