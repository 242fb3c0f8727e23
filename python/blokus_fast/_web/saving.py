"""Saves games on another thread, so that one game's wait for the disk holds up no other."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor, Future

from blokus_fast._play import Store
from blokus_fast.board import Board


class QueuedStore(Store):
    """Leaves the writing to a `writer` of one thread, which keeps the saves in order."""

    def __init__(self, writer: Executor) -> None:
        super().__init__()
        self._writer: Executor | None = writer
        self._latest: tuple[Future[bool], Callable[[], None]] | None = None

    @property
    def busy(self) -> bool:
        """Whether a change has yet to be written."""
        return self._latest is not None

    def keep(self, text: str, board: Board, on_conflict: Callable[[], None]) -> None:
        """Queue the game as it is now."""
        if self._writer is None:
            return super().keep(text, board, on_conflict)
        write = self._writer.submit(self.write, text, board)
        self._latest = write, on_conflict
        asyncio.wrap_future(write).add_done_callback(lambda _: self._conclude(write))

    async def settle(self) -> None:
        """Wait until every change is written. Show a state only right after this."""
        while self._latest:
            write = self._latest[0]
            await asyncio.shield(asyncio.wrap_future(write))
            self._conclude(write)

    def finish(self) -> None:
        """Wait for the thread."""
        self._writer = None
        if self._latest:
            self._conclude(self._latest[0])

    def _conclude(self, write: Future[bool]) -> None:
        """The last save holds all that the earlier ones did, so only its outcome matters."""
        if self._latest and self._latest[0] is write:
            on_conflict, self._latest = self._latest[1], None
            if not write.result():
                on_conflict()
