"""The one-player puzzle: place all 84 pieces in turn order."""

from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter
from typing import Any

from blokus_fast import _checks
from blokus_fast._core import Limits as CoreLimits, solo as _core
from blokus_fast.board import Board, Placement, position_of
from blokus_fast.levels import Limits
from blokus_fast.move import Move, code_of, from_code
from blokus_fast.variants import Color

__all__ = ["Solution", "solve"]

_DEFAULT_SECONDS = 10.0


@dataclass(frozen=True, repr=False)
class Solution:
    """The best way found to play a solo game to its end."""

    placements: tuple[Placement, ...]
    """The moves still to make, each with its colour, in order of play."""
    squares_left: int
    """Squares that stay in the four hands after those moves."""
    lower_bound: int
    """Proven: no way to play on leaves fewer squares than this."""
    nodes: int
    seconds: float

    @property
    def moves(self) -> list[Move]:
        """The moves still to make, in order of play."""
        return [move for _, move in self.placements]

    @property
    def complete(self) -> bool:
        """Whether the moves place every piece."""
        return self.squares_left == 0

    @property
    def impossible(self) -> bool:
        """Whether it is proven that not every piece can be placed."""
        return self.lower_bound > 0

    @property
    def optimal(self) -> bool:
        """Whether it is proven that no other moves leave fewer squares."""
        return self.squares_left == self.lower_bound

    def to_json(self) -> dict[str, Any]:
        """The solution as plain values, with moves as text.

        They are `moves`, their `colors`, `squares_left`, `lower_bound`, `complete`, `impossible`,
        `optimal`, `nodes` and `seconds`.
        """
        return {
            "moves": [str(move) for move in self.moves],
            "colors": [str(color) for color, _ in self.placements],
            "complete": self.complete,
            "impossible": self.impossible,
            "optimal": self.optimal,
            "squares_left": self.squares_left,
            "lower_bound": self.lower_bound,
            "nodes": self.nodes,
            "seconds": round(self.seconds, 4),
        }

    def __repr__(self) -> str:
        return f"<Solution of {len(self.placements)} moves, {self.squares_left} squares left>"


def solve(
    board: Board | None = None,
    *,
    time: float | None = None,
    nodes: int | None = None,
    level: float | None = None,
    seed: int | None = None,
    threads: int = 1,
    stop: Callable[[], bool] | None = None,
    previous: Solution | None = None,
) -> Solution:
    """Search for moves that place every piece, or failing that as many squares as possible.

    >>> solve(seed=1)
    <Solution of 84 moves, 0 squares left>

    `board` is empty by default and is not changed. Any four-colour board is read as a solo one.

    The search ends when it cannot do better, at the first of `time` (seconds), `nodes` and `level`
    (ten seconds if none is given), or when `stop`, called every few milliseconds, returns true.
    The moves always reach the end of the game. On one thread, the same `seed` gives the same
    moves unless time or `stop` cuts the search short.

    Level 0 has 2,000 nodes, and each level doubles that. The search does not seek the bonus for
    ending on the single square.

    `previous` is a solution from earlier in the same game. What still fits of it is tried first,
    which keeps hints steady and quick.
    """
    board = Board("solo") if board is None else _as_solo(_checks.instance("board", board, Board))
    limits = Limits(time, nodes, level).checked() or Limits(_DEFAULT_SECONDS)
    if stop is not None and not callable(stop):
        raise TypeError(f"stop must be callable, not {type(stop).__name__}")
    plan = () if previous is None else _checks.instance("previous", previous, Solution).placements

    squares = sum(map(board.squares_left, board.colors))
    began = perf_counter()
    line, lower_bound, searched = _core.solve(
        position_of(board),
        [(color, code_of(_checks.instance("move", move, Move))) for color, move in plan],
        CoreLimits(*limits, None),
        _checks.seed(seed),
        _checks.integer("threads", threads, 1, 256),
        stop,
    )
    placements = tuple(Placement(Color(color), from_code(code)) for color, code in line)
    squares -= sum(len(move) for _, move in placements)
    return Solution(placements, squares, lower_bound, searched, perf_counter() - began)


def _as_solo(board: Board) -> Board:
    if board.variant == "solo":
        return board
    if len(board.colors) != len(Color):
        raise ValueError(f"the puzzle needs the four-colour board, not {board.variant}")
    return Board.from_pieces(
        "solo",
        board.setup + board.history,
        turn=board.turn,
        scoring=board.scoring,
        start=board.start,
    )
