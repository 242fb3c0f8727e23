"""Draws positions and pieces as text, SVG or PNG."""

from blokus_fast.pictures._boards import png, svg, text
from blokus_fast.pictures._pieces import piece_text

# isort: split
# For our other packages alone.
from blokus_fast.pictures._boards import (
    MAX_CANDIDATES as MAX_CANDIDATES,
    text_with_corners as text_with_corners,
)

__all__ = ["piece_text", "png", "svg", "text"]
