"""Seats, turns, undo and study: every decision about a game in progress."""

import asyncio
from collections.abc import AsyncIterator, Callable
from pathlib import Path

from blokus_fast._controller.bookmark import Bookmark
from blokus_fast._controller.seats import Participant
from blokus_fast._controller.snapshot import Played, Snapshot, Waiting
from blokus_fast._controller.storage import Store
from blokus_fast._controller.thinker import Advice, Thinker
from blokus_fast.board import Placement, position_of
from blokus_fast.levels import Limits
from blokus_fast.move import Move
from blokus_fast.records._cursor import Cursor
from blokus_fast.variants import Color


class OutOfTurnError(ValueError):
    """The user has tried to move while an engine is to."""


class Controller:
    """One game. Each command that changes it saves it to `store`.

    The record only grows. A move made after an undo becomes the main line, and the line that it
    replaces stays as a variation. A finished game stays the main line whatever is tried in it.
    """

    def __init__(
        self,
        cursor: Cursor,
        seats: tuple[Participant, ...],
        limits: Limits,
        thinker: Thinker,
        store: Store,
    ) -> None:
        self.limits = limits
        self._cursor = cursor
        self._seats = seats
        self._thinker = thinker
        self._store = store
        self._studying = False
        self._warning = ""
        bookmark = Bookmark.read(cursor.game)
        self._standing = bookmark.node if bookmark else cursor.game.end()  # Study leaves it alone.

    def snapshot(self) -> Snapshot:
        """The present state."""
        cursor = self._cursor
        color, move = cursor.node.color, cursor.node.move
        return Snapshot(
            cursor.board.copy(),
            self._waiting(),
            self._users_color(),
            self._studying,
            self._seats,
            self.limits,
            cursor.game.players,
            Placement(color, move) if move and color is not None else None,
            cursor.node.comment,
            cursor.variation(),
            self._store.name,
        )

    def take_warning(self) -> str:
        """What went wrong with saving since the last call, if anything."""
        warning, self._warning = self._warning, ""
        return warning

    # Moves.

    def play(self, move: Move | str) -> Played:
        """Make the user's move. If it is illegal or out of turn, ValueError says why."""
        if self._waiting() is Waiting.ENGINE:
            raise OutOfTurnError(f"it is {self._cursor.board.turn}'s turn")
        return self._make(move)

    async def engine_moves(self, pace: float = 0.0) -> AsyncIterator[Played]:
        """Let the engines play until it is the user's turn. Each takes at least `pace` seconds.

        Commands may be given meanwhile. A move found for a position that was left is dropped.
        """
        loop = asyncio.get_running_loop()
        while self._waiting() is Waiting.ENGINE:
            node, board, due = self._cursor.node, self._cursor.board, loop.time() + pace
            advice = await self._thinker.move(board, self._seats[board.player].limits(self.limits))
            await asyncio.sleep(due - loop.time())
            if self._cursor.node is node and self._waiting() is Waiting.ENGINE:
                yield self._make(advice.hints[0].move)._replace(analysis=advice.analysis)

    async def hint(self) -> Advice | None:
        """Good moves for the user; None unless it is the user's turn."""
        if self._waiting() is not Waiting.USER:
            return None
        return await self._thinker.hint(self._cursor.board, self.limits)

    async def watch(self, seconds: float, report: Callable[[Advice], None]) -> None:
        """Report ever better advice for a time, if it is the user's turn."""
        if self._waiting() is Waiting.USER:
            await self._thinker.watch(self._cursor.board, self.limits, seconds, report)

    # Going through the game. Each returns False if there is nowhere to go.

    def undo(self) -> bool:
        """Go back to a human's previous turn."""
        return self._seek_human(-1)

    def redo(self) -> bool:
        """Go forward again to a human's next turn."""
        return self._seek_human(1)

    def step(self, count: int) -> bool:
        """Study the position up to `count` moves on, or back if negative."""
        moved = self._cursor.step(count)
        self._studying |= moved
        return moved

    def switch_variation(self, step: int) -> bool:
        """Study another reply to the previous move."""
        moved = self._cursor.switch_variation(step)
        self._studying |= moved
        return moved

    def study(self, on: bool) -> None:
        """Make the engines wait, or play on from here."""
        self._studying = on

    def study_unless_resumed(self, *, asked_to_play: bool = False) -> None:
        """Open a file for study if it is over, or if it is not where play stopped."""
        cursor = self._cursor
        resumed = Bookmark.read(cursor.game) is not None and self._standing is cursor.node
        self._studying = cursor.board.is_game_over() or not (resumed or asked_to_play)

    # Saving.

    def save(self) -> None:
        """Save the game. Failing does not stop play: it leaves a warning."""
        self._record()
        self._warning = self._store.keep(self._cursor.game, self._cursor.board) or self._warning

    def save_as(self, path: Path) -> None:
        """Save under this name from now on. Raises OSError if it is taken or cannot be written."""
        self._record()
        self._store.save_as(self._cursor.game, path)

    def _waiting(self) -> Waiting:
        board = self._cursor.board
        if board.is_game_over():
            return Waiting.NOBODY
        return Waiting.USER if self._studying or self._seats[board.player].human else Waiting.ENGINE

    def _users_color(self) -> Color:
        board = self._cursor.board
        for step in range(1, len(board.colors)) if self._waiting() is Waiting.ENGINE else ():
            color = board.colors[(board.turn + step) % len(board.colors)]
            if self._seats[position_of(board).player(color)].human and board.count_moves(color):
                return color
        return board.turn

    def _make(self, move: Move | str) -> Played:
        cursor = self._cursor
        before, node = cursor.board, cursor.node
        past_the_end = self._studying and cursor.finished and node is cursor.game.end()
        cursor.play(move)
        if past_the_end:
            cursor.end_line(node)
        self.save()
        return Played(before, cursor.board.copy())

    def _seek_human(self, direction: int) -> bool:
        cursor = self._cursor
        start, board = cursor.node, cursor.board
        nobody = not any(seat.human for seat in self._seats)
        while cursor.step(direction, notes=False):
            if cursor.board != board and (nobody or self._waiting() is Waiting.USER):
                break
        else:
            if direction < 0 or cursor.board == board:
                cursor.go_to(start)
                return False
        # With no human seat, the engines would at once play over whatever was taken back.
        self._studying |= nobody
        if not self._studying:
            self.save()
        return True

    def _record(self) -> None:
        """Bring the main line, the result and the bookmark up to date."""
        cursor = self._cursor
        if not self._studying:
            self._standing = cursor.node
            if not cursor.finished:
                cursor.node.promote_to_main()
        cursor.update_result()
        Bookmark(self._seats, self.limits, self._standing).write(cursor.game)
