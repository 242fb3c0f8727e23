"""One board in the form that the environments use."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from blokus_fast._basics import checks
from blokus_fast._core import batch
from blokus_fast.board import Board, position_of

MASKS = ("dense", "packed")
REWARDS = ("win", "score")


class Observation(NamedTuple):
    """One row of a `Batch`'s `planes`, `hands` and `masks`."""

    planes: NDArray[np.bool_]
    hands: NDArray[np.uint8]
    mask: NDArray[Any]


def observe(board: Board, color: int | None = None, *, masks: str = "dense") -> Observation:
    """A board as a colour sees it, by default the one to move. No other colour has any action.

    >>> seen = observe(Board("duo"))
    >>> seen.planes.shape, seen.hands.shape, int(seen.mask.sum())
    ((6, 14, 14), (2, 21), 414)
    """
    last = len(checks.instance("board", board, Board).colors) - 1
    viewer = board.turn if color is None else checks.integer("color", color, 0, last)
    packed = checks.choice("masks", masks, MASKS) == "packed"
    return Observation(*(rows[0] for rows in batch.observe(position_of(board), viewer, packed)))
