"""Finds where several search parameters should go, all in one run of self-play.

    python bench/tune.py classic exploration=0.05:0.4 first_play=0.01:0.1 --games 500

Every side of every game draws each parameter at random from its range: by ratio, or evenly if the
range starts at 0. A parabola for each parameter is then fitted to the sides' margins. Confirm a
change afterwards with `blokus-fast match --sprt`, at equal time.
"""

import functools
import random

import click
import numpy as np

import blokus_fast as bf
from blokus_fast._processes.executors import open_executor, usable_cores
from blokus_fast.engine._engine import tune

Ranges = dict[str, tuple[float, float]]


def value_at(low: float, high: float, place: float) -> float:
    """The value at a place from -1 to 1 in a range."""
    share = (place + 1) / 2
    return low * (high / low) ** share if low > 0 else low + (high - low) * share


def play(variant: str, ranges: Ranges, nodes: int, network: str | None, seed: int) -> np.ndarray:
    """A row for each side: its places in the ranges, then its margin."""
    rng, board = random.Random(seed), bf.Board(variant)
    places = [[rng.uniform(-1, 1) for _ in ranges] for _ in range(board.info.sides)]
    engines, budgets = [], []
    for own in places:
        values = {name: value_at(*ranges[name], at) for name, at in zip(ranges, own, strict=True)}
        budgets.append(round(values.pop("nodes", nodes)))
        engines.append(bf.Engine(seed=rng.getrandbits(32), network=network))
        tune(engines[-1], values)
    opener = bf.Engine(seed=seed, network=network)
    for _ in board.colors:
        board.push(opener.play(board, level=4))
    while not board.is_game_over():
        board.push(engines[board.side].play(board, nodes=budgets[board.side]))
    scores = np.array(board.side_scores())
    if board.info.side_of.count(0) == 1:
        scores = np.minimum(scores, 0)  # The bonus would add noise and change no result.
    return np.column_stack([places, (scores - scores.mean()) * len(scores) / (len(scores) - 1)])


@click.command(help=__doc__)
@click.argument("variant")
@click.argument("parameters", nargs=-1, required=True, metavar="NAME=LOW:HIGH...")
@click.option("--games", default=500, show_default=True)
@click.option("--nodes", default=500, show_default=True, help="Unless `nodes` has a range.")
@click.option("--network")
@click.option("--seed", default=1, show_default=True)
@click.option("--jobs", "-j", default=usable_cores())
def main(
    variant: str,
    parameters: tuple[str, ...],
    games: int,
    nodes: int,
    network: str | None,
    seed: int,
    jobs: int,
) -> None:
    ranges: Ranges = {}
    for parameter in parameters:
        name, low, high = parameter.replace("=", ":").split(":")
        ranges[name] = float(low), float(high)
    with open_executor(jobs) as executor:
        task = functools.partial(play, variant, ranges, nodes, network)
        rows = np.array(list(executor.map(task, range(seed * games, (seed + 1) * games))))
    sides = rows.shape[1]
    terms = np.concatenate([rows[..., :-1], rows[..., :-1] ** 2], axis=2)
    # A side's margin depends on how it differs from the others, and on its seat.
    terms = (terms - terms.mean(axis=1, keepdims=True)) * sides / (sides - 1)
    terms = terms.reshape(games * sides, -1)
    margins = (rows[..., -1] - rows[..., -1].mean(axis=0)).ravel()
    fit, squares, *_ = np.linalg.lstsq(terms, margins)
    spread = np.linalg.inv(terms.T @ terms) * squares[0] / (games * (sides - 1) - len(fit))
    errors = 1.96 * np.sqrt(np.diag(spread))
    click.echo("Points of margin at each end of the range, against its middle (95% intervals)")
    for i, (name, span) in enumerate(ranges.items()):
        slope, bend, error = fit[i], fit[len(ranges) + i], np.hypot(*errors[i :: len(ranges)])
        low, middle, high = (value_at(*span, place) for place in (-1, 0, 1))
        click.echo(
            f"{name:18} {low:.3g}: {bend - slope:+.1f}   {middle:.3g}: 0   "
            f"{high:.3g}: {bend + slope:+.1f}   +-{error:.1f}; slope +-{errors[i]:.1f}"
        )


if __name__ == "__main__":
    main()
