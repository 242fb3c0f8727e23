"""The plain facts about a colour that reasons are made of."""

import functools
from collections.abc import Iterable

from blokus_fast import _core
from blokus_fast.board import Board, position_of
from blokus_fast.move import Move
from blokus_fast.pieces import Cell
from blokus_fast.variants import Color

EVER = 99
"""More moves than it takes to get anywhere."""


class Facts:
    """One position. A reach lets a piece be used twice, so what lies outside is certainly lost."""

    def __init__(self, board: Board, line: Iterable[Move] = ()) -> None:
        self.board = board.copy()
        for move in line:
            self.board.push(move)
        self._within = functools.cache(position_of(self.board).within)

    def reach(self, color: Color, moves: int = EVER) -> frozenset[Cell]:
        """The empty squares that a colour could cover within some moves, if left alone."""
        return self._cells(self._within(color, moves)[0])

    def land(self, color: Color, moves: int = EVER) -> frozenset[Cell]:
        """Those squares, and the ones that it covers."""
        return self.reach(color, moves) | self._cells(position_of(self.board).cells(color))

    def corners(self, color: Color) -> frozenset[Cell]:
        """Its open corners."""
        return self._cells(position_of(self.board).open_corners(color))

    def dead(self, color: Color) -> set[str]:
        """The pieces in its hand that will never fit."""
        alive = {_core.PIECE_NAMES[piece] for piece in self._within(color, EVER)[1]}
        return set(self.board.pieces_left(color)) - alive

    def _cells(self, mask: bytes) -> frozenset[Cell]:
        size = self.board.size
        return frozenset((i % size, i // size) for i, bit in enumerate(mask) if bit)


def centre(board: Board) -> frozenset[Cell]:
    """The middle 6 by 6 squares of the large board, or 4 by 4 of the small one."""
    margin = (board.size + 2) // 3
    span = range(margin, board.size - margin)
    return frozenset((x, y) for x in span for y in span)


def rivals_of(board: Board) -> list[Color]:
    """The colours that score for other sides than the one to move."""
    return [c for c in board.colors if board.info.side_of[c] not in (None, board.side)]
