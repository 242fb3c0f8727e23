"""Draws positions and pieces as text or SVG."""

from blokus_fast.pictures._svg import svg
from blokus_fast.pictures._terminal import piece_text, text

__all__ = ["piece_text", "svg", "text"]
