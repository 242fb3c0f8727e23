"""The engine: choosing moves and analysing positions."""

from blokus_fast.engine._engine import Engine
from blokus_fast.engine._evaluation import Evaluation
from blokus_fast.engine._evaluators import Leaves, NetworkEvaluator
from blokus_fast.engine._live import LiveAnalysis
from blokus_fast.engine._query import Clock

# isort: split
# For our other packages alone.
from blokus_fast.engine._engine import (
    answer as answer,
    tune as tune,
    tuned as tuned,
    use_network as use_network,
)
from blokus_fast.engine._evaluators import Evaluator as Evaluator, opinions as opinions
from blokus_fast.engine._query import ask as ask, read_answer as read_answer

__all__ = ["Clock", "Engine", "Evaluation", "Leaves", "LiveAnalysis", "NetworkEvaluator"]
