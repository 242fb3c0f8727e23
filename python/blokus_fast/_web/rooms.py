"""The games that the server has open."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from fastapi import HTTPException

from blokus_fast._play import (
    Coach,
    Controller,
    Plan,
    Record,
    Role,
    Thinker,
    Waiting,
    automatic_path,
    find_copy,
    games_folder,
    open_game,
    set_owner,
)
from blokus_fast._web.saving import QueuedStore
from blokus_fast.records import Game

MAX_ROOMS = 1000
_IDLE_SECONDS = 60
_HEARTBEAT_SECONDS = 15
_LOOK_SECONDS = 1.0
_ABSENT_SECONDS = 6.0  # A guest's page asks for news three times as often.


class Room:
    """A controller, the task in which its engines play, and those who wait for its changes."""

    def __init__(
        self, game: Controller, store: QueuedStore, turns: asyncio.Semaphore, pace: float
    ) -> None:
        self.game = game
        self.store = store
        self.coach = Coach(game)
        self.pace = pace
        self.players = len(game.snapshot().seats)
        self.revision = time.time_ns() // 1_000_000
        """It only grows, also from one opening of the game to the next."""
        self.present: set[int] = set()
        """The seats whose guests have their pages open."""
        self.described: tuple[object, dict[str, Any]] = (None, {})
        """The last position that was sent, and what it was made from."""
        self.listeners = 0
        self.closed = False
        self.notice = ""
        """For the host, until the next command."""
        self.used = asyncio.get_running_loop().time()
        self._path = store.homes[0].path
        self._turns = turns
        self._seen: dict[int, float] = {}
        self._trouble = ""
        self._changed = asyncio.Event()
        self._engines: asyncio.Task[None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self.update()

    def update(self) -> None:
        """After any command: tell the listeners, and let the engines think about what is there."""
        if self.closed:
            return
        self.game.thinker.forget()
        self.announce()
        if self._engines:
            self._engines.cancel()
        self._engines = asyncio.create_task(self._let_engines_play())

    def greet(self, role: Role) -> None:
        """Note a request, which shows that a guest is here."""
        if role.seat is not None:
            self._seen[role.seat] = time.monotonic()
            self._call_roll()

    async def settle(self) -> None:
        """Wait until the game is saved, with whatever another program has added to it."""
        while self.store.busy:
            await self.store.settle()
            self._take_news()

    def look(self) -> None:
        """Follow other programs and the clock, and retry a failed save."""
        self.game.look()
        self._take_news()
        self._call_roll()

    def idle(self) -> bool:
        """Whether closing it would change nothing for anybody."""
        return not (self._needs_looking() or (self._engines and not self._engines.done()))

    def close(self) -> None:
        """End the engines, the clock and the listeners' streams."""
        self.closed = True
        for running in (self._engines, self._timer):
            if running:
                running.cancel()
        self._changed.set()

    async def changes(self) -> AsyncIterator[bool]:
        """True at once and after each change, and False now and then to keep a connection up."""
        self.listeners += 1
        self._look_later()
        try:
            seen = -1
            while not self.closed:
                changed, news, seen = self._changed, seen != self.revision, self.revision
                yield news
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), _HEARTBEAT_SECONDS)
        finally:
            self.listeners -= 1

    async def _let_engines_play(self) -> None:
        """A turn lasts until its move is saved, so engines cannot outrun the disk."""
        now, thought = asyncio.get_running_loop().time, 0.0
        while self.game.waiting() is Waiting.ENGINE:
            await asyncio.sleep(0 if self.game.ticking else self.pace - thought)
            async with self._turns:
                began = now()
                await anext(self.game.engine_moves(), None)
                self.game.thinker.forget()  # A game that waits holds no search tree.
                self.announce()
                await self.settle()
                thought = now() - began

    def _call_roll(self) -> None:
        since = time.monotonic() - _ABSENT_SECONDS
        if (present := {seat for seat, seen in self._seen.items() if seen > since}) != self.present:
            self.present = present
            self.announce()

    def _take_news(self) -> None:
        """If another game has taken its file, this one is no longer the game of that name."""
        if not (self.store.busy or any(home.is_at(self._path) for home in self.store.homes[:1])):
            self.close()
        elif self.game.take_news():
            self.update()
        elif self._trouble != self.store.trouble:
            self.announce()

    def announce(self) -> None:
        """Tell the listeners of a change that does not concern the engines."""
        self.revision += 1
        self._trouble = self.store.trouble
        changed, self._changed = self._changed, asyncio.Event()
        changed.set()
        self._look_later()

    def _needs_looking(self) -> bool:
        store = self.store
        return bool(
            self.listeners or store.trouble or store.busy or self.game.time_left is not None
        )

    def _look_later(self) -> None:
        def look() -> None:
            self.look()
            if self._needs_looking():
                self._look_later()

        if self._timer:
            self._timer.cancel()
        if not self.closed:
            left = self.game.time_left
            delay = _LOOK_SECONDS if left is None else min(left + 0.01, _LOOK_SECONDS)
            self._timer = asyncio.get_running_loop().call_later(delay, look)


