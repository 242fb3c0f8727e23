"""Compares predicted win chances with the results of fresh self-play games.

    python bench/calibration.py duo classic --games 1000

Every side's chance at every move is sorted into tenths. Predictions within a game are correlated,
so each tenth's 95% interval is taken over games.
"""

import functools
from pathlib import Path

import click
import numpy as np

import blokus_fast as bf
from blokus_fast import _networks
from blokus_fast._processes.executors import open_executor, usable_cores

POWERS = np.linspace(0.6, 1.6, 51)  # Tried on top of the network's own.


def play(variant: str, network: str | None, nodes: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Each side's chance after each move, and its share of the win."""
    board, engine, chances = bf.Board(variant), bf.Engine(seed=seed, network=network), []
    for _ in board.colors:
        board.push(engine.play(board, level=2))
    while not board.is_game_over():
        board.push(engine.play(board, nodes=nodes))
        chances.append(engine.last_analysis[0].win_chances)
    winners = board.winners()
    won = [(side in winners) / len(winners) for side in range(board.info.sides)]
    return np.array(chances), np.tile(won, (len(chances), 1))


def tenths(chances: np.ndarray, won: np.ndarray) -> np.ndarray:
    """For each tenth: the number of predictions, their sum, and the sum of the results."""
    tenth = np.minimum(chances.ravel() * 10, 9).astype(int)
    return np.array([np.bincount(tenth, w, 10) for w in (None, chances.ravel(), won.ravel())])


def best_power(chances: np.ndarray, won: np.ndarray) -> float:
    """The power with the least squared error."""

    def error(power: float) -> float:
        sharp = chances**power
        return ((sharp / sharp.sum(axis=1, keepdims=True) - won) ** 2).sum()

    return float(min(POWERS, key=error))


@click.command(help=__doc__)
@click.argument("variants", nargs=-1, required=True)
@click.option("--games", default=1000, show_default=True)
@click.option("--nodes", default=50, show_default=True)
@click.option("--seed", default=0, show_default=True, help="Of the first game.")
@click.option("--jobs", "-j", default=usable_cores())
@click.option("--network", help="A file, instead of the shipped network.")
@click.option("--fit", is_flag=True, help="Store the best power there. Check it with another seed.")
def main(
    variants: tuple[str, ...], games: int, nodes: int, seed: int, jobs: int, network: str, fit: bool
) -> None:
    if fit and not network:
        raise click.UsageError("--fit needs --network")
    for variant in variants:
        with open_executor(jobs) as executor:
            task = functools.partial(play, variant, network, nodes)
            played = list(executor.map(task, range(seed, seed + games), chunksize=20))
        sums = np.array([tenths(*game) for game in played])
        counts, predicted, won = sums.sum(axis=0)
        gaps = (won - predicted) / counts
        spread = np.sqrt(((sums[:, 2] - sums[:, 1] - gaps * sums[:, 0]) ** 2).sum(axis=0)) / counts
        click.echo(f"{variant}: {games} games at {nodes} nodes, worst gap {abs(gaps).max():.1%}")
        for row in zip(predicted / counts, won / counts, 1.96 * spread, counts, strict=True):
            click.echo("  predicted {:5.1%}, won {:5.1%} +-{:4.1%} of {:.0f}".format(*row))
        if fit:
            loaded = _networks.load(network)
            power = best_power(*map(np.concatenate, zip(*played, strict=True)))
            sharpening = round(loaded.sharpening * power, 2)
            _networks.save(Path(network), loaded.described(loaded.recipe.decode(), sharpening))
            click.echo(f"  stored the sharpening {sharpening}")


if __name__ == "__main__":
    main()
