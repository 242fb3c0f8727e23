"""Compares the search's speed with that of another install, such as the last release, in one run.

    python bench/nodes.py /path/to/other/python --network four-blocks.blknet

Both search the same classic positions in turn, many times, and the median ratio counts.
"""

import statistics
import subprocess
import sys

import click

import blokus_fast as bf

SEARCH = """
import sys, time, blokus_fast as bf
engine = bf.Engine(seed=1, network=sys.argv[1] or None)
for line in sys.stdin:
    board, began = bf.Board.from_text(line), time.process_time()
    engine.reset(1)
    nodes = engine.analyse(board, nodes=3000, top=1).nodes
    print(nodes / (time.process_time() - began), flush=True)
"""


@click.command(help=__doc__)
@click.argument("other")
@click.option("--network", default="", help="Ours, if not the shipped one.")
@click.option("--rounds", default=5, show_default=True, help="Times through the positions.")
def main(other: str, network: str, rounds: int) -> None:
    board, engine, texts = bf.Board(), bf.Engine(seed=1), []
    while board.move_number < 48:
        board.push(engine.play(board, level=6))
        texts += [board.to_text()] * (board.move_number % 5 == 0)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with (
        subprocess.Popen([sys.executable, "-c", SEARCH, network], **pipes) as ours,
        subprocess.Popen([other, "-I", "-c", SEARCH, ""], **pipes) as theirs,
    ):

        def rate(process: subprocess.Popen[str], text: str) -> float:
            print(text, file=process.stdin)
            return float(process.stdout.readline())

        pairs = [(rate(ours, text), rate(theirs, text)) for text in texts * rounds]
    first, second = map(statistics.median, zip(*pairs, strict=True))
    ratio = statistics.median(a / b for a, b in pairs)
    click.echo(f"nodes a second on {bf.kernel()}: {first:,.0f} to {second:,.0f}, {ratio:.2f}x")


if __name__ == "__main__":
    main()
