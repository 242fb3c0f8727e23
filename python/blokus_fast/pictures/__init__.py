"""Draws positions and pieces as text or SVG."""

from blokus_fast.pictures._boards import svg, text
from blokus_fast.pictures._pieces import piece_text

# isort: split
# For our other packages alone.
from blokus_fast.pictures._boards import (
    MAX_CANDIDATES as MAX_CANDIDATES,
    text_with_corners as text_with_corners,
)

__all__ = ["piece_text", "svg", "text"]
