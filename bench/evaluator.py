"""Measures the search that takes an evaluator: its speed, and its strength beside the built-in one.

python bench/evaluator.py speed
python bench/evaluator.py strength --games 400 --nodes 200
"""

import math
import time

import click
import numpy as np

import blokus_fast as bf
from blokus_fast.match import Entrant, play_match


def nothing(leaves: bf.Leaves) -> tuple[np.ndarray, np.ndarray]:
    """An evaluator with no opinion."""
    return np.zeros(len(leaves.actions), np.float32), np.zeros((len(leaves), 2), np.float32)


class Node:
    """A node of the peer: plain PUCT in Python over our own Board, with no opinion either."""

    def __init__(self, board: bf.Board) -> None:
        self.moves = list(board.legal_moves)
        self.children: dict[int, Node] = {}
        self.visits = np.zeros(len(self.moves))
        self.sums = np.zeros(len(self.moves))

    def simulate(self, board: bf.Board) -> float:
        """One simulation, and its value for blue."""
        if not self.moves:
            return float(np.sign(np.subtract(*board.scores())))
        bonus = math.sqrt(1 + self.visits.sum()) / len(self.moves) / (1 + self.visits)
        index = int(np.argmax(self.sums / np.maximum(self.visits, 1) + bonus))
        sign, value = 1 - 2 * board.side, 0.0
        board.push(self.moves[index])
        if index in self.children:
            value = self.children[index].simulate(board)
        else:
            self.children[index] = Node(board)
        board.pop()
        self.visits[index] += 1
        self.sums[index] += sign * value
        return value


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
def speed() -> None:
    """Leaves a second on one thread, over the positions of one duo game."""
    board, player, boards = bf.Board("duo"), bf.Engine(seed=1), []
    while board.move_number < 20:
        boards += [board.copy()] * (board.move_number % 3 == 1)
        board.push(player.play(board, level=6))
    sizes: list[int] = []

    def counted(leaves: bf.Leaves) -> tuple[np.ndarray, np.ndarray]:
        sizes.append(len(leaves))
        return nothing(leaves)

    engine, began = bf.Engine(evaluator=counted, batch=256), time.process_time()
    for board in boards:
        engine.analyse(board, nodes=50_000, top=1)
    ours, began = sum(sizes) / (time.process_time() - began), time.process_time()
    for board in boards:
        root = Node(board)
        for _ in range(2000):
            root.simulate(board)
    theirs = 2000 * len(boards) / (time.process_time() - began)
    full = sum(size for size in sizes if size == 256) / sum(sizes)
    click.echo(f"ours: {ours:,.0f} leaves a second, {full:.0%} of them in full batches of 256")
    click.echo(f"plain Python: {theirs:,.0f}; ratio {ours / theirs:.1f}")


@main.command()
@click.option("--games", default=400, show_default=True)
@click.option("--nodes", default=200, show_default=True)
@click.option("--no-scores", is_flag=True, help="Return only logits and values.")
def strength(games: int, nodes: int, no_scores: bool) -> None:
    """The shipped network as an evaluator, against the built-in engine at equal nodes."""
    shipped = bf.NetworkEvaluator()
    engine = bf.Engine(evaluator=lambda leaves: shipped(leaves)[: 3 - no_scores], seed=1)
    guided = Entrant.bot(engine.play, "evaluator", nodes=nodes)
    click.echo(play_match([guided, f"engine nodes={nodes}"], "duo", games=games, seed=1))


if __name__ == "__main__":
    main()
