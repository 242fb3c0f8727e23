"""Compares the search's speed with that of another install, or of the JavaScript package.

    python bench/nodes.py --python /path/to/other/python --package /path/to/js/package

All search the same classic positions in turn, many times, each with its shipped network. The median
ratio counts. Python searches on its best kernel, and on AVX2 if that is another. It is timed
analysing, and also playing, where it uses the league weights.
"""

import contextlib
import os
import statistics
import subprocess
import sys
from pathlib import Path

import click

import blokus_fast as bf
from blokus_fast import _core

NODES = 3000
PYTHON = f"""
import sys, time, blokus_fast as bf
for line in sys.stdin:
    engine = bf.Engine(seed=1)  # An old one would remember the position.
    board, began = bf.Board.from_text(line), time.process_time()
    if sys.argv[1] == "playing":
        engine.play(board, nodes={NODES})
        nodes = engine.last_analysis.nodes
    else:
        nodes = engine.analyse(board, nodes={NODES}, top=1).nodes
    print(nodes / (time.process_time() - began), flush=True)
"""
JAVASCRIPT = f"""
const {{ Board, Engine }} = await (await import(process.argv[1])).load();
const {{ createInterface }} = await import("node:readline");
for await (const line of createInterface({{ input: process.stdin }})) {{
  const engine = new Engine({{ seed: 1 }});
  const began = process.cpuUsage();
  const {{ nodes }} = await engine.analyse(new Board(line), {{ nodes: {NODES}, top: 1 }});
  const {{ user, system }} = process.cpuUsage(began);
  console.log((1e6 * nodes) / (user + system));
  engine.close();
}}
"""


def compare(ours: list[str], other: list[str], kernel: str, texts: list[str]) -> str:
    """The nodes a second of two programs, and their ratio."""
    options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    options["env"] = os.environ | {"BLOKUS_FAST_KERNEL": kernel}

    def rate(process: subprocess.Popen[str], text: str) -> float:
        print(text, file=process.stdin)
        return float(process.stdout.readline())

    with contextlib.ExitStack() as stack:
        both = [stack.enter_context(subprocess.Popen(words, **options)) for words in (ours, other)]
        pairs = [[rate(process, text) for process in both] for text in texts]
    first, second = map(statistics.median, zip(*pairs, strict=True))
    return f"{first:,.0f} to {second:,.0f}, {statistics.median(a / b for a, b in pairs):.2f}x"


@click.command(help=__doc__)
@click.option("--python", help="The interpreter of the other install.")
@click.option("--package", type=click.Path(exists=True, path_type=Path), help="From js/build.")
@click.option("--rounds", default=5, show_default=True, help="Times through the positions.")
def main(python: str | None, package: Path | None, rounds: int) -> None:
    if not (python or package):
        raise click.UsageError("give --python or --package")
    board, engine, texts = bf.Board(), bf.Engine(seed=1), []
    while board.move_number < 48:
        board.push(engine.play(board, level=6))
        texts += [board.to_text()] * (board.move_number % 5 == 0)
    ours = [sys.executable, "-c", PYTHON]
    usual = "avx2" if "avx2" in _core.kernels() else bf.kernel()
    for kernel in dict.fromkeys([bf.kernel(), usual] if python else []):
        for task in ("analysing", "playing"):
            other = [python, "-I", "-c", PYTHON, task]
            rates = compare([*ours, task], other, kernel, texts * rounds)
            click.echo(f"Nodes a second {task} on {kernel}, ours to the other install's: {rates}")
    if package:
        script = ["node", "--input-type=module", "-e", JAVASCRIPT]
        script.append((package.resolve() / "index.js").as_uri())
        rates = compare(script, [*ours, "analysing"], usual, texts * rounds)
        click.echo(f"Nodes a second, WebAssembly to {usual}: {rates}")


if __name__ == "__main__":
    main()
