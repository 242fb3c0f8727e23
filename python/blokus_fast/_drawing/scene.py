"""What a picture shows, whichever way it is drawn."""

from typing import NamedTuple

from blokus_fast.move import Move
from blokus_fast.pieces import Cell
from blokus_fast.variants import Color, Variant


class Territory(NamedTuple):
    """The squares that nobody can reach, and each colour's reserved squares and open corners."""

    unreachable: frozenset[Cell]
    reserved: list[frozenset[Cell]]
    corners: list[frozenset[Cell]]


class Scene(NamedTuple):
    """The pieces, and the marks on top of them."""

    variant: Variant
    start: str
    pieces: tuple[tuple[Color, Move], ...]
    turn: Color
    last_move: Move | None
    candidates: tuple[Move, ...] = ()
    territory: Territory | None = None
    area: frozenset[Cell] = frozenset()
    """Empty squares that the text beside the picture speaks of."""
    hands: tuple[tuple[int, list[str]], ...] = ()
    """Each colour's score and the names of its pieces, to go below the board."""
