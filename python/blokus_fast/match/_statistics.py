"""Intervals and the sequential test.

Games of one opening are correlated, so the unit of evidence is always an opening.
"""

import dataclasses
import math
import numbers
from collections.abc import Iterable, Sequence
from statistics import NormalDist, fmean
from typing import Any, NamedTuple

Z_95 = NormalDist().inv_cdf(0.975)
# Added to the squared deviations of the openings' scores, as if one more opening had been won or
# lost outright. A few openings that happen to agree then do not pass for certainty.
_PRIOR_SQUARES = 0.25


class Estimate(NamedTuple):
    """A value with its 95% interval. Any of the three may be infinite."""

    value: float
    low: float
    high: float

    def to_json(self) -> dict[str, float | None]:
        """The fields, with None for what is infinite."""
        return {k: round(v, 4) if math.isfinite(v) else None for k, v in self._asdict().items()}


def estimate_score(openings: Sequence[Sequence[float]]) -> Estimate:
    """The mean of scores from 0 to 1, given in a list for each opening.

    This is Wilson's interval, on as many independent games as would show the same variance. At 0
    and 1, where there is no variance to see, each opening counts as one game.
    """
    mean, games = score_and_games(openings)
    pull = Z_95**2 / games
    centre = (mean + pull / 2) / (1 + pull)
    half = math.sqrt(pull * mean * (1 - mean) + pull**2 / 4) / (1 + pull)
    return Estimate(mean, centre - half if mean > 0 else 0.0, centre + half if mean < 1 else 1.0)


def score_and_games(openings: Sequence[Sequence[float]]) -> tuple[float, float]:
    """The mean of the scores, and how many independent games would show the same variance."""
    mean, squares = _mean_and_squares(openings)
    binomial_squares = (len(openings) - 1) * mean * (1 - mean)
    return mean, len(openings) * (binomial_squares + _PRIOR_SQUARES) / (squares + _PRIOR_SQUARES)


def estimate_mean(openings: Sequence[Sequence[float]]) -> Estimate:
    """The mean of any values, given in a list for each opening, with Student's interval."""
    mean, squares = _mean_and_squares(openings)
    count = len(openings)
    half = _student(count - 1) * math.sqrt(squares / (count - 1) / count) if count > 1 else math.inf
    return Estimate(mean, mean - half, mean + half)


def elo(score: float) -> float:
    """The difference in rating that predicts this score."""
    if not 0 < score < 1:
        return math.copysign(math.inf, score - 0.5)
    return 400 * math.log10(score / (1 - score))


def _mean_and_squares(openings: Sequence[Sequence[float]]) -> tuple[float, float]:
    """The mean, and the openings' squared deviations from it, weighted by their sizes."""
    mean = fmean(value for values in openings for value in values)
    size = fmean(map(len, openings))
    return mean, sum(((sum(values) - mean * len(values)) / size) ** 2 for values in openings)


def _student(freedom: int) -> float:
    """The 97.5th percentile of Student's t, to 0.2%."""
    if freedom <= 4:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    return Z_95 + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3


@dataclasses.dataclass(frozen=True)
class Sprt:
    """A sequential test of H1, that the first engine leads by `elo1`, against H0, by `elo0`.

    `alpha` is the chance of accepting H1 when H0 is true, and `beta` that of the reverse.
    """

    elo0: float
    elo1: float
    alpha: float = 0.05
    beta: float = 0.05

    def __post_init__(self) -> None:
        if not all(isinstance(value, numbers.Real) for value in vars(self).values()):
            raise TypeError("the SPRT's bounds and error rates must be numbers")
        if not -2000 <= self.elo0 < self.elo1 <= 2000:
            raise ValueError("the SPRT needs elo0 below elo1, both from -2000 to 2000")
        if not (0 < self.alpha < 0.5 and 0 < self.beta < 0.5):
            raise ValueError("the SPRT's alpha and beta must be above 0 and below 0.5")


class SprtResult(NamedTuple):
    """Where a sequential test stands."""

    test: Sprt
    llr: float
    """The log-likelihood ratio. The test ends when it leaves `lower` to `upper`."""
    lower: float
    upper: float
    openings: int
    accepted: str | None
    """`H0`, `H1`, or None while the test is open."""

    def to_json(self) -> dict[str, Any]:
        """The test's settings and its state as plain values."""
        fields = self._asdict()
        return {**vars(fields.pop("test")), **fields}


class SequentialTest:
    """The generalised SPRT with a normal model of the openings' mean scores."""

    def __init__(self, test: Sprt) -> None:
        lower = math.log(test.beta / (1 - test.alpha))
        upper = math.log((1 - test.beta) / test.alpha)
        self.result = SprtResult(test, 0.0, lower, upper, 0, None)
        self._scores = [1 / (1 + 10 ** (-lead / 400)) for lead in (test.elo0, test.elo1)]
        self._sum = self._sum_of_squares = 0.0

    def add(self, scores: Iterable[float]) -> None:
        """Count the first engine's scores in the next opening, unless the test has ended."""
        if self.result.accepted:
            return
        score = fmean(scores)
        count = self.result.openings + 1
        self._sum += score
        self._sum_of_squares += score**2
        mean = self._sum / count
        squares = self._sum_of_squares - count * mean**2 + _PRIOR_SQUARES
        # Measuring the variance about each hypothesis keeps a lucky start from ending the test.
        under_h0, under_h1 = (squares + count * (mean - s) ** 2 for s in self._scores)
        llr = count / 2 * math.log(under_h0 / under_h1)
        accepted = "H1" if llr >= self.result.upper else "H0" if llr <= self.result.lower else None
        self.result = self.result._replace(llr=llr, openings=count, accepted=accepted)
