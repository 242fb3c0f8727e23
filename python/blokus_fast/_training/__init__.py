"""Self-play, learning and gating behind `blokus-fast train`."""

from blokus_fast._training.checkpoint import Checkpoint
from blokus_fast._training.gating import gate
from blokus_fast._training.recipe import Recipe
from blokus_fast._training.run import BEST, CHECKPOINT, LATEST, Run

__all__ = ["BEST", "CHECKPOINT", "LATEST", "Checkpoint", "Recipe", "Run", "gate"]
