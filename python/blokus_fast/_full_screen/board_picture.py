"""How the board looks on the full screen."""

import itertools
from typing import NamedTuple

from rich.segment import Segment

from blokus_fast._drawing import Grid, Look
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

# Each mark as it is drawn in a square of even width and of odd width.
ANCHOR = ("<>", "+")
LAST = ("╺╸", "•")
FITS = ("[]", "[ ]")
HOVER = ("::", ":::")
CLASH = ("><", "X")
SUGGESTED = ("()", "( )")
MARKED = ("░░", "░░░")
PHANTOM = ("!!", "!")
_REACHABLE = ("· ", "·")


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
    phantoms: tuple[Placement, ...] = ()
    """Replies and threats."""


def draw_board(scene: Scene, palette: Palette, scale: int) -> list[Row]:
    """The picture, from the top."""
    label, lit = Look("", MUTED, BACKGROUND), Look("", WHITE, BACKGROUND, bold=True)
    held = scene.ghost.cells if scene.ghost else ()
    return [
        [Segment(s.text, style(s.ink, s.fill, bold=s.bold, reverse=s.reverse)) for s in row]
        for row in _grid(scene, palette, scale % 2).rows(scale, label, lit, held)
    ]


def _square(fill: str, text: str = "", ink: str = BLACK, reverse: bool = False) -> Look:
    return Look(text, ink, fill, True, reverse)


def _grid(scene: Scene, palette: Palette, odd: int) -> Grid:
    board = scene.board
    empty = [_square(fill) for fill in palette.empty]
    if palette.plain and not scene.territory:
        empty = [_square(BLACK, _REACHABLE[odd], MUTED)] * 2
    grid = Grid(board.size, *empty)

    if scene.territory:
        grid.put(scene.territory.unreachable, _square(BACKGROUND))
        reachable = scene.territory.colors[scene.color].reachable
        grid.mark(reachable, _REACHABLE[odd], palette.ghosts[scene.color])
        for prospects in scene.territory.colors:
            color, letter = prospects.color, LETTERS[prospects.color].lower()
            look = _square(palette.tints[color], letter, palette.ghosts[color])
            grid.put(prospects.reserved, look)

    placements = [*board.setup, *board.history]
    started = {color for color, _ in placements}
    for color in [*(c for c in reversed(board.colors) if c not in started), scene.color]:
        corners = itertools.compress(itertools.count(), position_of(board).open_corners(color))
        cells = ((index % board.size, index // board.size) for index in corners)
        grid.mark(cells, ANCHOR[odd], palette.pieces[color])

    last_moves = dict(board.history)
    for color, move in placements:
        last = last_moves.get(color) == move
        face = LETTERS[color] + "*" * last if scene.letters or palette.mono else LAST[odd] * last
        ink = WHITE if move == board.last_move and not scene.letters else BLACK
        for x, y in move.cells:
            fill = (palette.alternates if (x + y) % 2 else palette.pieces)[color]
            grid.put([(x, y)], _square(fill, face, ink, palette.mono and color == scene.color))

    for number, (_, move) in enumerate(board.history if scene.numbers else (), 1):
        grid.mark([move.cells[len(move) // 2]], str(number % 100), BLACK)

    taken = {cell for _, move in placements for cell in move.cells}
    grid.mark(scene.marked - taken, MARKED[odd], TEXT)
    if scene.suggestion:
        color, move = scene.suggestion
        look = _square(palette.tints[color], SUGGESTED[odd], palette.ghosts[color])
        grid.put(set(move.cells) - taken, look)
        grid.mark(set(move.cells) & taken, SUGGESTED[odd], BLACK)
    for color, move in scene.phantoms:
        face = f"{LETTERS[color].lower()}!" if palette.plain else PHANTOM[odd]
        grid.put(
            set(move.cells) - taken, _square(palette.tints[color], face, palette.ghosts[color])
        )
    if scene.ghost:
        color, held = scene.color, scene.ghost.cells
        if board.why_illegal(scene.ghost, color) is None:
            grid.put(held, _square(palette.ghosts[color], FITS[odd], BLACK, palette.mono))
        else:
            free = position_of(board).free(color)
            hover, clash = _square(palette.tints[color], HOVER[odd], TEXT), _square(BAD, CLASH[odd])
            for x, y in held:
                grid.put([(x, y)], hover if free[y * board.size + x] else clash)
    return grid
