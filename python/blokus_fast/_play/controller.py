"""Seats, turns, undo and study: every decision about a game in progress."""

import asyncio
from collections.abc import AsyncIterator, Callable
from pathlib import Path

from blokus_fast._phrases import concession, player_name, verdict
from blokus_fast._play.bookmark import Bookmark
from blokus_fast._play.seats import ENGINE, Seat
from blokus_fast._play.snapshot import Entry, Played, Snapshot, Waiting
from blokus_fast._play.storage import Store
from blokus_fast._play.terms import Terms
from blokus_fast._play.thinker import Advice, Thinker
from blokus_fast.board import Placement, position_of
from blokus_fast.levels import Limits
from blokus_fast.move import Move
from blokus_fast.records import Cursor, Game, GameNode, file_changed, played_nodes
from blokus_fast.variants import Color

_CLOCK_SHARE = 0.05  # The most of its time that an engine spends on one move.


class OutOfTurnError(ValueError):
    """A command that is not for this user, or not for now."""


class Controller:
    """One game. Each command that changes it saves it to `store`.

    The record only grows. A move made after an undo becomes the main line, and the line that it
    replaces stays as a variation. A finished game stays the main line whatever is tried in it.
    """

    def __init__(
        self,
        cursor: Cursor,
        seats: tuple[Seat, ...],
        limits: Limits,
        thinker: Thinker,
        store: Store,
    ) -> None:
        self.limits = limits
        self._cursor = cursor
        self._seats = seats
        self.thinker = thinker
        self._store = store
        self._studying = False
        self._warning = ""
        self._terms = Terms.read(cursor.game)
        self._timed = False
        bookmark = Bookmark.read(cursor.game)
        # Play stops at a resignation made here, but may go on past one in a file from elsewhere.
        self._conceded = bool(bookmark and cursor.game.result)
        self._standing = bookmark.node if bookmark else cursor.game.end()  # Study leaves it alone.

    def snapshot(self, player: int | None = None) -> Snapshot:
        """The present state, for `player` or for a user who moves for every person."""
        cursor, color = self._cursor, self._next_color(player)
        return Snapshot(
            cursor.board.copy(),
            self._waiting(player),
            cursor.board.turn if color is None else color,
            color is not None,
            self._waiting() is Waiting.ENGINE and self._next_color(None) is None,
            self._studying,
            self._seats,
            self.limits,
            cursor.game.players,
            _placement(cursor.node),
            cursor.node.comment,
            cursor.variation(),
            cursor.branch() is not None,
            self._verdict(),
            self._can_help(),
            self._can_skip(),
            self._terms.seconds(),
            self._terms.running,
            self._store.name,
        )

    def moves(self) -> list[Entry]:
        """The moves of the line that the present position lies on."""
        cursor, entries = self._cursor, []
        main, past, last = True, True, -1
        for node in cursor.line()[1:]:
            main = main and node.parent is not None and node.parent.variations[0] is node
            past = past and node.parent is not cursor.node
            if placement := _placement(node):
                others = list(filter(None, map(_placement, _other_moves(node))))
                last += past
                entries.append(Entry(placement, False, main, others))
        return [entry._replace(current=index == last) for index, entry in enumerate(entries)]

    def record(self) -> Game:
        """A copy of the record."""
        return Game.loads(self._cursor.game.dumps())

    def take_warning(self) -> str:
        """What went wrong with saving since the last call, if anything."""
        warning, self._warning = self._warning, ""
        return warning

    # Moves.

    def play(self, move: Move | str, player: int | None = None) -> Played:
        """Make a move for `player`, or for whichever person is to move. ValueError says why not."""
        self.check_clock()
        board, waiting = self._cursor.board, self._waiting(player)
        if waiting is Waiting.NOBODY:
            raise OutOfTurnError("the game is over")
        if waiting is not Waiting.USER:
            raise OutOfTurnError(
                "the host is studying the game" if self._studying else f"it is {board.turn}'s turn"
            )
        return self._make(move)

    async def engine_moves(self, pace: float = 0.0) -> AsyncIterator[Played]:
        """Let the engines play until it is the user's turn. Each takes at least `pace` seconds.

        Commands may be given meanwhile. A move found for a position that was left is dropped.
        """
        loop = asyncio.get_running_loop()
        while self._waiting() is Waiting.ENGINE:
            node, board, due = self._cursor.node, self._cursor.board, loop.time() + pace
            limits = self._seats[board.player].limits(self.limits)
            if self._terms.running is not None:
                share = max(self._terms.seconds()[board.player] * _CLOCK_SHARE, 1e-3)
                limits = limits._replace(time=min(share, limits.time or share))
            advice = await self.thinker.move(board, limits)
            if self._terms.running is None:
                await asyncio.sleep(due - loop.time())
            if self._cursor.node is node and self._waiting() is Waiting.ENGINE:
                yield self._make(advice.hints[0].move)._replace(analysis=advice.analysis)

    def resign(self, player: int | None = None) -> None:
        """Give up for `player`, or for the person who moves next."""
        if self._studying or self._waiting() is Waiting.NOBODY:
            raise OutOfTurnError("only a game in progress can be resigned")
        if player is None:
            player = position_of(self._cursor.board).player(self.snapshot().color)
        if not self._seats[player].human:
            raise OutOfTurnError("only a person can resign")
        self._concede(player, "R")

    # Clocks. They stand still unless a view that shows them has started them.

    def start_clocks(self) -> None:
        """Let the clocks run, from when every colour has made a move."""
        self._timed = True
        self._pass_clock()

    def check_clock(self) -> None:
        """Make a person whose time is up lose."""
        player = self._terms.running
        if player is not None and self._seats[player].human and not self._terms.seconds()[player]:
            self._concede(player, "T")

    # Help.

    async def hint(self, player: int | None = None) -> Advice | None:
        """Good moves for the user; None unless it is the user's turn."""
        if self._waiting(player) is not Waiting.USER:
            return None
        self.take_help()
        return await self.thinker.hint(self._cursor.board, self.limits)

    async def watch(self, seconds: float, report: Callable[[Advice], None]) -> None:
        """Report ever better advice for a time, if it is the user's turn and help is allowed."""
        if self._waiting() is Waiting.USER and self._can_help():
            self.take_help()
            await self.thinker.watch(self._cursor.board, self.limits, seconds, report)

    def take_help(self) -> None:
        """Note that the user gets help with an unfinished game, or refuse it."""
        if not self._can_help():
            raise OutOfTurnError("hints, undo and study are not allowed in this game")
        if self._terms.rated and not self._cursor.finished:
            self._terms.rated = ""
            if self._cursor.game.root.variations:
                self.save()

    def allow_help(self, allowed: bool) -> None:
        """Allow or forbid hints, undo and study until the game is over."""
        self._terms.help_allowed = allowed
        self.save()

    # Going through the game. Each returns False if there is nowhere to go.

    def undo(self) -> bool:
        """Go back to a human's previous turn."""
        return self._seek_human(-1)

    def redo(self) -> bool:
        """Go forward again to a human's next turn."""
        return self._seek_human(1)

    def step(self, count: int) -> bool:
        """Study the position up to `count` moves on, or back if negative."""
        return self._wander(lambda: self._cursor.step(count))

    def switch_variation(self, step: int) -> bool:
        """Study another reply to the previous move."""
        return self._wander(lambda: self._cursor.switch_variation(step))

    def go_to(self, number: int, other: int | None = None) -> bool:
        """Study the position after this many `moves`, or after one of the last one's `others`."""
        nodes = [self._cursor.game.root, *filter(_placement, self._cursor.line()[1:])]
        found = nodes[number : number + 1] if number >= 0 else []
        if found and other is not None:
            found = _other_moves(found[0])[other : other + 1]
        if found:
            self.study(True)
            self._cursor.go_to(found[0])
        return bool(found)

    def go_to_main(self, number: int | None = None) -> bool:
        """Study the real game: after this many moves, or where the present variation leaves it."""
        cursor = self._cursor
        nodes = [cursor.game.root, *played_nodes(cursor.game)]
        if not (cursor.branch() if number is None else 0 <= number < len(nodes)):
            return False
        self.study(True)
        if number is not None:
            cursor.go_to_main(nodes[number])
        while (branch := cursor.branch()) and branch.parent:
            cursor.go_to_main(branch.parent)
        return True

    def study(self, on: bool) -> None:
        """Make the engines and clocks wait, or play on from here."""
        if on:
            self.take_help()
        self._studying = on
        self._pass_clock()

    def leave_study(self) -> None:
        """Go back to where play stands, and play on."""
        self._cursor.go_to(self._standing)
        self.study(False)

    def study_unless_resumed(self, *, asked_to_play: bool = False) -> None:
        """Open a file for study if it is over, or if it is not where play stopped."""
        resumed = Bookmark.read(self._cursor.game) and self._standing is self._cursor.node
        self._studying = self._waiting() is Waiting.NOBODY or not (resumed or asked_to_play)

    # Editing the record.

    def skip(self) -> None:
        """Record that a colour was passed over although it could move, as happens at a table."""
        if not self._can_skip():
            raise OutOfTurnError("a turn can be skipped only in study, or between people")
        if not self._cursor.skip():
            raise OutOfTurnError("no other colour can move")
        self._pass_clock()
        self.save()

    def comment(self, text: str) -> None:
        """Replace the comment on the present position."""
        self._cursor.node.comment = text.strip()
        self.save()

    def promote(self) -> None:
        """Make the variation that is being studied the real game."""
        self._variation()
        self._cursor.line()[-1].promote_to_main()
        self._standing, self._conceded = self._cursor.game.end(), False
        self._terms.rated = ""
        self.save()

    def delete_variation(self) -> None:
        """Take the variation that is being studied out of the record."""
        branch = self._variation()
        node: GameNode | None = self._standing
        while node and node is not branch:
            node = node.parent
        self._cursor.cut(branch)
        self._standing = self._cursor.node if node else self._standing
        self.save()

    # Saving.

    def save(self) -> None:
        """Save the game. Failing does not stop play: it leaves a warning."""
        self._record()
        self._warning = self._store.keep(self._cursor.game, self._cursor.board) or self._warning

    def save_as(self, path: Path) -> None:
        """Save under this name from now on. Raises OSError if it is taken or cannot be written."""
        self._record()
        self._store.save_as(self._cursor.game, path)

    def is_stale(self) -> bool:
        """Whether another program has changed the file that the game came from."""
        return file_changed(self._cursor.game)

    def _waiting(self, player: int | None = None) -> Waiting:
        board = self._cursor.board
        at_end = self._cursor.game.result and self._cursor.node is self._cursor.game.end()
        if board.is_game_over() or (self._conceded and at_end and not self._studying):
            return Waiting.NOBODY
        if not (self._studying or self._seats[board.player].human):
            return Waiting.ENGINE
        own = player is None or (player == board.player and not self._studying)
        return Waiting.USER if own else Waiting.OTHER

    def _variation(self) -> GameNode:
        branch = self._cursor.branch()
        if not (self._studying and branch):
            raise OutOfTurnError("this is the real game, and no variation")
        return branch

    def _verdict(self) -> str | None:
        board = self._cursor.board
        if self._waiting() is not Waiting.NOBODY:
            return None
        over = board.is_game_over()
        return verdict(board) if over else concession(board, self._cursor.game.result)

    def _can_help(self) -> bool:
        return self._terms.help_allowed or self._cursor.finished

    def _can_skip(self) -> bool:
        at_a_table = self._studying or all(seat.human for seat in self._seats)
        return at_a_table and self._waiting() is not Waiting.NOBODY

    def _wander(self, go: Callable[[], bool]) -> bool:
        self.take_help()
        if moved := go():
            self.study(True)
        return moved

    def _pass_clock(self, *, moved: bool = False) -> None:
        board = self._cursor.board
        live = self._timed and not self._studying and self._waiting() is not Waiting.NOBODY
        started = len(board.history) >= len(board.colors)
        self._terms.run_clock(board.player if live and started else None, moved=moved)

    def _concede(self, player: int, how: str) -> None:
        """With two sides that ends the game. With more, an engine takes over the seat."""
        cursor, info = self._cursor, self._cursor.board.info
        if info.sides == 2 and not cursor.finished:
            cursor.node.promote_to_main()
            if cursor.node.variations:
                cursor.end_line(cursor.node)
                cursor.go_to(cursor.node.variations[0])
            cursor.update_result()
            cursor.game.result, self._conceded = f"{'WB'[player % 2]}+{how}", True
        else:
            self._seats = (*self._seats[:player], ENGINE, *self._seats[player + 1 :])
            self._terms.rated = ""
            cause = "resigned" if how == "R" else "ran out of time"
            note = f"{player_name(info, player)} {cause}, and an engine plays on."
            cursor.node.comment = f"{cursor.node.comment}\n{note}".lstrip("\n")
        self._pass_clock()
        self.save()

    def _next_color(self, player: int | None) -> Color | None:
        """The colour that `player`, or any person, will move next."""
        board = self._cursor.board
        if self._waiting(player) is Waiting.USER:
            return board.turn
        for step in range(1, len(board.colors)):
            color = board.colors[(board.turn + step) % len(board.colors)]
            mover = position_of(board).player(color)
            if self._seats[mover].human and player in (None, mover) and board.count_moves(color):
                return color
        return None

    def _make(self, move: Move | str) -> Played:
        cursor = self._cursor
        before, node = cursor.board, cursor.node
        past_the_end = self._studying and cursor.finished and node is cursor.game.end()
        cursor.play(move)
        if past_the_end:
            cursor.end_line(node)
        self._pass_clock(moved=True)
        self.save()
        return Played(before, cursor.board.copy())

    def _seek_human(self, direction: int) -> bool:
        cursor = self._cursor
        self.take_help()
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
        self.study(self._studying or nobody)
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
        self._terms.write(cursor.game)


def _placement(node: GameNode) -> Placement | None:
    color, move = node.color, node.move
    return Placement(color, move) if move and color is not None else None


def _other_moves(node: GameNode) -> list[GameNode]:
    siblings = node.parent.variations if node.parent else []
    return [other for other in siblings if other is not node and other.move]
