"""Checks for arguments that are arrays."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


def integers(name: str, values: ArrayLike) -> NDArray[Any]:
    """`values` as an array of whole numbers, which are never got by rounding."""
    array = np.asarray(values)
    if array.dtype.kind not in "iu":
        raise TypeError(f"{name} must be integers, not {array.dtype}")
    return array


def ending_in(name: str, values: ArrayLike, tail: tuple[int, ...]) -> NDArray[Any]:
    """`values` as an array whose last axes have these lengths."""
    array = np.asarray(values)
    if array.shape[-len(tail) :] != tail:
        wanted = ", ".join(map(str, tail))
        raise ValueError(f"{name} must have the shape (..., {wanted}), not {array.shape}")
    return array
