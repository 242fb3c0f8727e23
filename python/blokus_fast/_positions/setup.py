"""The pieces on a board, and how a grid of colours divides into them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from blokus_fast import _core
from blokus_fast.move import Move, square_name
from blokus_fast.pieces import Cell
from blokus_fast.variants import SCORINGS, STARTS, VARIANTS, Color

Squares = dict[Cell, Color]
"""The colour on each occupied square."""


class Setup(NamedTuple):
    """All that `Board.from_pieces` needs."""

    variant: str
    scoring: str
    start: str
    pieces: Sequence[tuple[Color, Move]]
    turn: Color


def empty_position(variant: str, scoring: str, start: str) -> _core.Position:
    """The start of a game with these rules."""
    rules = list(VARIANTS).index(variant), SCORINGS.index(scoring), STARTS.index(start)
    return _core.Position(*rules)


def split_pieces(squares: Squares) -> Iterator[tuple[Color, Move]]:
    """Pieces of one colour never share an edge, so each connected group is one piece."""
    rest = dict(squares)
    for first in sorted(squares, key=lambda cell: cell[::-1]):
        if (color := rest.pop(first, None)) is None:
            continue
        group = [first]
        for x, y in group:
            for other in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
                if rest.get(other) == color:
                    del rest[other]
                    group.append(other)
        if len(group) > 5:
            rule = "a piece has at most 5 and may not share an edge with its own colour"
            where = square_name(first)
            raise ValueError(f"{len(group)} {color} squares are joined at {where}, but {rule}")
        yield color, Move.from_cells(group)


def order_singles(
    pieces: Iterable[tuple[Color, Move]], single_last: Iterable[int]
) -> list[tuple[Color, Move]]:
    """The pieces with each single square first, or last for the colours in `single_last`."""
    last = set(single_last)
    return sorted(pieces, key=lambda p: 0 if len(p[1]) > 1 else 1 if p[0] in last else -1)
