"""Reads and writes networks. docs/training.md has the format."""

import copyreg
import functools
import hashlib
import json
import os
import struct
import threading
import zlib
from pathlib import Path
from typing import Any, NamedTuple

from blokus_fast import _core
from blokus_fast._files import write_atomic
from blokus_fast._networks import tensors
from blokus_fast._safe_text import printable
from blokus_fast.variants import VARIANTS

HANDMADE = "handmade"

_MAGIC = b"\x89BLKNET\n"
_VERSION = 2
_HEADER = struct.Struct("<8sII")  # Magic, version, length of the description.
_CHECKSUM_BYTES = 32
_LARGEST_FILE = 16 << 20
# Teams and two-player differ only in who sits where.
_SHARED = {"teams": "two-player"}
# For the hand-made evaluation, for a network trained from nothing, and for files of version 1.
_USUAL_SHARPENING = {"duo": 1.95, "two-player": 1.4, "classic": 1.2}


class Network(NamedTuple):
    """Weights with their description."""

    core: _core.Weights
    variant: str | None
    """None for the hand-made evaluation, which knows every variant."""
    recipe: list[dict[str, Any]]
    """The training runs that made it, oldest first."""
    sharpening: float | None = None
    """The power that calibrates its win chances, if it has one of its own."""

    def sharpening_for(self, variant: str) -> float:
        """The power that calibrates its win chances in `variant`."""
        return self.sharpening or _USUAL_SHARPENING.get(_family(variant), 1.1)

    def plays(self, variant: str) -> bool:
        """Whether it was trained for `variant`."""
        return self.variant is None or _family(self.variant) == _family(variant)

    def require(self, variant: str) -> None:
        """Refuse a variant that it was not trained for."""
        if not self.plays(variant):
            raise ValueError(f"the network was trained for {self.variant}, not {variant}")


def _weights(data: bytes, bytewise: bool) -> _core.Weights:
    return _core.Weights(data, bytewise) if data else _core.Weights()


copyreg.pickle(_core.Weights, lambda core: (_weights, (core.to_bytes(), core.bytewise())))


def _family(variant: str) -> str:
    return _SHARED.get(variant, variant)


def save(path: Path, network: Network) -> None:
    """Write a network file."""
    assert network.variant is not None
    fields = {
        "variant": network.variant,
        "recipe": network.recipe,
        "sharpening": network.sharpening_for(network.variant),
        "mixing_bits": 8 if network.core.bytewise() else 16,
        "tensors": _core.TENSORS,
    }
    description = json.dumps(fields).encode()
    body = _HEADER.pack(_MAGIC, _VERSION, len(description)) + description
    body += zlib.compress(network.core.to_bytes())
    write_atomic(path, body + hashlib.sha256(body).digest())


def load(source: str | os.PathLike[str]) -> Network:
    """The network in a file, or the hand-made evaluation. Equal files share their weights."""
    if source == HANDMADE:
        return Network(_core.Weights(), None, [])
    path = Path(source)
    with path.open("rb") as file:
        data = file.read(_LARGEST_FILE)
    try:
        with _loading:
            return _decode(data)
    except ValueError as error:
        raise ValueError(f"{printable(str(path))}: {error}") from None


def choose(network: Network | None, variant: str) -> Network:
    """`network`, which must be for `variant`, or else the shipped one."""
    if network is None:
        return shipped(variant)
    network.require(variant)
    return network


@functools.cache
def shipped(variant: str) -> Network:
    """The default network for a variant; solo has no opponent, and needs none."""
    if variant == "solo":
        return load(HANDMADE)
    return load(Path(__file__).with_name(f"{_family(variant)}.blknet"))


@functools.lru_cache(maxsize=8)
def _decode(data: bytes) -> Network:
    if not data.startswith(_MAGIC):
        raise ValueError("not a blokus-fast network")
    body, checksum = data[:-_CHECKSUM_BYTES], data[-_CHECKSUM_BYTES:]
    if len(body) < _HEADER.size or hashlib.sha256(body).digest() != checksum:
        raise ValueError("the network is damaged: its checksum is wrong")
    _, version, length = _HEADER.unpack_from(body)
    if not 1 <= version <= _VERSION:
        raise ValueError(f"network format {version} needs a newer blokus-fast")
    try:
        description = json.loads(body[_HEADER.size : _HEADER.size + length])
        if version == 1:
            description |= {"tensors": tensors.TENSORS_1, "mixing_bits": 16, "sharpening": None}
        variant, recipe = VARIANTS[description["variant"]].name, list(description["recipe"])
        sharpening, bits = description["sharpening"], description["mixing_bits"]
        if bits not in (8, 16) or not (sharpening is None or 0.1 <= sharpening <= 10):
            raise ValueError("its description is out of range")
        most = 2 * tensors.count_weights(_core.TENSORS)
        stored = zlib.decompressobj().decompress(body[_HEADER.size + length :], most + 1)
        weights = tensors.to_core(description["tensors"], stored, 2)
        return Network(_core.Weights(weights, bits == 8), variant, recipe, sharpening)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError, zlib.error) as error:
        raise ValueError(f"cannot read the network: {error}") from None


def _new_lock() -> None:
    global _loading
    _loading = threading.Lock()


_loading = threading.Lock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_new_lock)
