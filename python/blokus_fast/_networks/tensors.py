"""Moves weights between the layout that a file lists and the one that this core has."""

import math
from collections.abc import Mapping, Sequence

from blokus_fast import _core

Shapes = Mapping[str, Sequence[int]]
"""The name and shape of each tensor, in the order in which they are stored."""

TENSORS_1: Shapes = {
    "reach": (3, 2, 64, 64),
    "access": (256, 64),
    "rows": (692, 96),
    "hidden": (96, 64),
    "context": (288, 96),
    "narrow": (32, 64),
    "spread": (8, 5, 32),
    "mix": (8, 32, 32),
    "second": (64, 128),
    "value": (12, 256),
    "policy": (309, 128),
}
"""Files of version 1 do not list their tensors."""


def count_weights(shapes: Shapes) -> int:
    """How many numbers the tensors hold."""
    return sum(map(math.prod, shapes.values()))


def to_core(shapes: Shapes, data: bytes, width: int) -> bytes:
    """`data`, whose numbers take `width` bytes, in the core's layout.

    A tensor that is absent, or shorter along its first axis, is filled up with zeros. So is one
    that lacks some first axes.
    """
    stored, offset = {}, 0
    for name, (length, *rest) in shapes.items():
        ours = _core.TENSORS.get(name, [])[-1 - len(rest) :]
        if not ours or rest != ours[1:] or not 0 <= length <= ours[0]:
            raise ValueError(f"its tensor {name[:40]!a} needs a newer blokus-fast")
        size = width * length * math.prod(rest)
        stored[name], offset = data[offset : offset + size], offset + size
    if offset != len(data):
        raise ValueError("wrong number of weights")
    return b"".join(
        stored.get(name, b"").ljust(width * math.prod(shape), b"\0")
        for name, shape in _core.TENSORS.items()
    )
