"""How many solo puzzles `solve` completes on one thread, and in how many CPU seconds.

It starts from the empty board, and from the first moves of the engine's classic games. The referee
of the tests, which shares no code with the package, checks every solution.
"""

import statistics
import sys
import time
from pathlib import Path

import click

import blokus_fast as bf
from blokus_fast.vector import SYMMETRIES

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from referee import Referee


def openings(count: int, length: int, nodes: int) -> list[bf.Board]:
    """Different openings of the engine that have no symmetry, replayed on solo boards."""
    found: dict[int, bf.Board] = {}
    for seed in range(100 * count):
        engine, game, board = bf.Engine(seed=seed), bf.Board("classic"), bf.Board("solo")
        for _ in range(length):
            move = engine.play(game, nodes=nodes)
            game.push(move)
            board.push(move)
        covered = board.to_numpy() >= 0
        if not any((turn.planes(covered) == covered).all() for turn in SYMMETRIES[1:]):
            found[board.key()] = board
        if len(found) == count:
            return list(found.values())
    raise click.ClickException(f"the engine plays only {len(found)} different openings")


def report(title: str, boards: list[bf.Board], limit: float) -> None:
    """Solve each board with a seed of its own, and print one line."""
    seconds, left, ends = [], [], set()
    for seed, board in enumerate(boards):
        began = time.process_time()
        solution = bf.solve(board, time=limit, seed=seed)
        seconds.append(time.process_time() - began)
        referee = Referee("solo")
        for _, move in board.history + solution.placements:
            referee.play(move)
        left.append(-sum(min(score, 0) for score in referee.scores()))
        ends.add(frozenset(solution.placements))
    print(
        f"{title:<16} {left.count(0)} of {len(boards)} complete within {limit:g} s, "
        f"{len(ends)} different; CPU seconds: median {statistics.median(seconds):.3f}, "
        f"most {max(seconds):.3f}" + (f"; squares left {left}" if any(left) else "")
    )


@click.command(help=__doc__)
@click.option("--count", default=10, show_default=True, help="Puzzles of each kind.")
@click.option("--moves", default=[8], multiple=True, show_default=True, help="Opening length.")
@click.option("--time", "limit", default=30.0, show_default=True, help="Seconds for an opening.")
@click.option("--nodes", default=500, show_default=True, help="The engine's nodes a move.")
def main(count: int, moves: tuple[int, ...], limit: float, nodes: int) -> None:
    print(f"kernel {bf.kernel()}")
    report("empty board", [bf.Board("solo")] * count, 1)
    for length in moves:
        report(f"{length} engine moves", openings(count, length, nodes), limit)


if __name__ == "__main__":
    main()
