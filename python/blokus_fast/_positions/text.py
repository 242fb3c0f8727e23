"""The one-line position text, which docs/formats.md defines."""

import re
from collections.abc import Iterable

from blokus_fast import _checks, _core
from blokus_fast._positions.setup import (
    Setup,
    Squares,
    empty_position,
    order_singles,
    split_pieces,
)
from blokus_fast._safe_text import quote
from blokus_fast.move import Move, code_of
from blokus_fast.variants import LETTERS, SCORINGS, STARTS, VARIANTS, Color, Variant, find_variant

_VERSION = "bf1"
_MAX_LENGTH = 4000
_RUN = re.compile(r"[0-9]{1,2}|.", re.DOTALL)
_START = re.compile(r"[\s\ufeff]*+bf[0-9]++:", re.IGNORECASE)


def is_text(text: str) -> bool:
    """Whether the text is meant as a position text."""
    return bool(_START.match(text))


def write_text(setup: Setup, position: _core.Position) -> str:
    """The one text of a position, whatever the order of its moves."""
    info = VARIANTS[setup.variant]
    rows = letter_rows(setup.pieces, info.size)
    grid = re.sub(r"\.+", lambda run: str(len(run[0])), "/".join(rows))
    fields = [_VERSION, info.name, grid, "-" if position.over() else LETTERS[setup.turn]]
    fields += [
        rule for rule in (setup.scoring, setup.start) if rule not in (SCORINGS[0], STARTS[0])
    ]
    last = "".join(LETTERS[c] for c in info.colors if not position.hand(c) and _gains(setup, c))
    if last:
        fields.append(f"last={last}")
    owners = {cell: piece for piece in setup.pieces for cell in piece[1].cells}
    touching = {
        one
        for (x, y), piece in owners.items()
        for other in (owners.get((x + 1, y)), owners.get((x, y + 1)))
        if other and other is not piece and other[0] == piece[0]
        for one in (piece, other)
    }
    return ":".join(fields + [f"piece={move}" for _, move in sorted(touching)])


def letter_rows(pieces: Iterable[tuple[Color, Move]], size: int) -> list[str]:
    """The rows of a board, top first, with a colour's letter or a dot for each square."""
    rows = [["."] * size for _ in range(size)]
    for color, move in pieces:
        for x, y in move.cells:
            rows[y][x] = LETTERS[color]
    return ["".join(row) for row in reversed(rows)]


def read_text(text: str) -> Setup:
    """The setup that a position text describes."""
    if len(_checks.instance("text", text, str)) > _MAX_LENGTH or not is_text(text):
        raise ValueError(f"{quote(text)} is not a position text, which starts with {_VERSION}:")
    version, *fields = (field.strip() for field in text.replace("\ufeff", "").lower().split(":"))
    if version != _VERSION:
        raise ValueError("the position text needs a newer version of blokus-fast")
    if len(fields) < 3:
        raise ValueError("the position text is cut short: it needs a variant, rows and a turn")
    info = find_variant(fields[0])
    squares = _read_rows(info, fields[1])
    turn = Color.BLUE if fields[2] == "-" else _read_color(info, fields[2])
    scoring, start = SCORINGS[0], STARTS[0]
    pieces: list[tuple[Color, Move]] = []
    last: list[Color] = []
    for field in fields[3:]:
        key, _, value = field.partition("=")
        if field in SCORINGS:
            scoring = field
        elif field in STARTS:
            start = field
        elif key == "last":
            last += (_read_color(info, letter) for letter in value)
        elif key == "piece":
            pieces.append(_lift(squares, Move(value)))
        else:
            raise ValueError(f"the position text has the unknown field {quote(field)}")
    pieces += split_pieces(squares)
    return Setup(info.name, scoring, start, order_singles(pieces, last), turn)


def _gains(setup: Setup, color: Color) -> bool:
    """Whether ending on the single square has earned a colour anything."""
    own = [piece for piece in setup.pieces if piece[0] == color]
    positions = []
    for pieces in own, order_singles(own, ()):
        position = empty_position(setup.variant, setup.scoring, setup.start)
        for _, move in pieces:
            position = position.placed(color, code_of(move), False)
        positions.append(position)
    return positions[0] != positions[1]


def _read_color(info: Variant, letter: str) -> Color:
    letters = list(LETTERS[: len(info.colors)])
    return Color(letters.index(_checks.choice("colour", letter.upper(), letters)))


def _read_rows(info: Variant, field: str) -> Squares:
    rows = field.split("/")
    if len(rows) != info.size:
        raise ValueError(f"the position text has {len(rows)} rows, but {info.name} has {info.size}")
    squares = {}
    for y, row in enumerate(reversed(rows)):
        x = 0
        for run in _RUN.findall(row):
            if run.isascii() and run.isdigit():
                x += int(run)
            else:
                squares[x, y] = _read_color(info, run)
                x += 1
        if x != info.size:
            raise ValueError(f"row {y + 1} of the position text has {x} squares, not {info.size}")
    return squares


def _lift(squares: Squares, move: Move) -> tuple[Color, Move]:
    """Take one piece out of the squares."""
    color, *others = {squares.pop(cell, None) for cell in move.cells}
    if color is None or others:
        raise ValueError(f"the piece on {move} does not match the rows of the position text")
    return color, move
