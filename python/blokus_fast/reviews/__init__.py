"""Judges every move of a game."""

from blokus_fast.reviews._review import Review
from blokus_fast.reviews._search import review
from blokus_fast.reviews._verdict import ReviewedMove

__all__ = ["Review", "ReviewedMove", "review"]
