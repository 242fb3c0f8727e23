"""The pieces and their orientations."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from blokus_fast import _core
from blokus_fast._basics import checks

Cell = tuple[int, int]
"""A square as (x, y): a1 is (0, 0) and b1 is (1, 0)."""


class Piece(NamedTuple):
    """A polyomino.

    >>> PIECES["V3"].size, len(PIECES["V3"].orientations)
    (3, 4)
    """

    name: str
    size: int
    orientations: tuple[tuple[Cell, ...], ...]
    """The squares of each orientation, relative to the leftmost square of its lowest row."""


def _piece(index: int, name: str) -> Piece:
    shapes = tuple(tuple(cells) for piece, cells in _core.SHAPES if piece == index)
    return Piece(name, len(shapes[0]), shapes)


PIECES: Mapping[str, Piece] = MappingProxyType(
    {name: _piece(index, name) for index, name in enumerate(_core.PIECE_NAMES)}
)


def find_piece(name: str) -> Piece:
    """The piece with this name, in either case."""
    return PIECES[checks.choice("piece", checks.instance("piece", name, str).upper(), PIECES)]
