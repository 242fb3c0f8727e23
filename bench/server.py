"""Plays many games at once through `blokus-fast serve`, while every core searches.

Each game's person waits a few seconds, asks for the state and plays a random move; the engines are
at level 7. Other clients keep the pool of searches full. With --beside, a second server gets the
same load at the same time, so that both meet the same noise.
"""

import asyncio
import collections
import contextlib
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from typing import Any

import click
import httpx
import psutil

from blokus_fast._processes.executors import usable_cores

GAME = {"game": "classic", "seats": [{}, *[{"level": 7}] * 3]}


class Load:
    """The clients, and what they have seen."""

    def __init__(self, name: str, server: psutil.Popen) -> None:
        self.name, self.server = name, server
        self.url = re.findall(r"http\S+", server.stdout.readline())[0] + "api/v1/"
        self.delays: list[float] = []
        self.counts: collections.Counter[str] = collections.Counter(errors=0)

    async def call(self, client: httpx.AsyncClient, path: str, body: object = None) -> Any:
        """A reply's JSON; an error is counted, and ends the client."""
        try:
            reply = await client.request("POST" if body else "GET", self.url + path, json=body)
            return reply.raise_for_status().json()
        except httpx.HTTPError as error:
            self.counts["errors"] += 1
            click.echo(repr(error), err=True)
            raise

    async def play(self, client: httpx.AsyncClient, pause: float) -> None:
        """One game after another."""
        await asyncio.sleep(random.uniform(0, 2 * pause))
        while True:
            state = await self.call(client, "games", GAME)
            path = f"games/{state['id']}"
            while not state["game_over"]:
                await asyncio.sleep(random.uniform(0.5, 1.5) * pause)
                began = time.perf_counter()
                state = await self.call(client, path)
                self.delays.append(time.perf_counter() - began)
                if state["your_turn"]:
                    move = random.choice(state["legal_moves"])
                    await self.call(client, path, {"do": "move", "move": move})
                    self.counts["moves by people"] += 1
            self.counts["finished games"] += 1

    async def search(self, client: httpx.AsyncClient) -> None:
        """One analysis after another."""
        while True:
            await self.call(client, "analyse", {"position": "a20,b20", "time": 2})
            self.counts["analyses"] += 1

    async def run(self, games: int, minutes: int, pause: float) -> None:
        """Run them all, and print the server's memory each minute."""
        # One pool for each client, as a large pool is slow itself.
        options: Any = {
            "timeout": 60,
            "trust_env": False,
            "verify": httpx.create_ssl_context(),
            "limits": httpx.Limits(keepalive_expiry=60),
        }
        work = [self.play(httpx.AsyncClient(**options), pause) for _ in range(games)]
        work += [self.search(httpx.AsyncClient(**options)) for _ in range(usable_cores())]
        tasks = list(map(asyncio.create_task, work))
        for minute in range(1, minutes + 1):
            sizes = []
            for _ in range(60):
                await asyncio.sleep(1)
                sizes.append(self.server.memory_info().rss >> 20)
            click.echo(f"{self.name}, minute {minute}: {min(sizes)} to {max(sizes)} MB")
        for task in tasks:
            task.cancel()

    def report(self) -> tuple[float, float]:
        """Print the counts, and return the median and the 95th percentile of the delays."""
        cuts = statistics.quantiles(self.delays, n=100)
        counts = ", ".join(f"{name}: {number}" for name, number in self.counts.items())
        click.echo(
            f"{self.name}: {counts}\n  {len(self.delays)} state requests: "
            f"median {1000 * cuts[49]:.1f} ms, 95th percentile {1000 * cuts[94]:.1f} ms"
        )
        return cuts[49], cuts[94]


@contextlib.contextmanager
def serving(name: str, python: str) -> Iterator[Load]:
    """A server with an empty library."""
    command = [python, "-m", "blokus_fast", "serve", "--no-browser", "--port", "0"]
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"XDG_STATE_HOME": folder}
        with psutil.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
            try:
                yield Load(name, server)
            finally:
                server.kill()


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--games", default=200)
@click.option("--minutes", default=5)
@click.option("--pause", default=4.0, help="Mean seconds between a person's requests.")
@click.option("--beside", metavar="PYTHON", help="One that has another version installed.")
def main(games: int, minutes: int, pause: float, beside: str | None) -> None:
    async def run(loads: list[Load]) -> None:
        await asyncio.gather(*(load.run(games, minutes, pause) for load in loads))

    pythons = {"this version": sys.executable} | ({"the other": beside} if beside else {})
    with contextlib.ExitStack() as stack:
        loads = [stack.enter_context(serving(*server)) for server in pythons.items()]
        asyncio.run(run(loads))
    own, *others = (load.report() for load in loads)
    for other in others:
        median, tail = (ours / theirs for ours, theirs in zip(own, other, strict=True))
        click.echo(f"Delay, times the other's: median {median:.2f}, 95th percentile {tail:.2f}")


if __name__ == "__main__":
    main()
