"""Counting and random play, done wholly in C++."""

from __future__ import annotations

from typing import TYPE_CHECKING

from blokus_fast import _checks, _core
from blokus_fast.board import Board, position_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def perft(board: Board, depth: int) -> int:
    """The number of sequences of exactly `depth` moves. A skipped colour uses no depth.

    >>> perft(Board("classic"), 3)
    195112
    """
    position = position_of(_checks.instance("board", board, Board))
    return _core.perft(position, _checks.integer("depth", depth, 0, 1000))


def playouts(board: Board, games: int, *, seed: int | None = None) -> NDArray[np.int32]:
    """The final scores of uniformly random games from `board`, shaped (games, colours).

    >>> playouts(Board("duo"), 1000, seed=1).shape
    (1000, 2)
    """
    position = position_of(_checks.instance("board", board, Board))
    return _core.playouts(position, _checks.integer("games", games, 0, 10**8), _checks.seed(seed))
