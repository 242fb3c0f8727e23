"""What one colour could still cover if no other moved again."""

import functools
from typing import NamedTuple

from blokus_fast import _core
from blokus_fast.board import Board
from blokus_fast.move import from_code

# Work is counted in moves listed. This much takes about ten milliseconds, and settles endgames.
_BUDGET = 60_000
_POSITION_COST = 30
# With more legal moves than this the budget all but always runs out.
_MOST_MOVES = 120


class Reach(NamedTuple):
    """Squares as one byte each in the order a1, b1, ..., a2, and the names of pieces that fit."""

    squares: bytes
    pieces: frozenset[str]
    exact: bool
    """If not, both are upper bounds."""


def reach(board: Board, color: int) -> Reach:
    """The exact answer where a short search finds it, and otherwise the core's bound."""
    if board.count_moves(color) <= _MOST_MOVES and (found := _search(board, color)):
        return found
    squares, pieces = board._position.reach(color, len(board.pieces_left(color)))
    return Reach(squares, frozenset(_core.PIECE_NAMES[piece] for piece in pieces), exact=False)


def _search(board: Board, color: int) -> Reach | None:
    """Try every chain of pieces in which each hangs on a corner that the one before it made.

    Nothing else is needed: a piece that is no link on the way to a placement can only block it.
    """
    size, budget = board.size, _BUDGET
    placements: set[int] = set()
    # Each position with the anchors of those before it in its chain.
    stack = [(board._position, 0)]
    while stack:
        position, old_anchors = stack.pop()
        moves = position.moves(color)
        links = [code for code in moves if not _mask(code, size) & old_anchors]
        budget -= len(moves) + _POSITION_COST * len(links)
        if budget < 0:
            return None
        if links:
            placements.update(links)
            old_anchors |= int.from_bytes(position.anchors(color), "little")
            stack += [(position.placed(color, code, True), old_anchors) for code in links]
    covered = functools.reduce(int.__or__, (_mask(code, size) for code in placements), 0)
    pieces = frozenset(from_code(code).piece for code in placements)
    return Reach(covered.to_bytes(size**2, "little"), pieces, exact=True)


@functools.lru_cache(maxsize=8192)
def _mask(code: int, size: int) -> int:
    """A move's squares, laid out like the core's masks read as one little-endian number."""
    return sum(1 << 8 * (y * size + x) for x, y in from_code(code).cells)
