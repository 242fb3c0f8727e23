"""The pieces and their orientations."""

import functools
import itertools
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import NamedTuple

from blokus_fast import _checks, _core

Cell = tuple[int, int]
"""A square as (x, y): a1 is (0, 0) and b1 is (1, 0)."""


SYMMETRY_COUNT = 8
MIRROR = 1


def rotation(turns: int) -> int:
    """The symmetry that makes quarter turns clockwise. For use inside the package."""
    return (0, 5, 3, 6)[_checks.integer("turns", turns, -(2**31), 2**31) % 4]


def images(cells: Iterable[Cell], symmetry: int, size: int) -> list[Cell]:
    """Where a symmetry takes the cells of a board. For use inside the package."""
    bits, last = _checks.integer("symmetry", symmetry, 0, SYMMETRY_COUNT - 1), size - 1
    mirrored = [(last - x if bits & 1 else x, last - y if bits & 2 else y) for x, y in cells]
    return [(y, x) for x, y in mirrored] if bits & 4 else mirrored


class Piece(NamedTuple):
    """A polyomino.

    >>> PIECES["V3"].size, len(PIECES["V3"].orientations)
    (3, 4)
    """

    name: str
    size: int
    orientations: tuple[tuple[Cell, ...], ...]
    """The squares of each orientation, relative to the leftmost square of its lowest row."""

    def rotate(self, orientation: int, turns: int = 1) -> int:
        """The orientation that another becomes after quarter turns clockwise.

        >>> PIECES["I3"].rotate(0), PIECES["I3"].rotate(0, 2)
        (1, 0)
        """
        return self._image(orientation, rotation(turns))

    def flip(self, orientation: int) -> int:
        """The orientation that another becomes when left and right change places."""
        return self._image(orientation, MIRROR)

    def _image(self, orientation: int, symmetry: int) -> int:
        shape = self.orientations[
            _checks.integer("orientation", orientation, 0, len(self.orientations) - 1)
        ]
        rows = sorted((y, x) for x, y in images(shape, symmetry, 1))
        return self.orientations.index(tuple((x - rows[0][1], y - rows[0][0]) for y, x in rows))


def _piece(index: int, name: str) -> Piece:
    shapes = tuple(tuple(cells) for piece, cells in _core.SHAPES if piece == index)
    return Piece(name, len(shapes[0]), shapes)


PIECES: Mapping[str, Piece] = MappingProxyType(
    {name: _piece(index, name) for index, name in enumerate(_core.PIECE_NAMES)}
)


def find_piece(name: str) -> Piece:
    """The piece with this name, in either case."""
    return PIECES[_checks.choice("piece", _checks.instance("piece", name, str).upper(), PIECES)]


@functools.cache
def pose_of(name: str, orientation: int) -> tuple[int, bool]:
    """The fewest quarter turns that give an orientation, and whether a flip must come first.

    For use inside the package.
    """
    piece = PIECES[name]
    return next(
        (turns, flipped)
        for flipped, turns in itertools.product((False, True), range(4))
        if piece.rotate(piece.flip(0) if flipped else 0, turns) == orientation
    )


_OTHER_LETTERS = {"1": "IO", "2": "ID", "V3": "LC", "L4": "J", "Z4": "SN", "O": "Q", "F": "R"}
_OTHER_LETTERS |= {"L5": "JQ", "Z5": "S"}
_SIZE_WORDS = ("MONOMINO MONO SINGLE DOT", "DOMINO", "TROMINO TRIOMINO", "TETROMINO", "PENTOMINO")
_SHAPE_WORDS = {"V3": "CORNER", "Z4": "SKEW", "O": "SQUARE 2X2", "X": "CROSS PLUS"}


def _names(piece: Piece) -> set[str]:
    letters = piece.name.strip("12345") + _OTHER_LETTERS.get(piece.name, "")
    forms = (name for c in letters for name in (f"{c}{piece.size}", f"{piece.size}{c}"))
    words = f"{_SIZE_WORDS[piece.size - 1]} {_SHAPE_WORDS.get(piece.name, '')}"
    return {piece.name, *letters * (piece.size > 2), *forms, *words.split()}


_NAMED: dict[str, list[str]] = {}
for _named in PIECES.values():
    for _name in _names(_named):
        _NAMED.setdefault(_name, []).append(_named.name)


def pieces_named(name: str) -> list[str]:
    """The pieces that people may mean by a name. For use inside the package.

    >>> pieces_named("S4"), pieces_named("T")
    (['Z4'], ['T4', 'T5'])
    """
    return _NAMED.get(name.upper(), [])
