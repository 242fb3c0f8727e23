"""Scenes drawn as characters or as SVG. It needs no board, so a board can draw itself."""

from blokus_fast._drawing.characters import MARK_STYLES, draw_text, paint, sparkline
from blokus_fast._drawing.grid import Grid, Look, board_size, cell_at
from blokus_fast._drawing.scene import Scene, Territory
from blokus_fast._drawing.svg import draw_svg

__all__ = [
    "MARK_STYLES",
    "Grid",
    "Look",
    "Scene",
    "Territory",
    "board_size",
    "cell_at",
    "draw_svg",
    "draw_text",
    "paint",
    "sparkline",
]
