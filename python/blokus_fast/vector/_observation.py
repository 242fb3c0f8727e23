"""One board in the form that the environments use."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from blokus_fast import _checks
from blokus_fast._core import batch
from blokus_fast.board import Board, position_of
from blokus_fast.variants import as_color

MASKS = ("dense", "packed")
REWARDS = ("win", "score")


class Observation(NamedTuple):
    """One row of a `Batch`'s `planes`, `hands` and `masks`."""

    planes: NDArray[np.bool_]
    hands: NDArray[np.uint8]
    mask: NDArray[Any]


def observe(
    board: Board | Iterable[Board], color: int | str | None = None, *, masks: str = "dense"
) -> Observation:
    """A board as a colour sees it, by default the one to move. No other colour has any action.

    >>> seen = observe(Board("duo"))
    >>> seen.planes.shape, seen.hands.shape, int(seen.mask.sum())
    ((6, 14, 14), (2, 21), 414)

    Several boards of one variant give arrays with a row for each.
    """
    boards = [board] if isinstance(board, Board | str) or not isinstance(board, Iterable) else board
    positions = [position_of(_checks.instance("board", each, Board)) for each in boards]
    viewer = None if color is None else as_color(color)
    arrays = batch.observe(positions, viewer, _checks.choice("masks", masks, MASKS) == "packed")
    return Observation(*(rows[0] if isinstance(board, Board) else rows for rows in arrays))
