"""Moves and their notation."""

from __future__ import annotations

import functools
from collections.abc import Collection, Iterable
from typing import Any, final

from blokus_fast import _checks, _core
from blokus_fast._safe_text import utf8
from blokus_fast.errors import illegal
from blokus_fast.pieces import MIRROR, PIECES, Cell, find_piece, images, rotation

_COLLECTIONS = (tuple, list, set, frozenset)


def square_name(cell: Cell) -> str:
    """The name of the square at (x, y).

    >>> square_name((4, 9))
    'e10'
    """
    x, y = cell
    return _core.square_name(_checks.integer("x", x, 0, 25), _checks.integer("y", y, -1, 998))


def square_names(cells: Iterable[Cell]) -> list[str]:
    """In the order a1, b1, ..., a2. For use inside the package."""
    return [square_name((x, y)) for y, x in sorted((y, x) for x, y in cells)]


def parse_square(name: str | Cell) -> Cell:
    """The (x, y) of a square, which may be given in that form already.

    >>> parse_square("E10")
    (4, 9)
    """
    if isinstance(name, tuple | list) and len(name) == 2:
        return _checks.integer("x", name[0], -999, 999), _checks.integer("y", name[1], -999, 999)
    return _core.read_square(utf8(_checks.instance("square", name, str)))


@final
class Move:
    """A piece on particular squares. Moves are immutable and belong to no colour or board.

    Give the squares in any order, or a piece, an orientation and the first square:

    >>> Move("E10, f10 f9")
    Move('f9,e10,f10')
    >>> move = Move("I3 1 e10")
    >>> move.piece, move.orientation, move.squares
    ('I3', 1, ('e10', 'e11', 'e12'))
    """

    __slots__ = ("_cells", "_code", "_orientation", "_piece", "_text")
    _cells: tuple[Cell, ...]
    _code: int
    _orientation: int
    _piece: str
    _text: str

    def __new__(cls, text: MoveLike) -> Move:
        if isinstance(text, _COLLECTIONS):
            return Move.from_cells(text)
        if isinstance(text, Move):
            return text
        return from_code(_core.read_move(utf8(_checks.instance("move", text, str))))

    @staticmethod
    def from_cells(cells: Iterable[Cell | str]) -> Move:
        """The move that covers these squares."""
        squares = (cell if isinstance(cell, str) else tuple(cell) for cell in cells)
        return from_code(_core.move_covering(list(map(parse_square, squares))))  # type: ignore[arg-type]

    @staticmethod
    def place(piece: str, orientation: int, square: str | Cell) -> Move:
        """The move that puts the leftmost square of an orientation's lowest row on `square`."""
        shapes = find_piece(piece).orientations
        shape = shapes[_checks.integer("orientation", orientation, 0, len(shapes) - 1)]
        x, y = parse_square(square)
        return Move.from_cells((x + dx, y + dy) for dx, dy in shape)

    @property
    def piece(self) -> str:
        """The name of the piece, a key of `PIECES`."""
        return self._piece

    @property
    def orientation(self) -> int:
        """An index into the piece's `orientations`."""
        return self._orientation

    @property
    def cells(self) -> tuple[Cell, ...]:
        """The squares as (x, y), in the order a1, b1, ..., a2."""
        return self._cells

    @property
    def squares(self) -> tuple[str, ...]:
        """The names of the squares, in the same order."""
        return tuple(self._text.split(","))

    def transformed(self, symmetry: int, size: int) -> Move:
        """The move's image on a board of this size; see `Board.transformed`."""
        size = _checks.integer("size", size, 1, _core.MAX_SIZE)
        if max(map(max, self._cells)) >= size:
            raise illegal(f"{self} is off a board of size {size}", "off-board")
        return Move.from_cells(images(self._cells, symmetry, size))

    def rotated(self, size: int, turns: int = 1) -> Move:
        """The move after quarter turns clockwise of a board of this size.

        >>> Move("a1,b1").rotated(14), Move("a1,b1").mirrored(14)
        (Move('a13,a14'), Move('m1,n1'))
        """
        return self.transformed(rotation(turns), size)

    def mirrored(self, size: int) -> Move:
        """The move when left and right of a board of this size change places."""
        return self.transformed(MIRROR, size)

    def __len__(self) -> int:
        return len(self._cells)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Move({self._text!r})"

    def __eq__(self, other: object) -> bool:
        return self._code == other._code if isinstance(other, Move) else NotImplemented

    def __lt__(self, other: Move) -> bool:
        return self._code < other._code if isinstance(other, Move) else NotImplemented

    def __hash__(self) -> int:
        return self._code

    def __reduce__(self) -> tuple[Any, ...]:
        return Move, (self._text,)


MoveLike = Move | str | Collection[Cell | str]
"""A move, its text, or its squares."""


@functools.cache
def from_code(code: int) -> Move:
    """The move that the core calls `code`. For use inside the package."""
    orientation, x, y = _core.move_parts(code)
    piece, shape = _core.SHAPES[orientation]
    move = object.__new__(Move)
    move._code = code
    move._piece = _core.PIECE_NAMES[piece]
    move._orientation = PIECES[move._piece].orientations.index(tuple(shape))
    move._cells = tuple((x + dx, y + dy) for dx, dy in shape)
    move._text = _core.write_move(code)
    return move


def code_of(move: Move) -> int:
    """What the core calls a move. For use inside the package."""
    return move._code


def as_move(move: MoveLike) -> Move:
    """A move from any form. For use inside the package."""
    if isinstance(move, Move):
        return move
    if not isinstance(move, (str, *_COLLECTIONS)):
        raise TypeError(f"move must be a Move, its text or its squares, not {type(move).__name__}")
    return Move(move)
