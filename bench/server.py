"""Plays many games at once through `blokus-fast serve`, while every core searches.

Each game's person waits a few seconds, asks for the state and plays a random move; the engines are
at level 7. Other clients keep the pool of searches full. With --beside, a second server gets the
same load at the same time, so that both meet the same noise.
"""

import asyncio
import collections
import contextlib
import json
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
import psutil

from blokus_fast._processes.executors import usable_cores

GAME = {"game": "classic", "seats": [{}, *[{"level": 7}] * 3]}


class Client:
    """One connection. A library's client takes more time than the server, which it would hide."""

    def __init__(self, link: str) -> None:
        self._port = int(re.findall(r":(\d+)/", link)[0])
        self._cookie = f"cookie: blokus-fast-host={link.partition('key=')[2].strip()}"
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def call(self, path: str, body: object = None) -> Any:
        """A reply's JSON. Raises OSError or EOFError if there is none."""
        self._streams = self._streams or await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._streams
        data = json.dumps(body) if body else ""
        lines = [
            f"{'POST' if body else 'GET'} /api/v1/{path} HTTP/1.1",
            "host: 127.0.0.1",
            self._cookie,
        ]
        lines += ["content-type: application/json", f"content-length: {len(data)}", "", data]
        writer.write("\r\n".join(lines).encode())
        head = await reader.readuntil(b"\r\n\r\n")
        reply = await reader.readexactly(int(re.findall(rb"content-length: (\d+)", head)[0]))
        if not head.startswith(b"HTTP/1.1 2"):
            raise OSError(f"{path}: {reply!r}")
        return json.loads(reply)


class Load:
    """The clients, and what they have seen."""

    def __init__(self, name: str, server: psutil.Popen) -> None:
        self.name, self.server = name, server
        self.link = server.stdout.readline()
        self.delays: list[float] = []
        self.seconds = 0.0
        self.counts: collections.Counter[str] = collections.Counter(errors=0)

    async def call(self, client: Client, path: str, body: object = None) -> Any:
        """A reply's JSON; an error is counted, and ends the client."""
        try:
            return await client.call(path, body)
        except (OSError, EOFError) as error:
            self.counts["errors"] += 1
            click.echo(repr(error), err=True)
            raise

    async def play(self, client: Client, pause: float) -> None:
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

    async def search(self, client: Client) -> None:
        """One analysis after another."""
        while True:
            await self.call(client, "analyse", {"position": "a20,b20", "time": 2})
            self.counts["analyses"] += 1

    async def run(self, games: int, minutes: int, pause: float) -> None:
        """Run them all, and print the server's memory each minute."""
        work = [self.play(Client(self.link), pause) for _ in range(games)]
        work += [self.search(Client(self.link)) for _ in range(usable_cores())]
        tasks = list(map(asyncio.create_task, work))
        for minute in range(1, minutes + 1):
            sizes = []
            for _ in range(60):
                await asyncio.sleep(1)
                sizes.append(self.server.memory_info().rss >> 20)
            click.echo(f"{self.name}, minute {minute}: {min(sizes)} to {max(sizes)} MB")
        # The main thread answers all requests. On Linux it has the process's id.
        loop = min(self.server.threads(), key=lambda thread: (thread.id != self.server.pid, thread))
        self.seconds = loop.user_time + loop.system_time
        for task in tasks:
            task.cancel()

    def report(self) -> dict[str, float]:
        """Print the counts, and return the times, in milliseconds."""
        cuts = statistics.quantiles(self.delays, n=100)
        times = {
            "median": 1000 * cuts[49],
            "95th percentile": 1000 * cuts[94],
            "CPU of the answering thread": 1000 * self.seconds / len(self.delays),
        }
        click.echo(f"{self.name}: {', '.join(f'{what}: {n}' for what, n in self.counts.items())}")
        click.echo(f"  ms for each of {len(self.delays)} state requests: {figures(times)}")
        return times


def figures(named: dict[str, float]) -> str:
    """Some numbers on one line."""
    return ", ".join(f"{name} {number:.2f}" for name, number in named.items())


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
        click.echo(f"Times the other's: {figures({name: own[name] / other[name] for name in own})}")


if __name__ == "__main__":
    main()
