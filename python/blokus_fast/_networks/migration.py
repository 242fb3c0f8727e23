"""Reads networks of versions 1 and 2, which kept every tensor at its largest size."""

import hashlib
import json
import math
import struct
import zlib
from collections.abc import Mapping, Sequence

from blokus_fast import _core

Shapes = Mapping[str, Sequence[int]]

_SHAPES_2: Shapes = {
    "reach": (3, 2, 64, 64),
    "access": (256, 64),
    "rows": (692, 96),
    "hidden": (96, 64),
    "context": (2, 288, 96),
    "narrow": (2, 32, 64),
    "spread": (2, 8, 5, 32),
    "mix": (2, 2, 8, 32, 32),
    "second": (64, 128),
    "value": (12, 256),
    "policy": (309, 128),
    "fit": (2, 256, 64),
    "shelter": (672, 96),
    "site": (55, 64),
    "owner": (8, 32),
    "owner_bias": (32,),
}
_WEIGHTS_2 = sum(map(math.prod, _SHAPES_2.values()))
_BANK_AXES = {"context": 1, "narrow": 1, "spread": 1, "mix": 2}
SHAPES_1: Shapes = {
    name: shape[_BANK_AXES.get(name, 0) :] for name, shape in list(_SHAPES_2.items())[:11]
}
"""Files of version 1 do not list their tensors."""

FORMER_DIGESTS = {"653eb98f11187271": "7c9c72c41d8b88a3", "c2e6bec4bf6fa017": "252e6fe156dd231e"}
"""Stored self-play games know a network by a hash, which was of its weights in the old layout.
This has that for the hash of its present file: for two shipped ones, and for any that was read."""

_HEADER = struct.Struct("<8sII")  # Magic, version, length of the description.
_CHECKSUM_BYTES = 32
_WEIGHT_UNIT = 1 / 1024


class OldTensors:
    """The tensors that `shapes` lists. Any that is absent or short is filled up with zeros."""

    def __init__(self, shapes: Shapes, data: bytes, number: str) -> None:
        import numpy as np

        self._old = {name: np.zeros(shape, number) for name, shape in _SHAPES_2.items()}
        if len(data) != np.dtype(number).itemsize * sum(map(math.prod, shapes.values())):
            raise ValueError("wrong number of weights")
        rest = np.frombuffer(data, number)
        for name, (length, *row) in shapes.items():
            full = list(_SHAPES_2.get(name, ()))[-1 - len(row) :]
            if not full or row != full[1:] or not 0 <= length <= full[0]:
                raise ValueError(f"it has an unknown tensor {name[:40]!a}")
            size = length * math.prod(row)
            self._old[name].reshape(-1)[:size], rest = rest[:size], rest[size:]

    def to_bytes(self) -> bytes:
        """All the numbers, in the layout of version 2."""
        return b"".join(tensor.tobytes() for tensor in self._old.values())

    def extent(self, *, bytewise: bool) -> _core.Extent:
        """The blocks and channels in use end with the last that spread anything."""
        import numpy as np

        used = {name: np.abs(tensor) >= _WEIGHT_UNIT / 2 for name, tensor in self._old.items()}
        blocks = np.flatnonzero(used["spread"][0].any(axis=(1, 2))) + 1
        return _core.Extent(
            channels=64 if used["spread"][1].any() else 32,
            blocks=int(blocks.max(initial=_core.FEWEST_BLOCKS)),
            packing=any(used[name].any() for name in ("fit", "shelter", "site")),
            bytewise=bytewise,
        )

    def rearranged(self, shapes: Shapes) -> bytes:
        """The numbers in today's tensors, which have these shapes."""
        import numpy as np

        old = self._old
        first, summary, second = np.split(old["value"], [64, 192], axis=1)
        new = old | {
            "reach1": old["reach"][:, 0],
            "reach2": old["reach"][:, 1],
            "room": old["fit"][0],
            "need": old["fit"][1],
            "context": np.concatenate(list(old["context"].reshape(2, 9, 32, 96)), axis=1),
            "narrow": old["narrow"].reshape(64, 64),
            "value": np.hstack([second, summary, first]),
            "filters": np.roll(old["policy"][:288].reshape(3, 96, 128), 32, axis=1),
            "pieces": old["policy"][288:],
        }
        for block in range(_core.MOST_BLOCKS):
            new[f"spread{block + 1}"] = np.hstack(list(old["spread"][:, block]))
            new[f"mix{block + 1}"] = old["mix"][:, :, block].swapaxes(1, 2).reshape(64, 64)
        return b"".join(
            new[name][tuple(map(slice, shape))].tobytes() for name, shape in shapes.items()
        )


def read_old_network(data: bytes) -> _core.Network:
    """The network in a file of version 1 or 2. It plays exactly as it did."""
    from blokus_fast._processes import digest  # Slow to import.

    body, checksum = data[:-_CHECKSUM_BYTES], data[-_CHECKSUM_BYTES:]
    if len(body) < _HEADER.size or hashlib.sha256(body).digest() != checksum:
        raise ValueError("the network is damaged: its checksum is wrong")
    _, version, length = _HEADER.unpack_from(body)
    try:
        fields = json.loads(body[_HEADER.size : _HEADER.size + length])
        if version == 1:
            fields |= {"tensors": SHAPES_1, "mixing_bits": 16, "sharpening": None}
        if fields["mixing_bits"] not in (8, 16):
            raise ValueError("its description is out of range")
        stored = zlib.decompressobj().decompress(body[_HEADER.size + length :], 2 * _WEIGHTS_2 + 1)
        tensors = OldTensors(fields["tensors"], stored, "<i2")
        variant, extent = fields["variant"], tensors.extent(bytewise=fields["mixing_bits"] == 8)
        network = _core.Network(variant, extent, tensors.rearranged(extent.shapes(variant)))
        network = network.described(json.dumps(list(fields["recipe"])), fields["sharpening"] or 0)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError, zlib.error) as error:
        raise ValueError(f"cannot read the network: {str(error)[:200]}") from None
    FORMER_DIGESTS[digest(network.to_bytes())] = digest(tensors.to_bytes())
    return network
