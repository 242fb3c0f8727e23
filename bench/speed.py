"""Speed and memory, each beside a peer or a limit, in one run. Use a quiet machine."""

import os
import signal
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Callable

import click

import blokus_fast as bf
from blokus_fast import _core
from peer import peer_rates

ROUNDS = 3
# Threads grow another tree each time, and some trees are far cheaper, so the median is taken.
SEARCH_ROUNDS = 9


def best(measure: Callable[[], float]) -> float:
    """The highest rate of several rounds."""
    return max(measure() for _ in range(ROUNDS))


def output(*command: object) -> str:
    """What a command prints."""
    return subprocess.run(
        list(map(str, command)), check=True, capture_output=True, text=True
    ).stdout


def middle_game(variant: str) -> bf.Board:
    """A position after five rounds of the engine's play."""
    board, engine = bf.Board(variant), bf.Engine(seed=1)
    for _ in range(5 * len(board.colors)):
        board.push(engine.play(board, nodes=200))
    return board


def playouts() -> None:
    def rate() -> float:
        started = time.perf_counter()
        return len(bf.playouts(bf.Board(), 10_000, seed=1)) / (time.perf_counter() - started)

    peer = best(lambda: peer_rates(100, time.perf_counter).games)
    click.echo(f"random classic games a second\n  {'blokus-rl':10} {peer:9,.0f}")
    rates = {}
    for kernel in _core.kernels():
        _core.use_kernel(kernel)
        rates[kernel] = found = best(rate)
        ratios = f"{found / peer:.0f}x blokus-rl, {found / rates['portable']:.1f}x portable"
        click.echo(f"  {kernel:10} {found:9,.0f}  {ratios}")


def search() -> None:
    def rate(board: bf.Board, threads: int) -> float:
        analysis = bf.Engine(threads=threads, seed=1).analyse(board, time=1, top=1)
        return analysis.nodes / analysis.seconds

    click.echo("search nodes a second")
    for variant in ("duo", "classic"):
        board = middle_game(variant)
        rounds = [(rate(board, 1), rate(board, 2)) for _ in range(SEARCH_ROUNDS)]
        one, two = map(statistics.median, zip(*rounds, strict=True))
        click.echo(f"  {variant:10} {one:9,.0f} on one thread, {two:,.0f} on two: {two / one:.2f}x")


def limits(seconds: float) -> None:
    code = "import time; t = time.perf_counter(); import blokus_fast as bf; bf.Board()\n"
    code += "print(time.perf_counter() - t)"
    start = max(float(output(sys.executable, "-c", code)) for _ in range(ROUNDS))
    click.echo(f"import and Board(): {start * 1e3:.0f} ms at worst (limit 150)")

    sent, delays = [], []

    def interrupt() -> None:
        sent.append(time.perf_counter())
        os.kill(os.getpid(), signal.SIGINT)

    for _ in range(ROUNDS):
        threading.Timer(0.5, interrupt).start()
        try:
            bf.Engine(threads=2).analyse(bf.Board(), time=60)
        except KeyboardInterrupt:
            delays.append(time.perf_counter() - sent[-1])
    click.echo(f"Ctrl-C to KeyboardInterrupt: {max(delays) * 1e3:.0f} ms at worst (limit 50)")

    code = f"""
import blokus_fast as bf, pathlib
def peak():
    return int(pathlib.Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
engine, board = bf.Engine(threads=2), bf.Board("duo")
before = peak()
print(engine.analyse(board, time={seconds}).nodes, (peak() - before) // 1024)"""
    nodes, megabytes = output(sys.executable, "-c", code).split()
    click.echo(f"a search of {int(nodes):,} nodes grew the process by {megabytes} MB (limit 256)")


@click.command(help=__doc__)
@click.option("--memory-seconds", default=20.0, show_default=True, help="Length of that search.")
def main(memory_seconds: float) -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)
    playouts()
    search()
    limits(memory_seconds)


if __name__ == "__main__":
    main()
