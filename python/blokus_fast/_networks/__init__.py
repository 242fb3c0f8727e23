"""Network files of every version. The core reads the current one, and has the shipped networks."""

from blokus_fast._core import Network
from blokus_fast._networks.files import HANDMADE, choose, described, load, recipe_of, save, shipped
from blokus_fast._networks.migration import FORMER_DIGESTS, SHAPES_1, OldTensors

__all__ = [
    "FORMER_DIGESTS",
    "HANDMADE",
    "SHAPES_1",
    "Network",
    "OldTensors",
    "choose",
    "described",
    "load",
    "recipe_of",
    "save",
    "shipped",
]
