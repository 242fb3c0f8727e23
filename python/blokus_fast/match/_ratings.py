"""Ratings on the Elo scale, from the scores between pairs of entrants."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from blokus_fast.match._statistics import Z_95, Estimate

_PER_LOGIT = 400 / math.log(10)
# Each pair is credited with this much of a drawn game, which keeps a clean sweep's rating finite.
_DRAWN_GAMES = 0.5


class Pairing(NamedTuple):
    """One entrant's mean score against another, and how many independent games that is worth."""

    first: int
    second: int
    score: float
    games: float


def fit(count: int, pairings: Sequence[Pairing], anchors: Mapping[int, float]) -> list[Estimate]:
    """The likeliest ratings, with those of `anchors` given. All must be linked to an anchor."""
    first, second, score, games = (np.array(column) for column in zip(*pairings, strict=True))
    wins, games = score * games + _DRAWN_GAMES / 2, games + _DRAWN_GAMES
    design = np.eye(count)[first] - np.eye(count)[second]
    usual = sum(anchors.values()) / len(anchors)
    logits = np.array([anchors.get(index, usual) for index in range(count)]) / _PER_LOGIT
    free = [index for index in range(count) if index not in anchors]
    for _ in range(200):  # Newton's method, in short steps.
        expected = 1 / (1 + np.exp(-design @ logits))
        curvature = (design[:, free].T * games * expected * (1 - expected)) @ design[:, free]
        logits[free] += np.linalg.solve(
            curvature, design[:, free].T @ (wins - games * expected)
        ).clip(-0.5, 0.5)
    halves = np.zeros(count)
    halves[free] = Z_95 * np.sqrt(np.linalg.inv(curvature).diagonal())
    ratings = zip((_PER_LOGIT * logits).tolist(), (_PER_LOGIT * halves).tolist(), strict=True)
    return [Estimate(rating, rating - half, rating + half) for rating, half in ratings]
