"""Rates the dial of levels, by playing each step against the one below from the empty board.

    python bench/ladder.py duo

Level 1 has a rating of 800. Up to level 7, each half step adds its Elo. Above it, games are too
slow for that. There the gain from doubling the nodes is taken to shrink by a constant factor, and
that curve is fitted to all the games. It also rates the levels above --highest, which are not
played. The same command continues in the same folder.
"""

import itertools
import math
from pathlib import Path
from typing import Any

import click
import numpy as np

from blokus_fast._elo import PER_LOGIT
from blokus_fast._processes import open_executor, usable_cores
from blokus_fast.levels import LEVELS, Limits
from blokus_fast.match import Standing, play_match
from blokus_fast.variants import find_variant

FIRST_RATING = 800
FITTED = (7, 7.25, 7.5, 7.75, 8, 8.5, 9)
STEPS = (*(level for level in LEVELS if level < FITTED[0]), *FITTED)


def play_step(
    variant: str, low: float, high: float, most: int, seconds: float, **given: Any
) -> Standing:
    """How the higher level did, in as many rounds of seats as the CPU time allows."""
    sides = find_variant(variant).sides
    pair, games = (f"engine level={high}", f"engine level={low}"), sides
    while True:
        ours, theirs = play_match(pair, variant, games=games, openings="none", **given).standings
        cost = (ours.cpu_seconds + (sides - 1) * theirs.cpu_seconds) * find_variant(variant).players
        affordable = min(most, int(seconds * sides / cost), 8 * games) // sides * sides
        if affordable <= games:
            return ours
        games = affordable


def fit(scores: np.ndarray, games: np.ndarray) -> np.ndarray:
    """The likeliest Elo above level 7 of each of FITTED, from the first steps' scores."""
    nodes = np.array([Limits(level=level).without_level().nodes for level in FITTED])
    doublings = np.log2(nodes / nodes[0])
    gains, factors = np.meshgrid(np.arange(2, 300.0), np.arange(0.7, 0.999, 0.005))
    curves = gains[..., None] * (1 - factors[..., None] ** doublings) / (1 - factors[..., None])
    chances = 1 / (1 + np.exp(-np.diff(curves)[..., : len(scores)] / PER_LOGIT))
    likelihood = (games * (scores * np.log(chances) + (1 - scores) * np.log1p(-chances))).sum(-1)
    return curves[np.unravel_index(likelihood.argmax(), likelihood.shape)]


@click.command(help=__doc__)
@click.argument("variant")
@click.option("--games", default=1200, show_default=True, help="The most for one step.")
@click.option("--seconds", default=600.0, show_default=True, help="CPU time for one step.")
@click.option("--highest", default=8.0, show_default=True, help="The last level to play.")
@click.option("--seed", default=1, show_default=True)
@click.option("--jobs", "-j", default=usable_cores())
@click.option("--output", "-o", type=click.Path(path_type=Path), default="match-ladder")
def main(
    variant: str, games: int, seconds: float, highest: float, seed: int, jobs: int, output: Path
) -> None:
    steps = []
    with open_executor(jobs) as executor:
        for low, high in itertools.pairwise(level for level in STEPS if level <= highest):
            folder = output / variant / str(high)
            given = {"seed": seed, "folder": folder, "executor": executor}
            steps.append(ours := play_step(variant, low, high, games, seconds, **given))
            click.echo(
                f"{high} against {low}: {ours.games} games, "
                + "{:.1%} ({:.1%} to {:.1%}), ".format(*ours.score)
                + "{:+.0f} Elo ({:+.0f} to {:+.0f}), ".format(*ours.elo)
                + f"{ours.cpu_seconds:.3f} CPU s a game"
            )
    measured, slow = steps[: STEPS.index(FITTED[0])], steps[STEPS.index(FITTED[0]) :]
    if sweeps := [
        high for high, step in zip(STEPS[1:], measured, strict=False) if math.isinf(step.elo.value)
    ]:
        raise click.ClickException(f"the step to {sweeps[0]} was a sweep: give it more --games")
    ratings = np.cumsum([0, *(step.elo.value for step in measured)])
    ratings += FIRST_RATING - ratings[STEPS.index(1)]
    if len(slow) > 1:
        scores, counts = np.array([(step.score.value, step.games) for step in slow]).T
        draws = np.random.default_rng(seed).binomial(counts.astype(int), scores, (400, len(slow)))
        gains = fit(scores, counts)
        others = [fit(draw / counts, counts) for draw in draws]
        bounds = np.percentile(others, [2.5, 97.5], axis=0).T
        for level, gain, (low, high) in zip(FITTED, gains, bounds, strict=True):
            click.echo(f"{level} is {gain:.0f} above 7 ({low:.0f} to {high:.0f})")
        ratings = np.append(ratings, ratings[-1] + gains[1:])
    found = zip(STEPS, np.round(ratings, -1).astype(int).tolist(), strict=False)
    click.echo(f"Ratings: { {level: rating for level, rating in found if level in LEVELS} }")


if __name__ == "__main__":
    main()
