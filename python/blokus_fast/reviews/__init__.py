"""Judges every move of a game, says why, and sets positions to practise on."""

from blokus_fast.reviews._habits import habits
from blokus_fast.reviews._players import PlayerSummary
from blokus_fast.reviews._practice import Attempt, Puzzle, mistakes, puzzles
from blokus_fast.reviews._reasons import Reason
from blokus_fast.reviews._review import Review
from blokus_fast.reviews._search import review
from blokus_fast.reviews._verdict import ReviewedMove

__all__ = [
    "Attempt",
    "PlayerSummary",
    "Puzzle",
    "Reason",
    "Review",
    "ReviewedMove",
    "habits",
    "mistakes",
    "puzzles",
    "review",
]
