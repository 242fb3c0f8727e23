"""The one-line position text, which the core reads and writes. docs/formats.md defines it."""

from collections.abc import Iterable

from blokus_fast import _checks, _core
from blokus_fast._positions.setup import Setup
from blokus_fast._safe_text import utf8
from blokus_fast.move import Move, code_of, from_code
from blokus_fast.variants import LETTERS, Color


def is_text(text: str) -> bool:
    """Whether the text is meant as a position text."""
    return _core.is_position(utf8(text))


def write_text(setup: Setup, position: _core.Position) -> str:
    """The one text of a position, whatever the order of its moves."""
    return _core.write_position(position, [(color, code_of(move)) for color, move in setup.pieces])


def letter_rows(pieces: Iterable[tuple[Color, Move]], size: int) -> list[str]:
    """The rows of a board, top first, with a colour's letter or a dot for each square."""
    rows = [["."] * size for _ in range(size)]
    for color, move in pieces:
        for x, y in move.cells:
            rows[y][x] = LETTERS[color]
    return ["".join(row) for row in reversed(rows)]


def read_text(text: str) -> Setup:
    """The setup that a position text describes."""
    read = _core.read_position(utf8(_checks.instance("text", text, str)))
    variant, scoring, start, codes, turn = read
    pieces = [(Color(color), from_code(code)) for color, code in codes]
    return Setup(variant, scoring, start, pieces, Color(turn))
