"""Measures the coach: its key moves and reasons, its puzzles, its ratings and its library."""

import collections
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import click

import blokus_fast as bf
from blokus_fast._play import Trainer, games_folder, profile_named
from blokus_fast._play.rating import rate
from blokus_fast.levels import Limits, level_ratings
from blokus_fast.reviews import Puzzle, puzzles
from blokus_fast.reviews._puzzles import PUZZLE_NODES
from blokus_fast.reviews._weighing import estimate
from causes import COUNTS, Retrial

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))
from reason_referee import confirmed

VARIANTS = ("classic", "duo")
SOLVERS = (2, 4, 6)
PEER = """
import sys, time
import blokus_fast as bf
game, began = bf.Game.loads(sys.argv[1]), time.process_time()
bf.review(game, player=sys.argv[2], engine=bf.Engine(seed=1))
print(time.process_time() - began)
"""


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
@click.argument("python")
@click.option("--games", default=20, show_default=True, help="Of each variant.")
@click.option("--timed", default=5, show_default=True, help="Of those, that PYTHON reviews too.")
@click.option("--keep", type=click.Path(path_type=Path), help="A folder for the reviews' pages.")
def reviews(python: str, games: int, timed: int, keep: Path | None) -> None:
    """Level 3 against level 7, reviewed for the weak seat, and timed beside another install."""
    for variant in VARIANTS:
        counts: collections.Counter[str] = collections.Counter()
        kinds: collections.Counter[str] = collections.Counter()
        for seed in range(games):
            seat = bf.Color(seed % bf.VARIANTS[variant].players)
            board, began = played(variant, seat, 3, 7, seed), time.process_time()
            review = bf.review(board, player=seat, engine=bf.Engine(seed=1))
            if seed < timed:
                counts["CPU seconds, ours"] += time.process_time() - began
                peer = [python, "-I", "-c", PEER, review.game.dumps(), str(seat)]
                counts["CPU seconds, the other's"] += float(subprocess.check_output(peer))
            if keep:
                (keep / f"{variant}{seed}.html").write_text(review.to_html())
            fields = review.to_json()
            for move in fields["moves"]:
                counts["moves proven to throw the game"] += move["thrown"]
                for reason in move["reasons"]:
                    counts["reasons"] += 1
                    counts["confirmed by the referee"] += confirmed(fields, move["number"], reason)
            for move in (fields["moves"][number - 1] for number in fields["key_moves"]):
                kinds.update(reason["kind"] for reason in move["reasons"][:1])
                counts.update(retry(review.game.board(move["number"]), move))
        click.echo(f"{variant}: {dict(kinds.most_common())}")
        click.echo("\n".join(f"  {name}: {number:g}" for name, number in sorted(counts.items())))


def retry(board: bf.Board, move: dict) -> Iterator[str]:
    """What is to be counted about a key move's first reason."""
    yield "key moves"
    reason = next(iter(move["reasons"]), None)
    if not reason or reason["kind"] in COUNTS or not (reason["squares"] or reason["gate"]):
        return
    group, trial = "replies" if "reply" in reason else "other patterns", Retrial(board, move)
    yield group
    if (trial.removed(reason) or 0) >= trial.loss / 2 > 0:
        yield f"{group} without which half the loss goes"
    if placebo := trial.placebo(reason):
        yield f"{group}, tried with a gate drawn by lot"
        if (trial.removed(placebo) or 0) >= trial.loss / 2 > 0:
            yield f"{group}, tried with a gate drawn by lot, and passed"


@main.command()
@click.option("--tries", default=40, show_default=True, help="For each solver and variant.")
def solvers(tries: int) -> None:
    """Levels 2, 4 and 6 train as people do, and then each tries every puzzle that any has seen."""
    for variant in VARIANTS:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["XDG_STATE_HOME"] = folder
            seen, waits = {}, []
            for level in SOLVERS:
                trainer = Trainer(profile_named(f"level {level}"), variant, seed=level)
                for number in range(tries):
                    began = time.process_time()
                    puzzle = trainer.next()
                    waits.append(time.process_time() - began)
                    seen[puzzle.key] = puzzle
                    trainer.prepare()
                    trainer.record(puzzle, solved=solves(puzzle, level, number))
                click.echo(f"{variant}, level {level}: {trainer.progress()}")
        first = waits[::tries]
        later = [wait for number, wait in enumerate(waits) if number % tries]
        click.echo(
            f"  CPU seconds to a first puzzle: {max(first):.2f}; to any next: {max(later):.3f}"
        )
        ranked = sorted(seen.values(), key=lambda puzzle: puzzle.difficulty)
        for third in range(3):
            group = ranked[third * len(ranked) // 3 : (third + 1) * len(ranked) // 3]
            shares = (
                statistics.fmean(solves(p, level, seed) for p in group for seed in range(100, 120))
                for level in SOLVERS
            )
            click.echo(
                f"  {len(group)} puzzles from {group[0].difficulty} to {group[-1].difficulty}: "
                + ", ".join(f"{share:.0%}" for share in shares)
            )


def solves(puzzle: Puzzle | None, level: int, seed: int) -> bool:
    """Whether a level finds every move of the solution."""
    engine = bf.Engine(seed=seed, memory=4)
    while puzzle and engine.play(puzzle.board, level=level) == puzzle.solution.move:
        puzzle = puzzle.sequel
    return puzzle is None


@main.command("puzzles")
@click.option("--count", default=30, show_default=True, help="Of each variant.")
def check_puzzles(count: int) -> None:
    """How many keep their answer under a search twenty times as long."""
    for variant in VARIANTS:
        found = list(puzzles(variant=variant, count=count, seed=1))
        longer = Limits(nodes=20 * PUZZLE_NODES)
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
