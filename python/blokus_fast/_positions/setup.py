"""The pieces on a board, and its rules."""

from collections.abc import Sequence
from typing import NamedTuple

from blokus_fast import _core
from blokus_fast.move import Move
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
