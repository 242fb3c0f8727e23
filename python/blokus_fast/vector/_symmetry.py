"""The eight ways to turn and mirror a board, for data augmentation."""

from __future__ import annotations

import functools
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from blokus_fast import _checks
from blokus_fast._core import batch
from blokus_fast.board import Board, position_of
from blokus_fast.vector import _arrays
from blokus_fast.vector._actions import Actions, packed_length

# Numberings depend only on the size of the board, so an array's length says which is meant.
_NUMBERINGS = {variant: Actions(variant) for variant in ("classic", "duo")}


@dataclass(frozen=True)
class Symmetry:
    """Bit 0 of `index` mirrors x, bit 1 mirrors y, and then bit 2 swaps x and y.

    Every method returns a new array and takes any number of leading axes.

    >>> mirror, actions = SYMMETRIES[1], Actions("duo")
    >>> actions.to_move(mirror.actions(actions.from_move("a1,a2,b2"), "duo"))
    Move('n1,m2,n2')
    """

    index: int

    def __post_init__(self) -> None:
        index = _checks.integer("index", self.index, 0, batch.SYMMETRIES - 1)
        object.__setattr__(self, "index", index)

    def __index__(self) -> int:
        return self.index

    @property
    def inverse(self) -> Symmetry:
        """The symmetry that undoes this one. Only the quarter turns do not undo themselves."""
        return Symmetry({5: 6, 6: 5}.get(self.index, self.index))

    def planes(self, planes: ArrayLike) -> NDArray[Any]:
        """Transform arrays whose last two axes are [y, x]."""
        array = np.asarray(planes)
        if array.ndim < 2 or array.shape[-1] != array.shape[-2]:
            raise ValueError(f"planes must have the shape (..., size, size), not {array.shape}")
        array = array[..., :: -1 if self.index & 2 else 1, :: -1 if self.index & 1 else 1]
        return (array.swapaxes(-1, -2) if self.index & 4 else array).copy()

    def masks(self, masks: ArrayLike) -> NDArray[Any]:
        """Transform masks, dense or packed, or any other values with one for each action."""
        array = np.asarray(masks)
        for variant, actions in _NUMBERINGS.items():
            if array.shape[-1:] == (actions.count,):
                return array.take(_images(variant, self.inverse.index), axis=-1)
            if array.shape[-1:] == (packed_length(actions),):
                return actions.pack(self.masks(actions.unpack(array)))
        raise ValueError(f"an array of the shape {array.shape} holds no action masks")

    def actions(self, actions: ArrayLike, variant: str) -> NDArray[np.int64]:
        """Transform action numbers. -1, for no action, stays as it is."""
        images = _images(Board(variant).variant, self.index)
        numbers = _arrays.integers("actions", actions)
        if numbers.size and not -1 <= int(numbers.min()) <= int(numbers.max()) < len(images):
            raise ValueError(f"actions must be from -1 to {len(images) - 1}")
        return np.where(numbers < 0, -1, images[numbers])


SYMMETRIES = tuple(map(Symmetry, range(batch.SYMMETRIES)))
"""All eight, with the identity first."""


@functools.cache
def _images(variant: str, index: int) -> NDArray[np.int64]:
    return batch.permutation(position_of(Board(variant)), index)
