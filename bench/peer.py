"""Times blokus-rl, the peer for speed, through its public environment."""

import os
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

Timer = Callable[[], float]


class PeerRates(NamedTuple):
    """Moves a second with and without choosing them, and games a second."""

    choosing: float
    replaying: float
    games: float


def peer_rates(games: int, timer: Timer) -> PeerRates:
    """Play `games` uniformly random classic games, then replay them."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from blokus_rl import BlokusEnv

    env, random = BlokusEnv(), np.random.default_rng(1)
    chosen: list[int] = []

    def choose(mask: np.ndarray) -> int:
        legal = np.flatnonzero(mask.view(np.bool_))
        chosen.append(int(legal[random.integers(len(legal))]))
        return chosen[-1]

    def rate(pick: Callable[[np.ndarray], int]) -> float:
        began = timer()
        for _ in range(games):
            env.reset()
            for _ in env.agent_iter():
                seen, _, terminated, truncated, _ = env.last()
                env.step(None if terminated or truncated else pick(seen["action_mask"]))
        return len(chosen) / (timer() - began)

    choosing = rate(choose)
    again = iter(chosen)
    return PeerRates(choosing, rate(lambda _: next(again)), choosing * games / len(chosen))
