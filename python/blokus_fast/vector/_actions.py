"""The numbering of moves."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from blokus_fast import _checks, _core
from blokus_fast._core import batch
from blokus_fast.board import Board, position_of
from blokus_fast.errors import IllegalMoveError
from blokus_fast.move import Move, as_move, code_of, from_code
from blokus_fast.vector import _arrays


class Actions:
    """The fixed numbering of a variant's moves: `(orientation * size + y) * size + x`.

    `orientation` counts the 91 orientations of `PIECES` in order, and (x, y) is the move's first
    square. Numbers that would put a piece over an edge are never legal.

    >>> actions = Actions("duo")
    >>> actions.count, actions.shape
    (17836, (91, 14, 14))
    >>> actions.from_move("e10"), actions.to_move(130)
    (130, Move('e10'))
    """

    __slots__ = ("_board",)

    def __init__(self, variant: str = "classic") -> None:
        self._board = Board(variant)

    @property
    def shape(self) -> tuple[int, int, int]:
        """Reshaping a dense mask to this indexes it [orientation, y, x]."""
        return len(_core.SHAPES), self._board.size, self._board.size

    @property
    def count(self) -> int:
        """Actions run from 0 to one less than this."""
        return math.prod(self.shape)

    def from_move(self, move: Move | str) -> int:
        """The number of a move."""
        action = batch.action_of(position_of(self._board), code_of(as_move(move)))
        if action is None:
            raise IllegalMoveError(f"{as_move(move)} is off the board")
        return action

    def to_move(self, action: int) -> Move:
        """The move with this number."""
        number = _checks.integer("action", action, 0, self.count - 1)
        code = batch.move_of(position_of(self._board), number)
        if code is None:
            raise IllegalMoveError(f"action {number} puts its piece over the edge of the board")
        return from_code(code)

    def pack(self, masks: ArrayLike) -> NDArray[np.uint8]:
        """Dense masks as packed ones: action `a` is bit `a % 8` of byte `a // 8`."""
        dense = _arrays.ending_in("masks", masks, (self.count,))
        return np.packbits(dense, axis=-1, bitorder="little")

    def unpack(self, masks: ArrayLike) -> NDArray[np.bool_]:
        """Packed masks as dense ones."""
        packed = _arrays.ending_in("packed masks", masks, (packed_length(self),))
        return np.unpackbits(packed, axis=-1, count=self.count, bitorder="little").view(np.bool_)

    def __repr__(self) -> str:
        return f"Actions({self._board.variant!r})"


def packed_length(actions: Actions) -> int:
    """The bytes in a packed mask."""
    return (actions.count + 7) // 8
