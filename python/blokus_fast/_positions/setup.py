"""The pieces on a board and its rules, and the one-line text that the core makes of them."""

from collections.abc import Sequence
from typing import NamedTuple

from blokus_fast import _checks, _core
from blokus_fast._safe_text import utf8
from blokus_fast.move import Move, code_of, from_code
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


def is_text(text: str) -> bool:
    """Whether the text is meant as a position text."""
    return _core.is_position(utf8(text))


def write_text(setup: Setup, position: _core.Position) -> str:
    """The one text of a position, whatever the order of its moves."""
    return _core.write_position(position, [(color, code_of(move)) for color, move in setup.pieces])


def read_text(text: str) -> Setup:
    """The setup that a position text describes."""
    read = _core.read_position(utf8(_checks.instance("text", text, str)))
    variant, scoring, start, codes, turn = read
    pieces = [(Color(color), from_code(code)) for color, code in codes]
    return Setup(variant, scoring, start, pieces, Color(turn))
