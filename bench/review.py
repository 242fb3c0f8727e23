"""Plants a blunder in each of several engine games, and counts how often a review finds it.

The blunder is chosen by the rules alone, without asking the engine: on a random one of its third
to eighth turns, a colour plays its smallest piece wherever that leaves it the fewest legal moves.
"""

import random
import statistics
import time

import click

import blokus_fast as bf

TURNS = range(2, 8)


def blunder(board: bf.Board) -> bf.Move:
    """The placement of the mover's smallest piece that blocks the mover most."""
    color = board.turn

    def moves_left(move: bf.Move) -> int:
        after = board.copy()
        after.push(move)
        return after.count_moves(color)

    return min(board.moves(piece=board.legal_moves[0].piece), key=moves_left)


def planted_game(variant: str, engine: bf.Engine, nodes: int, seed: int) -> tuple[bf.Board, int]:
    """A finished game and the number of its blunder."""
    board = bf.Board(variant)
    colors = len(board.colors)
    number = 1 + random.Random(seed).randrange(TURNS.start * colors, TURNS.stop * colors)
    while not board.is_game_over():
        planted = board.move_number == number
        board.push(blunder(board) if planted else engine.play(board, nodes=nodes))
    return board, number


@click.command(help=__doc__)
@click.option("--game", "variant", type=click.Choice(list(bf.VARIANTS)), default="classic")
@click.option("--games", type=click.IntRange(min=1), default=10, show_default=True)
@click.option("--play-nodes", default=10_000, show_default=True, help="For a move of the games.")
@click.option("--review-nodes", type=int, help="For a move of the reviews.  [default: as review]")
@click.option("--network", help="A network file, or 'handmade'.")
@click.option("--seed", default=1, show_default=True, help="Of the first game.")
def main(
    variant: str,
    games: int,
    play_nodes: int,
    review_nodes: int | None,
    network: str | None,
    seed: int,
) -> None:
    flagged, walls, cpus = 0, [], []
    print("seed  moves  blunder  its rank  its cost  worst other  seconds")
    for game_seed in range(seed, seed + games):
        player = bf.Engine(seed=game_seed, network=network)
        board, number = planted_game(variant, player, play_nodes, game_seed)

        wall, cpu = time.perf_counter(), time.process_time()
        reviewer = bf.Engine(seed=-game_seed, network=network)
        review = bf.review(board, engine=reviewer, nodes=review_nodes)
        walls.append(time.perf_counter() - wall)
        cpus.append(time.process_time() - cpu)

        flagged += [move.number for move in review.key_moves[:1]] == [number]
        cost = review.moves[number - 1].cost
        others = [move.cost for move in review.moves if move.number != number]
        rank = 1 + sum(other >= cost for other in others)
        print(
            f"{game_seed:>4}  {len(review.moves):>5}  {number:>7}  {rank:>8}  {cost:>8.1f}  "
            f"{max(others):>11.1f}  {walls[-1]:>7.1f}",
            flush=True,
        )
    print(f"The blunder was flagged as the worst move in {flagged} of {games} {variant} games.")
    print(
        f"A review took {statistics.mean(walls):.1f} s on average ({statistics.mean(cpus):.1f} s "
        f"of CPU) and at most {max(walls):.1f} s."
    )


if __name__ == "__main__":
    main()
