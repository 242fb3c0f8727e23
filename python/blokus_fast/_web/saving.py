"""Saves games on another thread, so that one game's wait for the disk holds up no other."""

import asyncio
from concurrent.futures import Executor

from blokus_fast._play import FileStore
from blokus_fast.board import Board
from blokus_fast.records import Game


class QueuedStore(FileStore):
    """Leaves the writing to a `writer` of one thread, which keeps the saves in order."""

    def __init__(self, writer: Executor) -> None:
        super().__init__()
        self.warning = ""
        """What last went wrong."""
        self._writer = writer
        self._latest: asyncio.Future[None] | None = None

    def keep(self, game: Game, board: Board, text: str = "") -> str:
        """Queue the game as it is now."""
        write = self._writer.submit(self._write, game, board.copy(), game.dumps())
        self._latest = asyncio.wrap_future(write)
        return ""

    @property
    def busy(self) -> bool:
        """Whether a change has yet to be written."""
        return bool(self._latest and not self._latest.done())

    async def settle(self) -> None:
        """Wait until every change is written. Show a state only right after this."""
        while self._latest and self.busy:
            await asyncio.shield(self._latest)

    def _write(self, game: Game, board: Board, text: str) -> None:
        self.warning = super().keep(game, board, text) or self.warning
