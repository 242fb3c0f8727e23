"""Positions given by what is on the board, not by the moves that led there."""

from blokus_fast._positions.captions import PENTOBI_SYMBOLS
from blokus_fast._positions.codes import CODE, read_code
from blokus_fast._positions.color_words import ANY_COLOR, COLOR_WORDS
from blokus_fast._positions.diagrams import captions_of, is_diagram, read_diagram
from blokus_fast._positions.inference import infer, read_array
from blokus_fast._positions.setup import Setup, empty_position
from blokus_fast._positions.text import is_text, letter_rows, read_text, write_text

__all__ = [
    "ANY_COLOR",
    "CODE",
    "COLOR_WORDS",
    "PENTOBI_SYMBOLS",
    "Setup",
    "captions_of",
    "empty_position",
    "infer",
    "is_diagram",
    "is_text",
    "letter_rows",
    "read_array",
    "read_code",
    "read_diagram",
    "read_text",
    "write_text",
]
