"""The games that the server has open."""

import asyncio
import re
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from fastapi import HTTPException

from blokus_fast._play import (
    Coach,
    Controller,
    Thinker,
    Waiting,
    automatic_path,
    games_folder,
    open_game,
)
from blokus_fast._web.saving import QueuedStore
from blokus_fast.records import Game

MAX_ROOMS = 1000
_IDLE_SECONDS = 60
_HEARTBEAT_SECONDS = 15
_NAME = re.compile(r"[\w][\w .-]{0,100}", re.ASCII)


class Room:
    """A controller, the task in which its engines play, and those who wait for its changes."""

    def __init__(
        self, game: Controller, store: QueuedStore, turns: asyncio.Semaphore, pace: float
    ) -> None:
        self.game = game
        self.store = store
        self.coach = Coach(game)
        self.pace = pace
        self.revision = 0
        self.listeners = 0
        self.closed = False
        self.used = asyncio.get_running_loop().time()
        self._turns = turns
        self._changed = asyncio.Event()
        self._engines: asyncio.Task[None] | None = None
        self._flag: asyncio.TimerHandle | None = None
        game.start_clocks()
        self.update()

    def update(self) -> None:
        """After any command: tell the listeners, and let the engines think about what is there."""
        self.game.thinker.forget()
        self._announce()
        if self._engines:
            self._engines.cancel()
        self._engines = asyncio.create_task(self._let_engines_play())

    def idle(self) -> bool:
        """Whether closing it would change nothing for anybody."""
        busy = (
            self.store.warning
            or self.store.busy
            or self.listeners
            or self._flag
            or (self._engines and not self._engines.done())
        )
        return not busy

    def close(self) -> None:
        """End the engines, the clock and the listeners' streams."""
        self.closed = True
        for running in (self._engines, self._flag):
            if running:
                running.cancel()
        self._changed.set()

    async def changes(self) -> AsyncIterator[bool]:
        """True at once and after each change, and False now and then to keep a connection up."""
        self.listeners += 1
        try:
            seen = -1
            while not self.closed:
                changed, news, seen = self._changed, seen != self.revision, self.revision
                yield news
                try:
                    await asyncio.wait_for(changed.wait(), _HEARTBEAT_SECONDS)
                except TimeoutError:
                    continue
        finally:
            self.listeners -= 1

    async def _let_engines_play(self) -> None:
        """A turn lasts until its move is saved, so engines cannot outrun the disk."""
        now, thought = asyncio.get_running_loop().time, 0.0
        while (state := self.game.snapshot()).waiting is Waiting.ENGINE:
            await asyncio.sleep(self.pace - thought if state.ticking is None else 0)
            async with self._turns:
                began = now()
                await anext(self.game.engine_moves(), None)
                self.game.thinker.forget()  # A game that waits holds no search tree.
                self._announce()
                await self.store.settle()
                thought = now() - began

    def _announce(self) -> None:
        self.revision += 1
        changed, self._changed = self._changed, asyncio.Event()
        changed.set()
        if self._flag:
            self._flag.cancel()
        state, self._flag = self.game.snapshot(), None
        if state.ticking is not None and state.seats[state.ticking].human:
            delay = state.seconds[state.ticking] + 0.01
            self._flag = asyncio.get_running_loop().call_later(delay, self._check_clock)

    def _check_clock(self) -> None:
        self.game.check_clock()
        self.update()


class Rooms:
    """Opens games by the names of their files, and closes those that nobody uses."""

    def __init__(self, jobs: int, memory: int, pace: float) -> None:
        self.pace = pace
        self._memory = memory
        self._gate = asyncio.Semaphore(jobs)
        self._turns = asyncio.Semaphore(jobs)
        self._open: dict[str, Room] = {}
        self._writer = ThreadPoolExecutor(1)

    def create(self, record: Game, *, study: bool, **options: Any) -> str:
        """Start a game in a new file, and return its name."""
        self._make_room()
        path = automatic_path(record)
        store = QueuedStore(self._writer)
        game = open_game(record, self.thinker(), save=path, store=store, **options)
        game.study(study)
        self._open[path.stem] = Room(game, store, self._turns, self.pace)
        return path.stem

    def find(self, name: str) -> Room:
        """A game's room. If `play` has moved in the game since, it is opened anew."""
        path = games_folder() / f"{name}.blksgf"
        room = self._open.get(name)
        if room and not room.store.busy and room.game.is_stale():
            self._open.pop(name).close()
        elif not (room or (_NAME.fullmatch(name) and path.is_file() and not path.is_symlink())):
            raise HTTPException(404, "there is no such game")
        if name not in self._open:
            self._make_room()
            store = QueuedStore(self._writer)
            game = open_game(Game.load(path), self.thinker(), source=path, save=path, store=store)
            self._open[name] = Room(game, store, self._turns, self.pace)
        self._open[name].used = asyncio.get_running_loop().time()
        return self._open[name]

    def close(self) -> None:
        """Close every room. Running clocks are saved as they stand."""
        for room in self._open.values():
            if room.game.snapshot().ticking is not None:
                room.game.save()
            room.close()
        self._open.clear()
        self._writer.submit(bool).result()  # The saves before it are done.

    def thinker(self) -> Thinker:
        """Engines whose searches take turns with those of every game."""
        return Thinker(memory=self._memory, gate=self._gate)

    def _make_room(self) -> None:
        stale = asyncio.get_running_loop().time() - _IDLE_SECONDS
        for name in [
            name for name, room in self._open.items() if room.used < stale and room.idle()
        ]:
            self._open.pop(name).close()
        if len(self._open) >= MAX_ROOMS:
            raise HTTPException(429, f"the server has {MAX_ROOMS} games open already")
