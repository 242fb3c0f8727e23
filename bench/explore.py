"""Times `blokus-fast explore` on one large file, and on one ten times as large, and recounts.

The games are at level 2. The larger file holds each of them ten times, which saves the tree no
work and no memory: it keeps a row for every move of every game.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click
import psutil

import blokus_fast as bf

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))
from recount import as_counted, recount

OPENING = 6


def game(variant: str, engine: bf.Engine, seed: int) -> bf.Board:
    """A weak engine opens, and the rest is quickly played out with large pieces."""
    board = bf.Board(variant)
    engine.reset(seed)
    while not board.is_game_over():
        if board.move_number <= OPENING:
            board.push(engine.play(board, level=2))
        else:
            moves = board.legal_moves
            board.push(moves[-1 - seed * board.move_number % min(len(moves), 31)])
    return board


def run(*arguments: object) -> tuple[dict, str]:
    """The JSON and the complaints. It prints the time, and the most memory of all processes."""
    command = [sys.executable, "-m", "blokus_fast", "explore", "--json", *map(str, arguments)]
    cpu, began, most = sum(psutil.Process().cpu_times()[2:4]), time.perf_counter(), 0
    with tempfile.TemporaryFile() as out:
        process = psutil.Popen(command, stdout=out, stderr=subprocess.PIPE, text=True)
        while process.poll() is None:
            try:
                most = max(most, sum(p.memory_info().rss for p in [process, *process.children()]))
            except psutil.NoSuchProcess:
                continue
            time.sleep(0.05)
        out.seek(0)
        fields = json.load(out)
    cpu = sum(psutil.Process().cpu_times()[2:4]) - cpu
    click.echo(
        f"{fields['total']:,} games: {time.perf_counter() - began:.1f} s, {cpu:.1f} CPU seconds, "
        f"{most / 2**20:.0f} MB"
    )
    return fields, process.stderr.read()


@click.command(help=__doc__)
@click.option("--game", "variant", default="classic", show_default=True)
@click.option("--games", default=10_000, show_default=True)
@click.option("--times", default=10, show_default=True, help="How much larger the second file is.")
def main(variant: str, games: int, times: int) -> None:
    engine, boards, texts = bf.Engine(memory=4), [], []
    for seed in range(games):
        boards.append(game(variant, engine, seed))
        texts.append(bf.Game.from_board(boards[-1]).dumps())
    with tempfile.TemporaryDirectory() as folder:
        small, large, bad = (Path(folder, f"{name}.blksgf") for name in ("small", "large", "bad"))
        small.write_text("".join(texts))
        large.write_text("".join(texts) * times)
        bad.write_text(texts[0][:100])
        board = bf.Board(variant)
        fields, complaints = run(small, bad)
        total, tallies = recount(boards, board)
        click.echo(f"Equal to a recount: {as_counted(fields, board) == (total, tallies)}")
        click.echo(complaints.strip())
        more = {key: {n: times * v for n, v in tally.items()} for key, tally in tallies.items()}
        equal = as_counted(run(large)[0], board) == (times * total, more)
        click.echo(f"Equal to a recount: {equal}")


if __name__ == "__main__":
    main()
