"""Self-play games as arrays, for training networks of your own."""

from blokus_fast.data._dataset import Dataset, Samples
from blokus_fast.data._export import selfplay

__all__ = ["Dataset", "Samples", "selfplay"]
