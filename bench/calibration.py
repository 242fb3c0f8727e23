"""Compares predicted win chances with the results of fresh self-play games.

    python bench/calibration.py duo classic --games 1000

Every side's chance at every move is sorted into tenths. Predictions within a game are correlated,
so each tenth's 95% interval is taken over games.
"""

import functools

import click
import numpy as np

import blokus_fast as bf
from blokus_fast._system.executors import open_executor, usable_cores


def play(variant: str, nodes: int, seed: int) -> np.ndarray:
    """For each tenth: the number of predictions, their sum, and the sum of the results."""
    board, engine, chances = bf.Board(variant), bf.Engine(seed=seed), []
    for _ in board.colors:
        board.push(engine.play(board, level=2))
    while not board.is_game_over():
        board.push(engine.play(board, nodes=nodes))
        chances.append(engine.last_analysis[0].win_chances)
    winners = board.winners()
    won = [(side in winners) / len(winners) for side in range(board.info.sides)]
    predicted, results = np.ravel(chances), np.tile(won, len(chances))
    tenths = np.minimum(predicted * 10, 9).astype(int)
    return np.array([np.bincount(tenths, weights, 10) for weights in (None, predicted, results)])


@click.command(help=__doc__)
@click.argument("variants", nargs=-1, required=True)
@click.option("--games", default=1000, show_default=True)
@click.option("--nodes", default=50, show_default=True)
@click.option("--seed", default=0, show_default=True, help="Of the first game.")
@click.option("--jobs", "-j", default=usable_cores())
def main(variants: tuple[str, ...], games: int, nodes: int, seed: int, jobs: int) -> None:
    for variant in variants:
        with open_executor(jobs) as executor:
            task = functools.partial(play, variant, nodes)
            sums = np.array(list(executor.map(task, range(seed, seed + games), chunksize=20)))
        counts, predicted, won = sums.sum(axis=0)
        gaps = (won - predicted) / counts
        spread = np.sqrt(((sums[:, 2] - sums[:, 1] - gaps * sums[:, 0]) ** 2).sum(axis=0)) / counts
        click.echo(f"{variant}: {games} games at {nodes} nodes, worst gap {abs(gaps).max():.1%}")
        for row in zip(predicted / counts, won / counts, 1.96 * spread, counts, strict=True):
            click.echo("  predicted {:5.1%}, won {:5.1%} +-{:4.1%} of {:.0f}".format(*row))


if __name__ == "__main__":
    main()
