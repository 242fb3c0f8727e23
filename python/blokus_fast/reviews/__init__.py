"""Judges every move of a game, says why, and sets positions to practise on."""

from blokus_fast.reviews._habits import habits
from blokus_fast.reviews._players import PlayerSummary
from blokus_fast.reviews._practice import THEMES, Attempt, Puzzle, mistakes
from blokus_fast.reviews._puzzles import puzzles
from blokus_fast.reviews._reasons import Reason
from blokus_fast.reviews._review import Review
from blokus_fast.reviews._search import review
from blokus_fast.reviews._threats import Threat, threats
from blokus_fast.reviews._verdict import ReviewedMove

# isort: split
# For our other packages alone.
from blokus_fast.reviews._annotations import without_review as without_review
from blokus_fast.reviews._page import coaching as coaching
from blokus_fast.reviews._patterns import merit as merit
from blokus_fast.reviews._players import choose_players as choose_players
from blokus_fast.reviews._practice import (
    judge_answer as judge_answer,
    pack as pack,
    unpack as unpack,
)
from blokus_fast.reviews._search import usual_effort as usual_effort
from blokus_fast.reviews._table import habit_text as habit_text, overview as overview
from blokus_fast.reviews._weighing import rank as rank, scaled as scaled
from blokus_fast.reviews._wording import FAULTS as FAULTS, SIGNS as SIGNS, advice as advice

__all__ = [
    "THEMES",
    "Attempt",
    "PlayerSummary",
    "Puzzle",
    "Reason",
    "Review",
    "ReviewedMove",
    "Threat",
    "habits",
    "mistakes",
    "puzzles",
    "review",
    "threats",
]
