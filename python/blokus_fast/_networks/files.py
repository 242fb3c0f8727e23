"""Loads and saves networks. cpp/eval/network_file.h has the format."""

import functools
import json
import os
from pathlib import Path
from typing import Any

from blokus_fast import _core
from blokus_fast._core import Network
from blokus_fast._files import write_atomic
from blokus_fast._networks.migration import read_old_network
from blokus_fast._safe_text import printable

HANDMADE = "handmade"

_OLD_STARTS = (b"\x89BLKNET\n\1\0\0\0", b"\x89BLKNET\n\2\0\0\0")
_LARGEST_FILE = 16 << 20

shipped = functools.cache(_core.shipped_network)
"""The default network for a variant; solo has no opponent, and needs none."""


def save(path: Path, network: Network) -> None:
    """Write a network file."""
    write_atomic(path, network.to_bytes())


def load(source: str | os.PathLike[str]) -> Network:
    """The network in a file, or the hand-made evaluation. Equal files share their weights."""
    if source == HANDMADE:
        return Network()
    path = Path(source)
    with path.open("rb") as file:
        data = file.read(_LARGEST_FILE)
    try:
        return _decode(data)
    except ValueError as error:
        raise ValueError(f"{printable(str(path))}: {error}") from None


def choose(network: Network | None, variant: str) -> Network:
    """`network`, which must be for `variant`, or else the shipped one."""
    if network is None:
        return shipped(variant)
    network.require(variant)
    return network


def recipe_of(network: Network) -> list[dict[str, Any]]:
    """The training runs that made it, oldest first."""
    try:
        return [dict(run) for run in json.loads(network.recipe)]
    except (ValueError, TypeError, RecursionError):
        raise ValueError("the network's recipe is not a list of runs") from None


def described(network: Network, recipe: list[dict[str, Any]], sharpening: float | None) -> Network:
    """The same weights with this recipe, and this power to calibrate their win chances."""
    return network.described(json.dumps(recipe), sharpening or 0)


@functools.lru_cache(maxsize=8)
def _decode(data: bytes) -> Network:
    if data.startswith(_OLD_STARTS):
        return read_old_network(data)
    return Network(data)
