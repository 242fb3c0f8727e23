"""The engine: choosing moves and analysing positions."""

from blokus_fast.engine._clock import Clock
from blokus_fast.engine._engine import Engine
from blokus_fast.engine._evaluation import Evaluation
from blokus_fast.engine._evaluators import Leaves, NetworkEvaluator
from blokus_fast.engine._live import LiveAnalysis

# isort: split
# For our other packages alone.
from blokus_fast.engine._engine import (
    tune as tune,
    tuned as tuned,
    use_network as use_network,
    weigh_moves as weigh_moves,
)
from blokus_fast.engine._evaluators import Evaluator as Evaluator, opinions as opinions
from blokus_fast.engine._query import open_ended as open_ended
from blokus_fast.engine._searcher import read_answer as read_answer

__all__ = ["Clock", "Engine", "Evaluation", "Leaves", "LiveAnalysis", "NetworkEvaluator"]
