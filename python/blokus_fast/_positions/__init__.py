"""Positions and moves as people write them down."""

from blokus_fast._positions.captions import Captions, Colors
from blokus_fast._positions.diagrams import PENTOBI_SYMBOLS, is_diagram, read_diagram
from blokus_fast._positions.inference import infer, read_array, with_turn
from blokus_fast._positions.plays import Play, Sheet, split_plays
from blokus_fast._positions.setup import Setup, empty_position, is_text, read_text, write_text
from blokus_fast._positions.tokens import Lines, has_move, split_lines, tokenize

__all__ = [
    "PENTOBI_SYMBOLS", "Captions", "Colors", "Lines", "Play", "Setup", "Sheet", "empty_position",
    "has_move", "infer", "is_diagram", "is_text", "read_array", "read_diagram", "read_text",
    "split_lines", "split_plays", "tokenize", "with_turn", "write_text",
]  # fmt: skip
