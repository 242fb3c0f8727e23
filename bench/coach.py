"""Measures the coach: its key moves and reasons, its puzzles, its ratings and its library."""

import collections
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click

import blokus_fast as bf
from blokus_fast._play.library import games_folder
from blokus_fast._play.rating import rate
from blokus_fast.levels import Limits, level_ratings
from blokus_fast.reviews import _practice, puzzles
from blokus_fast.reviews._search import usual_effort
from blokus_fast.reviews._weighing import estimate

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))
from reason_referee import confirmed

VARIANTS = ("duo", "classic")


def played(variant: str, seat: int, own: int, others: int, seed: int) -> bf.Board:
    """A game of one level in one seat against another in the rest."""
    board = bf.Board(variant)
    engines = [bf.Engine(seed=4 * seed + player, memory=4) for player in range(4)]
    while not board.is_game_over():
        board.push(engines[board.player].play(board, level=own if board.player == seat else others))
    return board


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.option("--games", default=20, show_default=True, help="Of each variant.")
def reviews(games: int) -> None:
    """Level 3 against level 7. The second review has another seed, and a fifth more nodes."""
    counts: collections.Counter[str] = collections.Counter()
    for variant, seed in ((variant, seed) for seed in range(games) for variant in VARIANTS):
        seat = bf.Color(seed % bf.VARIANTS[variant].players)
        board, began = played(variant, seat, 3, 7, seed), time.process_time()
        first = bf.review(board, player=seat, engine=bf.Engine(seed=1))
        counts["CPU seconds"] += round(time.process_time() - began)
        nodes = round(1.2 * (usual_effort(len(board.history)).nodes or 0))
        second = bf.review(board, player=seat, engine=bf.Engine(seed=2), nodes=nodes)
        keys, fields = first.key_moves, first.to_json()
        numbers = [move.number for move in keys]
        counts["games"] += 1
        counts["key moves"] += len(keys)
        counts["of them its own"] += sum(move.player == seat for move in keys)
        counts["of them with a reason"] += sum(bool(move.reasons) for move in keys)
        for name, review in (("own", first), ("the second review's", second)):
            own = (move for move in review.moves if move.player == seat)
            largest = max(own, key=lambda move: move.fall).number
            counts[f"{name} largest fall is among the first two"] += largest in numbers[:2]
        counts["same first key move"] += numbers[:1] == [m.number for m in second.key_moves[:1]]
        counts["its blunders"] += first.summaries[seat].errors["blunder"]
        for move in fields["moves"]:
            for reason in move["reasons"]:
                counts["reasons"] += 1
                counts["confirmed by the referee"] += confirmed(fields, move["number"], reason)
        click.echo(dict(counts), err=True)
    click.echo("\n".join(f"{name}: {number}" for name, number in counts.items()))


@main.command("puzzles")
@click.option("--count", default=50, show_default=True, help="Of each variant.")
def check_puzzles(count: int) -> None:
    """How many keep their answer under a search twenty times as long."""
    for variant in VARIANTS:
        found = list(puzzles(variant=variant, count=count, seed=1))
        longer = Limits(nodes=20 * _practice.PUZZLE_NODES)
        kept = sum(
            estimate(bf.Engine(), p.board, longer, 4)[0].move == p.solution.move for p in found
        )
        proven = sum(puzzle.solution.proven for puzzle in found)
        click.echo(f"{variant}: {kept} of {len(found)} kept; {proven} proven")


@main.command()
@click.option("--careers", default=20, show_default=True, help="For each level and variant.")
def ratings(careers: int) -> None:
    """Levels 2, 4 and 6 each play 30 games against the levels suggested to them."""
    seeds = random.Random(1)
    for variant, level in ((variant, level) for variant in VARIANTS for level in (2, 4, 6)):
        errors, covered = [], 0
        for _ in range(careers):
            games: list[list[tuple[int, float]]] = []
            for number in range(30):
                rival, seat = rate(variant, games).level, number % bf.VARIANTS[variant].players
                scores = played(variant, seat, level, rival, seeds.getrandbits(60)).scores()
                own = scores.pop(seat)
                known = level_ratings(variant)[rival]
                games.append([(known, (own > other) + (own == other) / 2) for other in scores])
            rating = rate(variant, games)
            errors.append(abs(rating.value - level_ratings(variant)[level]))
            covered += errors[-1] < 2 * rating.deviation
        click.echo(
            f"{variant}, level {level}: median error {statistics.median(errors):.0f}, "
            f"{covered} of {careers} within the interval"
        )


@main.command()
def library() -> None:
    """Seconds for `blokus-fast games` on 5,000 rated games, the first time and the second."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_STATE_HOME"] = folder
        games_folder().mkdir(parents=True)
        game = bf.Game.from_board(played("classic", 0, 3, 3, 1))
        begin = "begin by=host id=NUMBER seats=human,engine:3,engine:3,engine:3 ratings=0"
        moves = (
            f"move {color + 1}={move} by={'engine' if color else 'host'} seat={int(color)} at=1"
            for color, move in game.board().history
        )
        game.root.properties["BFPLAY"] = ["3", begin + ",1220" * 3, *moves]
        for number in range(5000):
            text = game.dumps().replace("NUMBER", str(number))
            (games_folder() / f"{number}.blksgf").write_text(text)
        for name in ("first", "second"):
            began = time.perf_counter()
            text = subprocess.check_output(
                [sys.executable, "-m", "blokus_fast", "games"], text=True
            )
            click.echo(f"{name}: {time.perf_counter() - began:.2f} s; {text.splitlines()[0]}")


if __name__ == "__main__":
    main()
