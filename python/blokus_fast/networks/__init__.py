"""Network files, and the networks that ship in this folder. docs/training.md has the format."""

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
from blokus_fast._text import printable
from blokus_fast.variants import VARIANTS

__all__: list[str] = []

HANDMADE = "handmade"

_MAGIC = b"\x89BLKNET\n"
_VERSION = 1
_HEADER = struct.Struct("<8sII")  # Magic, version, length of the description.
_CHECKSUM_BYTES = 32
_LARGEST_FILE = 16 << 20
# Teams and two-player differ only in who sits where.
_SHARED = {"teams": "two-player"}


class Network(NamedTuple):
    """Weights with their description."""

    core: _core.Network
    variant: str | None
    """None for the hand-made evaluation, which knows every variant."""
    recipe: list[dict[str, Any]]
    """The training runs that made it, oldest first."""

    def plays(self, variant: str) -> bool:
        """Whether it was trained for `variant`."""
        return self.variant is None or _family(self.variant) == _family(variant)

    def require(self, variant: str) -> None:
        """Refuse a variant that it was not trained for."""
        if not self.plays(variant):
            raise ValueError(f"the network was trained for {self.variant}, not {variant}")


def _family(variant: str) -> str:
    return _SHARED.get(variant, variant)


def save(path: Path, network: Network) -> None:
    """Write a network file."""
    description = json.dumps({"variant": network.variant, "recipe": network.recipe}).encode()
    body = _HEADER.pack(_MAGIC, _VERSION, len(description)) + description
    body += zlib.compress(network.core.to_bytes())
    write_atomic(path, body + hashlib.sha256(body).digest())


def load(source: str | os.PathLike[str]) -> Network:
    """The network in a file, or the hand-made evaluation. Equal files share their weights."""
    if source == HANDMADE:
        return Network(_core.Network(), None, [])
    path = Path(source)
    with path.open("rb") as file:
        data = file.read(_LARGEST_FILE)
    try:
        with _loading:
            return _decode(data)
    except ValueError as error:
        raise ValueError(f"{printable(str(path))}: {error}") from None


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
    if version != _VERSION:
        raise ValueError(f"network format {version} needs a newer blokus-fast")
    try:
        description = json.loads(body[_HEADER.size : _HEADER.size + length])
        variant, recipe = VARIANTS[description["variant"]].name, list(description["recipe"])
        weights = zlib.decompressobj().decompress(
            body[_HEADER.size + length :], _core.NETWORK_BYTES + 1
        )
        return Network(_core.Network(weights), variant, recipe)
    except (ValueError, TypeError, KeyError, RecursionError, zlib.error) as error:
        raise ValueError(f"the network is damaged: {error}") from None


def _new_lock() -> None:
    global _loading
    _loading = threading.Lock()


_loading = threading.Lock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_new_lock)
