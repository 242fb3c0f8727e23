"""Ranks first two pieces for red and green in classic by playing them out, for the opening book.

    python bench/book.py

The lines are all those that get furthest from the corner. One colour plays the line, and its rivals
each draw one that heads straight for the centre. Level 6 plays on for six rounds, and the network
judges the result. Each stage keeps the best lines for more games. The last has fresh games, and
compares those lines and the book's, which are starred, with a search that has no book.
"""

import functools
import random

import click
import numpy as np

import blokus_fast as bf
from blokus_fast._processes.executors import open_executor, usable_cores
from blokus_fast.engine._book import COLORS, Line, book_lines
from blokus_fast.match._statistics import estimate_mean

PLIES = 32
LEVEL = 6
NODES = 64  # Of the search without a book.
STAGES = ((24, 30), (200, 3))  # Games for each line, and how many lines go on.


def moves_after(*played: bf.Move) -> list[bf.Move]:
    """Blue's moves that get furthest from its corner."""
    board = bf.Board()
    for move in played:
        board.push_as("blue", move)
    reach = {move: max(x - y for x, y in move.cells) for move in board.moves("blue")}
    return [move for move in reach if reach[move] == max(reach.values())]


LINES = [(first, second) for first in moves_after() for second in moves_after(first)]
STRAIGHT = [line for line in LINES if "c18" in line[0].squares and "f15" in line[1].squares]


def margin(engine: bf.Engine, line: Line | None, seed: int) -> float:
    """Our colour's expected lead. With one seed, every line meets the same rivals."""
    board, ours = bf.Board(), COLORS[seed % len(COLORS)]
    lines = random.Random(seed).choices(STRAIGHT, k=len(board.colors))
    engine.reset(seed)
    for piece in range(2):
        for color in board.colors:
            if (own := line if color == ours else lines[color]) is None:
                board.push(engine.play(board, nodes=NODES))
            else:
                board.push(own[piece].rotated(board.size, color))
    while len(board.history) < PLIES and not board.is_game_over():
        board.push(engine.play(board, level=LEVEL))
    scores = engine.evaluate([board]).scores[0]
    return float(scores[ours] - np.delete(scores, ours).mean())


def margins(network: str | None, seeds: range, line: Line | None) -> list[float]:
    """One line's margin in each game."""
    engine = bf.Engine(network=network, memory=4, book=False)
    return [margin(engine, line, seed) for seed in seeds]


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(2), default=1500, help="In the last stage.")
@click.option("--jobs", "-j", default=usable_cores())
@click.option("--network", help="A file, instead of the shipped network.")
def main(games: int, jobs: int, network: str | None) -> None:
    lines, seeds = LINES, range(0)
    booked = [line for line in LINES if line in book_lines()]
    with open_executor(jobs) as executor:
        for count, kept in STAGES:
            seeds = range(seeds.stop, seeds.stop + count)
            found = list(executor.map(functools.partial(margins, network, seeds), lines))
            lines = [lines[i] for i in np.argsort(-np.mean(found, axis=1))[:kept]]
        lines = list(dict.fromkeys(booked + lines))
        task = functools.partial(margins, network, range(seeds.stop, seeds.stop + games))
        searched, *found = executor.map(task, [None, *lines])
    gains = np.array(found) - searched
    click.echo(f"Points gained on a search without a book, in {games} games:")
    for i in np.argsort(-gains.mean(axis=1)):
        mean, _, high = estimate_mean([[gain] for gain in gains[i]])
        star = "*" if lines[i] in booked else " "
        click.echo(f"{star} {mean:+.2f} +-{high - mean:.2f}  {lines[i][0]} {lines[i][1]}")


if __name__ == "__main__":
    main()
