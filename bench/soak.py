"""Plays many games at once in one asyncio process, cancelling searches at random.

    python bench/soak.py --seconds 600

Prints the process's memory as it goes, and how late answers came. Beside each search runs a bare
thread that sleeps equally long and then wakes the loop: its lateness is what scheduling costs.
"""

import _thread
import asyncio
import collections
import contextlib
import random
import statistics
import time
from array import array
from pathlib import Path

import click

import blokus_fast as bf

VARIANTS = [name for name in bf.VARIANTS if name != "solo"]


def resident_mb() -> float:
    """This process's memory; Linux only."""
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("VmRSS")) / 1024


async def sleeping_thread(seconds: float) -> float:
    """How late a thread that only sleeps reports back."""
    loop, done, started = asyncio.get_running_loop(), asyncio.Event(), time.monotonic()

    def sleep() -> None:
        time.sleep(seconds)
        loop.call_soon_threadsafe(done.set)

    _thread.start_new_thread(sleep, ())
    await done.wait()
    return time.monotonic() - started - seconds


class Soak:
    """The games and what they measured."""

    def __init__(self, seconds: float, threads: int) -> None:
        self.deadline = time.monotonic() + seconds
        self.threads = threads
        self.counts: collections.Counter[str] = collections.Counter()
        self.late = {"answer": array("f"), "sleeping thread": array("f")}

    async def play(self, seed: int) -> None:
        """One seat, playing game after game."""
        rng, engine = random.Random(seed), bf.Engine(threads=self.threads, memory=8)
        board = bf.Board(rng.choice(VARIANTS))
        while time.monotonic() < self.deadline:
            if board.is_game_over():
                self.counts["games"] += 1
                board = bf.Board(rng.choice(VARIANTS))
            if rng.random() < 0.3:
                await self.cancel(engine, board, rng)
            seconds, started = rng.uniform(0.05, 0.4), time.monotonic()
            bare = asyncio.create_task(sleeping_thread(seconds))
            board.push(await engine.play_async(board, time=seconds))
            self.late["answer"].append(time.monotonic() - started - seconds)
            self.late["sleeping thread"].append(await bare)
            self.counts["moves"] += 1

    async def cancel(self, engine: bf.Engine, board: bf.Board, rng: random.Random) -> None:
        """Start a search of either kind and abandon it."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(rng.uniform(0, 0.1)):
                if rng.random() < 0.5:
                    await engine.analyse_async(board, time=60)
                else:
                    async for _ in engine.analysis(board, interval=0.02):
                        pass
        self.counts["cancelled"] += 1

    async def run(self, games: int, seconds: float) -> None:
        """Play until the deadline."""
        async with asyncio.TaskGroup() as group:
            for seed in range(games):
                group.create_task(self.play(seed))
            for tenth in range(1, 11):
                await asyncio.sleep(seconds / 10)
                click.echo(f"{tenth * seconds / 10:6.0f} s {resident_mb():6.0f} MB")


@click.command(help=__doc__)
@click.option("--seconds", default=600.0, show_default=True)
@click.option("--games", default=64, show_default=True)
@click.option("--threads", default=1, show_default=True, help="For each engine.")
def main(seconds: float, games: int, threads: int) -> None:
    soak = Soak(seconds, threads)
    asyncio.run(soak.run(games, seconds))
    click.echo(", ".join(f"{count} {name}" for name, count in soak.counts.items()))
    for name, delays in soak.late.items():
        cuts = statistics.quantiles(delays, n=100, method="inclusive")
        figures = {"median": cuts[49], "99th percentile": cuts[98], "worst": max(delays)}
        click.echo(
            f"{name} late by: " + ", ".join(f"{k} {v * 1e3:.0f} ms" for k, v in figures.items())
        )


if __name__ == "__main__":
    main()
