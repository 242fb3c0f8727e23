"""A network's opinion of boards, without any search."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from blokus_fast import _core, _networks
from blokus_fast.board import Board, position_of
from blokus_fast.engine._evaluators import Evaluator, opinions
from blokus_fast.move import Move

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Evaluation:
    """The network's opinion of several boards, one row for each."""

    win_chances: NDArray[np.float32]
    """A column for each side."""
    scores: NDArray[np.float32]
    """A column for each colour: its expected final score."""
    _find_policy: Callable[[], list[dict[Move, float]]] = field(repr=False)

    @functools.cached_property
    def policy(self) -> list[dict[Move, float]]:
        """For each board, the chance that the network gives each legal move."""
        return self._find_policy()


def evaluate(judge: Evaluator | _networks.Network, boards: list[Board]) -> Evaluation:
    """Our own networks work out the policy only if it is asked for."""
    import numpy as np

    info, positions = boards[0].info, list(map(position_of, boards))
    own = judge if isinstance(judge, _networks.Network) else _networks.load(_networks.HANDMADE)
    rows = _core.evaluate(positions, own)
    chances, expected = rows[:, 0, : info.sides].copy(), rows[:, 1, : len(info.colors)].copy()
    logits = None
    if judge is not own and (live := [i for i, pos in enumerate(positions) if not pos.over()]):
        logits, values, scores = opinions(judge, _core.Frontier([positions[i] for i in live]), info)
        chances[live] = (values + 1) / 2
        expected[live] = scores if scores.size else np.nan
    find_policy = functools.partial(_policy, own, [b.copy() for b in boards], logits)
    return Evaluation(chances, expected, find_policy)


def _policy(
    network: _networks.Network, boards: list[Board], logits: NDArray[Any] | None
) -> list[dict[Move, float]]:
    import numpy as np

    if logits is None:
        logits = opinions(network, _core.Frontier(list(map(position_of, boards))), boards[0].info)[
            0
        ]
    ends = itertools.accumulate(len(board.legal_moves) for board in boards)
    policy = []
    for board, own in zip(boards, np.split(logits.astype(float), list(ends)), strict=False):
        odds = np.exp(own - own.max(initial=-np.inf))
        policy.append(dict(zip(board.legal_moves, (odds / odds.sum()).tolist(), strict=True)))
    return policy
