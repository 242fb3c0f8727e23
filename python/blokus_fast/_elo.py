"""The likeliest ratings on the Elo scale, for a tournament's entrants and for people alike."""

import math
from collections.abc import Sequence
from typing import NamedTuple

PER_LOGIT = 400 / math.log(10)
_MOST_STEPS = 200
_SETTLED = 1e-6


class Pairing(NamedTuple):
    """One player's mean score against another, and how many independent games that is worth."""

    first: int
    second: int
    score: float
    games: float


class Belief(NamedTuple):
    """A rating before the games. A variance of 0 fixes it, and an infinite one leaves it free."""

    rating: float
    variance: float


def likeliest(
    beliefs: Sequence[Belief], pairings: Sequence[Pairing]
) -> tuple[list[float], list[list[float]]]:
    """The ratings after the games, and their covariance."""
    import numpy as np  # A game starts sooner without it.

    before, variances = (np.array(column, float) for column in zip(*beliefs, strict=True))
    logits, covariance = before / PER_LOGIT, np.zeros((len(beliefs),) * 2)
    if len(free := np.flatnonzero(variances)):
        first, second, score, games = map(np.array, zip(*pairings, strict=True))
        design = np.eye(len(beliefs))[first] - np.eye(len(beliefs))[second]
        moved, firmness = design[:, free], PER_LOGIT**2 / variances[free]
        for _ in range(_MOST_STEPS):  # Newton's method, in short steps.
            expected = 1 / (1 + np.exp(-design @ logits))
            curvature = (moved.T * games * expected * (1 - expected)) @ moved + np.diag(firmness)
            pull = firmness * (before / PER_LOGIT - logits)[free]
            step = np.linalg.solve(curvature, moved.T @ (games * (score - expected)) + pull)
            logits[free] += step / max(1, 2 * (longest := np.abs(step).max()))
            if longest < _SETTLED:
                break
        covariance[np.ix_(free, free)] = np.linalg.inv(curvature)
    return (PER_LOGIT * logits).tolist(), (PER_LOGIT**2 * covariance).tolist()
