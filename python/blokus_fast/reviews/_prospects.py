"""The plain facts about a position that reasons are made of."""

import functools
import itertools
from collections.abc import Iterable, Sequence

from blokus_fast import _core
from blokus_fast.board import Board, position_of
from blokus_fast.move import Move
from blokus_fast.pieces import Cell
from blokus_fast.variants import Color

EVER = 99
"""More moves than it takes to get anywhere."""
_OPENING_PIECES = 2


class Facts:
    """One position. A reach lets a piece be used twice, so what lies outside is certainly lost."""

    def __init__(self, board: Board, line: Iterable[Move] = ()) -> None:
        self.board = board.copy()
        for move in line:
            self.board.push(move)
        self._within = functools.cache(position_of(self.board).within)

    def after(self, color: Color, move: Move) -> "Facts":
        """The position after a move of any colour."""
        board = self.board.copy()
        board.push_as(color, move)
        return Facts(board)

    def cells(self, color: Color) -> frozenset[Cell]:
        """The squares that a colour covers."""
        return self._cells(position_of(self.board).cells(color))

    def reach(self, color: Color, moves: int = EVER) -> frozenset[Cell]:
        """The empty squares that it could cover within some moves, if left alone."""
        return self._cells(self._within(color, moves)[0])

    def corners(self, color: Color) -> frozenset[Cell]:
        """Its open corners."""
        return self._cells(position_of(self.board).open_corners(color))

    def dead(self, color: Color) -> set[str]:
        """The pieces in its hand that will never fit."""
        alive = {_core.PIECE_NAMES[piece] for piece in self._within(color, EVER)[1]}
        return set(self.board.pieces_left(color)) - alive

    def places(self, color: Color, piece: str) -> int:
        """How many legal moves one of its pieces has."""
        return len(self.board.moves(color, piece=piece))

    def _cells(self, mask: bytes) -> frozenset[Cell]:
        return frozenset(itertools.compress(_squares(self.board.size), mask))


@functools.cache
def _squares(size: int) -> list[Cell]:
    return [(x, y) for y in range(size) for x in range(size)]


def diagonals(cells: Iterable[Cell]) -> frozenset[Cell]:
    """The squares that touch one of these at a corner."""
    return frozenset((x + dx, y + dy) for x, y in cells for dx in (-1, 1) for dy in (-1, 1))


def centre(board: Board) -> frozenset[Cell]:
    """The middle 6 by 6 squares of the large board, or 4 by 4 of the small one."""
    margin = (board.size + 2) // 3
    span = range(margin, board.size - margin)
    return frozenset((x, y) for x in span for y in span)


def rivals_of(board: Board) -> list[Color]:
    """The colours that score for other sides than the one to move."""
    return [c for c in board.colors if board.info.side_of[c] not in (None, board.side)]


def first_round(board: Board, line: Sequence[Move]) -> Sequence[Move]:
    """A line's first move, and the replies before that colour's next turn would come."""
    after, gone = board.copy(), -1
    for length, move in enumerate(line):
        if (step := (after.turn - board.turn) % len(board.colors)) <= gone:
            return line[:length]
        after.push(move)
        gone = step
    return line


def heads_for_centre(board: Board, move: Move) -> bool:
    """Whether, among the first two of four colours' pieces, no move gets nearer to the centre.

    What such a move is worth shows only rounds later, so no search of ours may call it an error.
    """
    placed = sum(color == board.turn for color, _ in board.setup + board.history)
    if len(board.colors) < len(Color) or board.info.sides == 1 or placed >= _OPENING_PIECES:
        return False
    middle = (board.size - 1) / 2

    def distance(move: Move) -> tuple[float, int]:
        return min((x - middle) ** 2 + (y - middle) ** 2 for x, y in move.cells), -len(move)

    return distance(move) == min(map(distance, board.legal_moves))
