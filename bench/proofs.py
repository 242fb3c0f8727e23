"""Checks and times the proofs of who wins."""

import collections
import itertools
import json
import statistics
import subprocess
import sys
import time
from pathlib import Path

import click

import blokus_fast as bf

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))
from brute_force import small_endings, truth

# The peer's solver starts only from here, so it is timed where it is at its best.
MOST_MOVES = 100
PEER = """
import json, sys, time
import blokus_fast as bf
for line in sys.stdin:
    board, began = bf.Board.from_text(line.strip()), time.process_time()
    (best,) = bf.Engine().analyse(board, time=30, top=1)
    print(json.dumps([time.process_time() - began, best.proven, best.win_chance]), flush=True)
"""


def ending(seed: int) -> bf.Board:
    """The first position of a duo game at level 6, past its opening, with few moves left."""
    board, engine = bf.Board("duo"), bf.Engine(seed=seed, memory=4)
    while board.move_number < 14 or sum(map(board.count_moves, board.colors)) > MOST_MOVES:
        board.push(engine.play(board, level=6))
    return board


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.option("--endings", default=1000, show_default=True)
def check(endings: int) -> None:
    """The result and the whole set of moves, beside brute force."""
    counts: collections.Counter[str] = collections.Counter()
    for board in itertools.islice(small_endings(), endings):
        proof = bf.prove(board)
        agrees = (proof.result, set(proof.moves)) == truth(board)
        counts.update(["agree" if agrees else "DIFFER", str(proof.result), board.variant])
    click.echo(dict(counts))
    sys.exit(counts["DIFFER"] > 0)


@main.command()
@click.argument("python")
@click.option("--endings", default=100, show_default=True)
def speed(python: str, endings: int) -> None:
    """CPU time beside the `analyse` of the install that PYTHON runs, asked for one move only."""
    times: dict[str, list[float]] = collections.defaultdict(list)
    agreed = 0
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([python, "-I", "-c", PEER], **pipes) as peer:
        for board in map(ending, range(1000, 1000 + endings)):
            print(board.to_text(), file=peer.stdin, flush=True)
            seconds, proven, chance = json.loads(peer.stdout.readline())
            times["its analyse"].append(seconds)
            for name, top in (("the result and one move", 1), ("and every move", None)):
                began = time.process_time()
                proof = bf.prove(board, top=top)
                times[name].append(time.process_time() - began)
            agreed += proven and proof.result == ("loss", "tie", "win")[round(2 * chance)]
    click.echo(f"Both prove the same result in {agreed} of {endings} endings.")
    theirs = times["its analyse"]
    for name, ours in times.items():
        median = statistics.median(a / b for a, b in zip(theirs, ours, strict=True))
        click.echo(
            f"{name}: {sum(ours):.2f} CPU seconds, {sum(theirs) / sum(ours):.1f} times as fast; "
            f"{median:.1f} times at the median"
        )


if __name__ == "__main__":
    main()
