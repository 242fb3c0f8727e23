"""Many games at once, as numpy arrays, for reinforcement learning."""

from blokus_fast.vector._actions import Actions
from blokus_fast.vector._env import Batch, VectorEnv
from blokus_fast.vector._observation import Observation, observe
from blokus_fast.vector._symmetry import SYMMETRIES, Symmetry

# isort: split
# For our other packages alone.
from blokus_fast.vector._observation import REWARDS as REWARDS

__all__ = ["SYMMETRIES", "Actions", "Batch", "Observation", "Symmetry", "VectorEnv", "observe"]
