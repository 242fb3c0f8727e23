"""How training scales: classic games a second on one worker and on all cores. Use a quiet machine.

The main process's share of all CPU time is the part that no worker can take over. From it, Amdahl's
law gives what larger clusters can gain.
"""

import contextlib
import statistics
import tempfile
import time
from pathlib import Path

import click

from blokus_fast import _networks
from blokus_fast._processes.executors import open_executor, usable_cores
from blokus_fast._training.recipe import Recipe
from blokus_fast._training.run import Run


def measure(effort: int, jobs: int, seconds: float) -> tuple[float, float]:
    """Games a second, and the main process's share of the CPU time, once the workers are up."""
    recipe = Recipe("classic", 1e4, None, 4, 8, effort, 0.001, 3, 500_000, 0, 1, 1, seed=1)
    with (
        tempfile.TemporaryDirectory() as folder,
        open_executor(jobs) if jobs > 1 else contextlib.nullcontext() as executor,
    ):
        run = Run.start(Path(folder), recipe, _networks.shipped("classic"))
        progress, marks = run.state.progress, []
        with contextlib.closing(run.advance(1, executor, jobs)) as rounds:
            for _ in rounds:
                if progress.games >= 16 * jobs:
                    clocks = (time.monotonic(), time.process_time())
                    marks.append((*clocks, progress.games, progress.cpu_seconds))
                    if marks[-1][0] > marks[0][0] + seconds:
                        break
    wall, own, games, workers = (b - a for a, b in zip(marks[0], marks[-1], strict=True))
    return games / wall, own / (own + workers)


@click.command(help=__doc__)
@click.option("--seconds", default=10.0, show_default=True, help="For each of three rounds.")
def main(seconds: float) -> None:
    cores = usable_cores()
    for effort in (2, 0):
        rounds = [(measure(effort, 1, seconds)[0], *measure(effort, cores, seconds)) for _ in "123"]
        one, many, serial = map(statistics.median, zip(*rounds, strict=True))
        gains = ", ".join(f"{n} give {1 / (serial + (1 - serial) / n):.1f}x" for n in (16, 64))
        click.echo(
            f"effort {effort}: {one:.1f} games a second on one core, {many:.1f} on {cores}: "
            f"{many / one:.2f}x. Serial share {serial:.1%}, so {gains}"
        )


if __name__ == "__main__":
    main()
