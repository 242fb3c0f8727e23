"""Network files, and the networks that ship in this folder."""

from blokus_fast._networks.files import HANDMADE, Network, choose, load, save, shipped
from blokus_fast._networks.tensors import TENSORS_1, count_weights, to_core

__all__ = [
    "HANDMADE",
    "TENSORS_1",
    "Network",
    "choose",
    "count_weights",
    "load",
    "save",
    "shipped",
    "to_core",
]