class Rooms:
    """Opens games by the names of their files, and closes those that nobody uses."""

    def __init__(self, jobs: int, memory: int, pace: float) -> None:
        self.pace = pace
        self._memory = memory
        self._gate = asyncio.Semaphore(jobs)
        self._turns = asyncio.Semaphore(jobs)
        self._open: dict[str, Room] = {}
        self._unsaved: list[Room] = []
        """Those that were closed while they could not be saved."""
        self._writer = ThreadPoolExecutor(1)

    async def create(self, game: Game, plan: Plan, *, study: bool) -> str:
        """Start a game in a new file, and return its name. A copy opens the game itself."""
        record = Record(game)
        if played := record.played:
            copy = await asyncio.to_thread(find_copy, played.identity)
            if copy and (room := await self.find(copy.path.stem)).game.take_in(record):
                room.update()
                return copy.path.stem
            record.make_own()  # It is somebody else's game, or has gone another way than ours.
            set_owner(game, plan.profile)
        path = automatic_path(game.variant)
        self.begin(path, game, plan, study=study)
        return path.stem

    def begin(self, path: Path, game: Game, plan: Plan, *, study: bool = False) -> None:
        """Start a game in a file that must be new."""
        self._add(path, game, purpose="study" if study else "play", **plan._asdict())

    def shut(self, name: str) -> None:
        """Close a game's room, if it has one, and finish saving it."""
        if room := self._open.pop(name, None):
            room.close()
            room.game.close()

    async def find(self, name: str) -> Room:
        """A game's room, with all that other programs have saved in it."""
        notice = ""
        if room := self._open.get(name):
            await room.settle()
            room.look()
            await room.settle()
            if room.closed and self._open.get(name) is room:
                self._remove(name)
                notice = room.game.take_warning()
        if name not in self._open:
            path = _path_of(name)
            self._add(path, Game.load(path), purpose="resume").notice = notice
        self._open[name].used = asyncio.get_running_loop().time()
        return self._open[name]

    def close(self) -> list[str]:
        """Close every room, and save all that is unsaved. Returns what could not be."""
        rooms = [*self._unsaved, *self._open.values()]
        self._unsaved.clear()
        self._open.clear()
        for room in rooms:
            room.close()
        return list(filter(None, (room.game.close() for room in rooms)))

    def thinker(self) -> Thinker:
        """Engines whose searches take turns with those of every game."""
        return Thinker(memory=self._memory, gate=self._gate)

    def _add(self, path: Path, game: Game, **options: Any) -> Room:
        stale = asyncio.get_running_loop().time() - _IDLE_SECONDS
        for name in [n for n, room in self._open.items() if room.used < stale and room.idle()]:
            self._remove(name)
        if len(self._open) >= MAX_ROOMS:
            raise HTTPException(429, f"the server has {MAX_ROOMS} games open already")
        store = QueuedStore(self._writer)
        opened = open_game(
            game, self.thinker(), save=path, store=store, timed=True, copies=False, **options
        )
        room = self._open[path.stem] = Room(opened, store, self._turns, self.pace)
        return room

    def _remove(self, name: str) -> None:
        room = self._open.pop(name)
        room.close()
        if room.store.trouble:
            self._unsaved.append(room)


def _path_of(name: str) -> Path:
    """The file of a game, which must lie in the folder itself."""
    path = games_folder() / f"{name}.blksgf"
    with contextlib.suppress(OSError, ValueError):
        if path.stem == name and path.is_file() and not path.is_symlink():
            return path
    raise HTTPException(404, "there is no such game")
