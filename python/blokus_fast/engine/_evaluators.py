"""Networks of the user's own: what they are asked, and the checks on their answers."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from blokus_fast import _checks, _core, _networks
from blokus_fast.variants import Variant

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Opinions = tuple[NDArray[np.float32], NDArray[np.float32], NDArray[np.float32]]

# Rounding may take a value a little past its limit. The other limits keep sums finite.
_LIMITS = {"logits": 1e30, "values": 1.001, "scores": 1000.0}


class Leaves:
    """Positions for an evaluator to judge, one to a row. It may keep or change the arrays."""

    planes: NDArray[np.bool_]
    """As in a vector `Batch`, like the next three."""
    hands: NDArray[np.uint8]
    color: NDArray[np.int8]
    side: NDArray[np.int8]
    actions: NDArray[np.int64]
    """Leaf i's legal actions are `actions[offsets[i] : offsets[i + 1]]`."""
    offsets: NDArray[np.int64]

    def __init__(self, frontier: _core.Frontier, info: Variant) -> None:
        self._frontier = _checks.instance("frontier", frontier, _core.Frontier)
        self.info = info
        """The variant's size, colours and sides."""
        self.planes, self.hands, self.color, self.side, self.actions, self.offsets = (
            frontier.arrays()
        )

    def __len__(self) -> int:
        return len(self._frontier)

    def __repr__(self) -> str:
        return f"<Leaves: {len(self)} of {self.info.name}>"


Evaluator = Callable[[Leaves], Sequence[Any]]


class NetworkEvaluator:
    """One of our own networks as an evaluator, by default the shipped one.

    It returns logits, values and scores, so it can teach another network or be blended with one.
    """

    def __init__(self, network: str | os.PathLike[str] | None = None) -> None:
        self._network = None if network is None else _networks.load(network)

    def __call__(self, leaves: Leaves) -> Opinions:
        _checks.instance("leaves", leaves, Leaves)
        return opinions(
            _networks.choose(self._network, leaves.info.name), leaves._frontier, leaves.info
        )


def opinions(
    judge: Evaluator | _networks.Network, frontier: _core.Frontier, info: Variant
) -> Opinions:
    """Logits, values and scores. The scores are empty if the judge gives none."""
    import numpy as np

    nothing = np.empty(0, np.float32)
    if not len(frontier):
        return nothing, nothing, nothing
    if isinstance(judge, _networks.Network):
        return frontier.consult(judge)
    leaves = Leaves(frontier, info)
    shapes = (leaves.actions.shape, (len(leaves), info.sides), (len(leaves), len(info.colors)))
    answer = judge(leaves)
    if not isinstance(answer, tuple | list) or len(answer) not in (2, 3):
        raise ValueError("the evaluator must return (logits, values) or (logits, values, scores)")
    arrays = [nothing] * len(shapes)
    for index, (given, shape, (name, limit)) in enumerate(
        zip(answer, shapes, _LIMITS.items(), strict=False)
    ):
        array = arrays[index] = np.asarray(given, np.float32)
        if array.shape != shape:
            raise ValueError(
                f"the evaluator's {name} must have the shape {shape}, not {array.shape}"
            )
        if not -limit <= array.min() <= array.max() <= limit:
            fault = array[~(np.abs(array) <= limit)][0]
            allowed = "finite" if name == "logits" else f"from -{limit:.0f} to {limit:.0f}"
            raise ValueError(f"the evaluator's {name} must be {allowed}, not {fault:g}")
    return arrays[0], arrays[1].clip(-1, 1), arrays[2]
