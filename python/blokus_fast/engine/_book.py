"""The opening book: the first two pieces of red and green in classic.

These colours get to the centre last, and their search picks worse lines than these. Blue and yellow
choose as well by themselves. docs/strength.md has the measurements.
"""

import functools
import random

from blokus_fast.board import Board
from blokus_fast.move import Move
from blokus_fast.pieces import PIECES
from blokus_fast.variants import VARIANTS, Color

Line = tuple[Move, Move]

COLORS = (Color.RED, Color.GREEN)
# From blue's corner. Their mirror images are worse, because the turn goes clockwise.
_LINES = (
    ("a20,b20,b19,b18,c18", "d17,d16,e16,e15,f15"),
    ("a20,a19,b19,b18,c18", "d17,e17,e16,e15,f15"),
)


def book_move(board: Board, seed: int) -> Move | None:
    """A move drawn from the lines that fit the position, if any does."""
    if board.variant != "classic" or board.turn not in COLORS:
        return None
    placed = _placed(board, board.turn)
    if placed > 1 or any(_placed(board, color) > 2 for color in board.colors):
        return None
    moves = [
        line[placed]
        for line in book_lines()
        if line[placed] in board.legal_moves
        and (not placed or all(board.color_at(cell) == board.turn for cell in line[0].cells))
    ]
    return random.Random(seed ^ board.key()).choice(moves) if moves else None


@functools.cache
def book_lines() -> list[Line]:
    """The lines from every corner."""
    size = VARIANTS["classic"].size
    return [
        (Move(first).rotated(size, turns), Move(second).rotated(size, turns))
        for first, second in _LINES
        for turns in range(4)
    ]


def _placed(board: Board, color: int) -> int:
    return len(PIECES) - len(board.pieces_left(color))
