"""Merges any number of games into one tree of openings."""

from blokus_fast.openings._reading import explore
from blokus_fast.openings._tree import Branch, Fork, OpeningTree

# isort: split
# For our other packages alone.
from blokus_fast.openings._tree import BOOK_ROUNDS as BOOK_ROUNDS

__all__ = ["Branch", "Fork", "OpeningTree", "explore"]
