"""Compares the search's speed with that of another install, such as the last release, in one run.

    python bench/nodes.py /path/to/other/python

Both search the same classic positions in turn, many times, and the median ratio counts. The other
install has its shipped network. Ours has that network too, then the same in 8 bits, then its own.
"""

import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import click

import blokus_fast as bf
from blokus_fast import _core, _networks

SEARCH = """
import sys, time, blokus_fast as bf
engine = bf.Engine(seed=1, network=sys.argv[1] or None)
for line in sys.stdin:
    board, began = bf.Board.from_text(line), time.process_time()
    engine.reset(1)
    nodes = engine.analyse(board, nodes=3000, top=1).nodes
    print(nodes / (time.process_time() - began), flush=True)
"""
FIND = "import blokus_fast; print(*blokus_fast.__path__)"


def compare(other: str, network: Path, texts: list[str]) -> str:
    """Our nodes a second with `network`, the other install's, and the ratio."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with (
        subprocess.Popen([sys.executable, "-c", SEARCH, network], **pipes) as ours,
        subprocess.Popen([other, "-I", "-c", SEARCH, ""], **pipes) as theirs,
    ):

        def rate(process: subprocess.Popen[str], text: str) -> float:
            print(text, file=process.stdin)
            return float(process.stdout.readline())

        pairs = [(rate(ours, text), rate(theirs, text)) for text in texts]
    first, second = map(statistics.median, zip(*pairs, strict=True))
    return f"{first:,.0f} to {second:,.0f}, {statistics.median(a / b for a, b in pairs):.2f}x"


@click.command(help=__doc__)
@click.argument("other")
@click.option(
    "--network",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    default=Path(_networks.__file__).with_name("classic.blknet"),
    help="Our own, if not the shipped one.",
)
@click.option("--rounds", default=5, show_default=True, help="Times through the positions.")
def main(other: str, network: Path, rounds: int) -> None:
    board, engine, texts = bf.Board(), bf.Engine(seed=1), []
    while board.move_number < 48:
        board.push(engine.play(board, level=6))
        texts += [board.to_text()] * (board.move_number % 5 == 0)
    package = subprocess.check_output([other, "-I", "-c", FIND], text=True).strip()
    theirs = next(Path(package).glob("*networks/classic.blknet"))
    loaded = _networks.load(theirs)
    click.echo(f"Nodes a second on {bf.kernel()}, ours to theirs")
    with tempfile.TemporaryDirectory() as folder:
        rounded = Path(folder, "rounded.blknet")
        _networks.save(rounded, loaded._replace(core=_core.Weights(loaded.core.to_bytes(), True)))
        rows = {"their network": theirs, "the same in 8 bits": rounded, "our own": network}
        for name, path in rows.items():
            click.echo(f"{name:20}{compare(other, path, texts * rounds)}")


if __name__ == "__main__":
    main()
