"""Ratings on the Elo scale, from the scores between pairs of entrants."""

import itertools
import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from blokus_fast._elo import Belief, Pairing, likeliest
from blokus_fast.match._statistics import Z_95, Estimate, elo

_DOUBT = 0.05


class Ratings(NamedTuple):
    """What the scores say. A sweep shows only that a gap is large, and not how large."""

    ratings: list[Estimate]
    """Infinite, with one bound, where only sweeps lead to an anchor; NaN without any bound."""
    gaps: dict[tuple[int, int], Estimate]
    """The first's lead over the second, for the pairs where that is finite."""
    order: list[int]
    """The strongest first."""


def fit(count: int, pairings: Sequence[Pairing], anchors: Mapping[int, float]) -> Ratings:
    """The likeliest ratings, with those of `anchors` given."""
    # Whether a chain of points scored leads from one entrant to another. Anchors count as one.
    reaches = np.eye(count, dtype=bool)
    reaches[np.ix_(list(anchors), list(anchors))] = True
    for a, b, score, _ in pairings:
        reaches[a, b] |= score > 0
        reaches[b, a] |= score < 1
    for through in range(count):
        reaches |= np.outer(reaches[:, through], reaches[through])
    linked, anchor = reaches & reaches.T, min(anchors)
    # Each group that is linked both ways has a scale of its own.
    given = {int(row.argmax()): 0.0 for row in linked if not row[anchor]} | dict(anchors)
    unknown = Belief(sum(given.values()) / len(given), math.inf)
    beliefs = [Belief(given[index], 0) if index in given else unknown for index in range(count)]
    values, covariance = likeliest(beliefs, [p for p in pairings if linked[p[:2]]])

    def around(value: float, variance: float) -> Estimate:
        half = Z_95 * math.sqrt(max(variance, 0))
        return Estimate(value, value - half, value + half)

    gaps = {
        (a, b): around(
            values[a] - values[b], covariance[a][a] + covariance[b][b] - 2 * covariance[a][b]
        )
        for a, b in itertools.permutations(range(count), 2)
        if linked[a, b]
    }
    ratings = []
    for index in range(count):
        above, below = reaches[index, anchor], reaches[anchor, index]
        value = math.inf if above else -math.inf if below else math.nan
        unbounded = Estimate(value, -math.inf, math.inf)
        ratings.append(
            around(values[index], covariance[index][index]) if above and below else unbounded
        )
    _bound(ratings, pairings, gaps)
    order = sorted(range(count), key=lambda index: (-reaches[index].sum(), -values[index]))
    return Ratings(ratings, gaps, order)


def _bound(
    ratings: list[Estimate], pairings: Sequence[Pairing], gaps: Mapping[tuple[int, int], Estimate]
) -> None:
    """Narrow each infinite rating by what it is at least above, or below."""
    leads = [(a, b, gap.low) for (a, b), gap in gaps.items()]
    for a, b, score, games in pairings:
        if (a, b) not in gaps:  # With any smaller lead, such a sweep would be a surprise.
            leads.append((*((a, b) if score else (b, a)), elo(_DOUBT ** (1 / games))))
    for _, (winner, loser, lead) in itertools.product(ratings[1:], leads):
        upper, lower = ratings[winner], ratings[loser]
        if lower.value == -math.inf:
            ratings[loser] = lower._replace(high=min(lower.high, upper.high - lead))
        if upper.value == math.inf:
            ratings[winner] = upper._replace(low=max(upper.low, lower.low + lead))
