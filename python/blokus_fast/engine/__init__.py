"""The engine: choosing moves and analysing positions."""

from blokus_fast.engine._clock import Clock
from blokus_fast.engine._engine import Engine
from blokus_fast.engine._evaluation import Evaluation
from blokus_fast.engine._evaluators import Leaves, NetworkEvaluator
from blokus_fast.engine._live import LiveAnalysis

__all__ = ["Clock", "Engine", "Evaluation", "Leaves", "LiveAnalysis", "NetworkEvaluator"]
