"""Draws the board at any scale.

A terminal character is about twice as tall as it is wide, so a square of scale `s` takes `s`
columns and `s` half rows.
"""

import itertools
from typing import NamedTuple

from rich.segment import Segment

from blokus_fast._full_screen.canvas import Row
from blokus_fast._full_screen.palette import (
    BACKGROUND,
    BAD,
    BLACK,
    MUTED,
    TEXT,
    WHITE,
    Palette,
    style,
)
from blokus_fast.board import Board, Placement, position_of
from blokus_fast.explanation import Explanation
from blokus_fast.move import Move
from blokus_fast.pieces import Cell
from blokus_fast.variants import LETTERS, Color

MARGIN = 3
"""Columns for the row numbers."""

# Each mark as it is drawn in a square of even width and of odd width.
ANCHOR = ("<>", "+")
LAST = ("╺╸", "•")
FITS = ("[]", "[ ]")
HOVER = ("::", ":::")
CLASH = ("><", "X")
SUGGESTED = ("()", "( )")
MARKED = ("░░", "░░░")
_REACHABLE = ("· ", "·")
_BLANK = ("", "")


class Square(NamedTuple):
    """How one square looks."""

    fill: str
    mark: tuple[str, str] = _BLANK
    ink: str = BLACK
    reverse: bool = False


class Scene(NamedTuple):
    """A board and what is drawn over it."""

    board: Board
    color: Color
    """The colour whose anchors and ghost are shown."""
    ghost: Move | None = None
    suggestion: Placement | None = None
    territory: Explanation | None = None
    letters: bool = False
    numbers: bool = False
    marked: frozenset[Cell] = frozenset()
    """The squares that a reason is about."""


def board_size(size: int, scale: int) -> tuple[int, int]:
    """The columns and rows that a board takes, with its coordinates."""
    return MARGIN + size * scale, 1 + size * scale // 2


def cell_at(x: int, y: int, size: int, scale: int) -> Cell | None:
    """The square under a character of the picture."""
    column, row = (x - MARGIN) // scale, (y - 1) * 2 // scale
    return (column, size - 1 - row) if 0 <= column < size and 0 <= row < size else None


def draw_board(scene: Scene, palette: Palette, scale: int) -> list[Row]:
    """The picture, from the top."""
    size = scene.board.size
    squares = _squares(scene, palette)
    held = scene.ghost.cells if scene.ghost else ()

    def label(text: str, lit: bool) -> Segment:
        return Segment(text, style(WHITE, bold=True) if lit else style(MUTED))

    columns = [f"{chr(ord('a') + x):^{scale}}" for x in range(size)]
    rows = [
        [label(" " * MARGIN, False)]
        + [label(text, any(x == cx for cx, _ in held)) for x, text in enumerate(columns)]
    ]
    for line in range(size * scale // 2):
        upper, lower = 2 * line // scale, (2 * line + 1) // scale
        y = size - 1 - upper
        # The first whole line at or past a square's middle carries its mark.
        marked = upper == lower and line == (upper * scale + (scale - 1) // 2) // 2
        number = f"{y + 1:>2} " if marked else " " * MARGIN
        row = [label(number, any(y == cy for _, cy in held))]
        for x in range(size):
            square = squares[x, y]
            if upper != lower:
                row.append(Segment("▀" * scale, style(square.fill, squares[x, y - 1].fill)))
            else:
                mark = square.mark[scale % 2] if marked else ""
                look = style(square.ink, square.fill, bold=True, reverse=square.reverse)
                row.append(Segment(f"{mark:^{scale}}", look))
        rows.append(row)
    return rows


def _squares(scene: Scene, palette: Palette) -> dict[Cell, Square]:
    board = scene.board
    bare = Square(BLACK, _REACHABLE, MUTED) if palette.plain and not scene.territory else None
    squares = {
        (x, y): bare or Square(palette.empty[(x + y) % 2])
        for x in range(board.size)
        for y in range(board.size)
    }

    def mark(cell: Cell, mark: tuple[str, str], ink: str) -> None:
        squares[cell] = squares[cell]._replace(mark=mark, ink=ink)

    if scene.territory:
        for cell in scene.territory.unreachable:
            squares[cell] = Square(BACKGROUND)
        for cell in scene.territory.colors[scene.color].reachable:
            mark(cell, _REACHABLE, palette.ghosts[scene.color])
        for prospects in scene.territory.colors:
            color, letter = prospects.color, LETTERS[prospects.color].lower()
            for cell in prospects.reserved:
                squares[cell] = Square(
                    palette.tints[color], (letter, letter), palette.ghosts[color]
                )

    placements = [*board.setup, *board.history]
    started = {color for color, _ in placements}
    for color in [*(c for c in reversed(board.colors) if c not in started), scene.color]:
        for index in itertools.compress(itertools.count(), position_of(board).open_corners(color)):
            mark((index % board.size, index // board.size), ANCHOR, palette.pieces[color])

    last_moves = dict(board.history)
    for color, move in placements:
        last = last_moves.get(color) == move
        face = LAST if last else _BLANK
        if scene.letters or palette.mono:
            face = (LETTERS[color] + "*" * last,) * 2
        ink = WHITE if move == board.last_move and not scene.letters else BLACK
        for x, y in move.cells:
            fill = (palette.alternates if (x + y) % 2 else palette.pieces)[color]
            squares[x, y] = Square(fill, face, ink, palette.mono and color == scene.color)

    for number, (_, move) in enumerate(board.history if scene.numbers else (), 1):
        mark(move.cells[len(move) // 2], (str(number % 100),) * 2, BLACK)

    taken = {cell for _, move in placements for cell in move.cells}
    for cell in scene.marked - taken:
        mark(cell, MARKED, TEXT)
    if scene.suggestion:
        color, move = scene.suggestion
        for cell in move.cells:
            if cell in taken:
                mark(cell, SUGGESTED, BLACK)
            else:
                squares[cell] = Square(palette.tints[color], SUGGESTED, palette.ghosts[color])
    if scene.ghost:
        fits = board.why_illegal(scene.ghost, scene.color) is None
        free = position_of(board).free(scene.color)
        for x, y in scene.ghost.cells:
            if fits:
                square = Square(palette.ghosts[scene.color], FITS, BLACK, palette.mono)
            elif free[y * board.size + x]:
                square = Square(palette.tints[scene.color], HOVER, TEXT)
            else:
                square = Square(BAD, CLASH, BLACK)
            squares[x, y] = square
    return squares
