"""The commands of play. Each is given by a role, and acts for one seat."""

import asyncio
from collections.abc import AsyncIterator, Callable, Collection
from pathlib import Path

from blokus_fast._phrases import player_name, verdict
from blokus_fast._play.desk import Desk, OutOfTurnError, by_of
from blokus_fast._play.events import By, Kind
from blokus_fast._play.played import PlayedGame, kind_of, seating
from blokus_fast._play.profiles import clean_name
from blokus_fast._play.record import Record
from blokus_fast._play.roles import HOST, Action, NotAllowedError, Role, held_seats, may, require
from blokus_fast._play.seats import Seat, fill_seats, record_name
from blokus_fast._play.snapshot import Entry, Played, Snapshot, Waiting
from blokus_fast._play.study import Study, moves, stations
from blokus_fast._play.thinker import Advice, Thinker
from blokus_fast.board import Board, position_of
from blokus_fast.engine import Clock
from blokus_fast.levels import Limits
from blokus_fast.move import Move
from blokus_fast.records import Game, is_move, move_step, placement_of, skip_step
from blokus_fast.reviews import Threat, threats
from blokus_fast.variants import Color


class Controller:
    """One open game. A refused command raises ValueError, which says why, and changes nothing.

    A command that names no seat is for the role's only one, or for the one whose turn it is.
    """

    def __init__(self, desk: Desk, thinker: Thinker) -> None:
        self._desk = desk
        self.thinker = thinker
        self._trouble = ""

    @property
    def limits(self) -> Limits:
        """How hard the engines think, unless a seat has its own level."""
        return self._desk.limits

    @property
    def time_left(self) -> float | None:
        """The seconds until a person loses on time; None unless a person's clock runs."""
        desk, seat = self._desk, self._desk.ticking
        return desk.seconds()[seat] if seat is not None and desk.seats[seat].human else None

    @property
    def ticking(self) -> bool:
        """Whether any clock runs."""
        return self._desk.ticking is not None

    def snapshot(self, role: Role = HOST) -> Snapshot:
        """The present state, for a role."""
        desk, record = self._desk, self._desk.record
        cursor, live, held = desk.cursor, record.live, held_seats(role, record)
        board, waiting, color = cursor.board, self.waiting(role), self._next_color(role)
        people, played = live.people if live else [], record.played
        return Snapshot(
            board=board.copy(),
            waiting=waiting,
            color=board.turn if color is None else color,
            can_place=color is not None,
            blocked=waiting is Waiting.ENGINE and self._color_of(people) is None,
            studying=desk.studying,
            retrying=bool(record.retry),
            seats=desk.seats,
            held=held,
            guests=sorted(played.guests) if played else [],
            awaited=sorted(played.guests - played.joined) if played else [],
            limits=desk.limits,
            players=record.game.players,
            played=placement_of(cursor.node),
            comment=cursor.node.comment,
            variation=cursor.variation(),
            aside=cursor.branch() is not None,
            verdict=self._verdict(),
            over=record.over,
            rated=bool(played and played.rated),
            can_help=desk.can_help,
            can_undo=self._can_undo(role),
            can_redo=desk.can_help and self._can_redo(held),
            can_skip=may(role, Action.SKIP, record) and self._can_skip(),
            can_review=desk.can_help and may(role, Action.REVIEW, record),
            can_rematch=bool(played) and may(role, Action.REMATCH, record),
            tally=played.tally() if played else [],
            identity=played.identity if played else "",
            seconds=desk.seconds(),
            ticking=desk.ticking,
            saved_in=desk.keeper.store.name,
            warning=desk.keeper.store.trouble,
        )

    def moves(self) -> list[Entry]:
        """The moves of the line that the present position lies on."""
        return moves(self._desk)

    def board_after(self, number: int) -> Board:
        """The position after that many of them. Looking at it is no study, and no aid."""
        if not 0 <= number <= len(self.moves()):
            raise OutOfTurnError("there is no such move")
        return stations(self._desk.cursor)[number].board()

    def record(self) -> Game:
        """A copy of the record."""
        return Game.loads(self._desk.record.game.dumps())

    def require(self, role: Role, action: Action, seat: int | None = None) -> None:
        """Raise NotAllowedError unless the role may do that."""
        require(role, action, self._desk.record, seat)

    def study(self, role: Role = HOST) -> Study:
        """The commands of study."""
        self.require(role, Action.STUDY)
        return Study(self._desk)

    # Moves.

    def play(self, move: Move | str, role: Role = HOST, seat: int | None = None) -> Played:
        """Make a move. In study it is only tried."""
        self._admit(role, Action.MOVE, seat)
        before = self._desk.cursor.board
        if self._desk.studying and role == HOST:
            if before.is_game_over():
                raise OutOfTurnError("the game is over")
            self.study().try_move(move)
            return Played(before, self._desk.cursor.board.copy())
        return self._make(self._on_turn(role, seat), move, by_of(role))

    async def engine_moves(self, pace: float = 0.0) -> AsyncIterator[Played]:
        """Let the engines play until it is a person's turn. Each takes at least `pace` seconds.

        Commands may be given meanwhile. A move found for a position that was left is dropped.
        """
        loop, desk = asyncio.get_running_loop(), self._desk
        while self.waiting(HOST) is Waiting.ENGINE:
            board, due = desk.cursor.board, loop.time() + pace
            seat = desk.seats[board.player]
            clock = None
            if desk.playing and desk.ticking is not None:
                moves_to_go = 1 if desk.playing.each_turn else None
                clock = Clock(desk.seconds()[board.player], desk.playing.increment, moves_to_go)
            advice = await self.thinker.move(board, seat.limits(desk.limits), clock)
            if desk.ticking is None:
                await asyncio.sleep(due - loop.time())
            desk.keeper.read_changes()
            game = desk.playing
            if game and game.board == board and game.seats[board.player] == seat:
                try:
                    played = self._make(game, advice.hints[0].move, By.ENGINE)
                except OutOfTurnError:
                    continue
                yield played._replace(analysis=advice.analysis)

    def skip(self, role: Role = HOST, seat: int | None = None) -> None:
        """Pass over a colour although it could move, as happens at a table."""
        self._admit(role, Action.SKIP, seat)
        if self._desk.studying:
            return self.study(role).skip()
        game = self._on_turn(role, seat)
        if not self._can_skip():
            raise OutOfTurnError("a turn can be skipped only in study, or between people")
        if not (step := skip_step(game.board)):
            raise OutOfTurnError("no other colour can move")
        self._desk.note(game, Kind.SKIP, by_of(role), step, seat=game.board.player)
        self._desk.commit()

    def resign(self, role: Role = HOST, seat: int | None = None) -> None:
        """Give up. A role with several seats must name one."""
        held = self._admit(role, Action.RESIGN, seat)
        if not (game := self._desk.playing):
            raise OutOfTurnError("only a game in progress can be resigned")
        if not held:
            raise NotAllowedError("you hold no seat in this game")
        if len(held) > 1:
            names = " or ".join(player_name(game.board.info, seat) for seat in held)
            raise ValueError(f"say which seat resigns: {names}")
        self._desk.concede(game, Kind.RESIGN, by_of(role), held[0])
        self._desk.commit()

    def undo(self, role: Role = HOST, seat: int | None = None) -> bool:
        """Go back to a seat's previous turn; False if it had none. After the end, it is a retry."""
        desk, held = self._desk, self._admit(role, Action.TAKE_BACK, seat)
        game = desk.record.live
        if not game or desk.studying or not game.people:
            return self.study(role).step(-1)  # Engines would at once play over what was taken back.
        if game.over:
            self.require(role, Action.STUDY)
        self._require_help()
        if (kept := _previous_turn(game, held)) is None:
            return False
        if game.over:
            desk.use_aid(role, "study")
            desk.record.begin(game.steps[:kept], desk.seating(), retry=True)
            desk.settle_in()
        else:
            desk.note(game, Kind.BACK, by_of(role), seat=game.turns[kept].seat, to=kept)
        desk.commit()
        return True

    def redo(self, role: Role = HOST, seat: int | None = None) -> bool:
        """Make a seat's move again, and the engines' replies; False if none was taken back."""
        desk, held = self._desk, self._admit(role, Action.TAKE_BACK, seat)
        if desk.studying:
            return self.study(role).step(1)
        self._require_help()
        if not ((game := desk.playing) and self._can_redo(held)):
            return False
        by = by_of(role)
        while game.undone and (by is not By.ENGINE or _is_engines(game)):
            turn = game.undone[-1]
            desk.note(game, kind_of(turn.step), by, turn.step, seat=turn.seat)
            by = By.ENGINE
        desk.commit()
        return True

    # Help.

    async def hint(self, role: Role = HOST, seat: int | None = None) -> Advice | None:
        """Good moves; None unless it is that seat's turn."""
        board = self._helped(role, seat, "hint")
        return await self.thinker.hint(board, self.limits) if board else None

    async def threats(self, role: Role = HOST) -> list[Threat]:
        """What each rival would do if it moved now; nothing unless it is that role's turn."""
        if not (board := self._helped(role, None, "threats")):
            return []
        return await self.thinker.run(board, lambda engine, _: threats(board, engine=engine))

    def _helped(self, role: Role, seat: int | None, what: str) -> Board | None:
        """The board, if the role is to move on it. Then the help is noted."""
        desk, held = self._desk, self._admit(role, Action.HINT, seat)
        board = desk.cursor.board
        if self.waiting(role) is not Waiting.USER or not (desk.studying or board.player in held):
            return None
        desk.use_aid(role, what, None if desk.studying else board.player)
        return board.copy()

    async def watch(self, seconds: float, report: Callable[[Advice], None]) -> None:
        """Report ever better advice for a time, if it is the host's turn and help is allowed."""
        desk = self._desk
        desk.keeper.read_changes()
        if self.waiting(HOST) is Waiting.USER and desk.can_help:
            desk.use_aid(HOST, "analysis")
            await self.thinker.watch(desk.cursor.board, self.limits, seconds, report)

    def take_review(self, role: Role = HOST) -> None:
        """Note that a role gets a review, or refuse it."""
        self.require(role, Action.REVIEW)
        self._desk.use_aid(role, "review", role.seat)

    # Seats and terms.

    def join(self, role: Role) -> bool:
        """Give a guest the seat of the link that the guest has come with. False if no change."""
        desk, game = self._desk, self._desk.record.played
        if not game or game.over or role.seat not in set(game.people) - game.joined:
            return False
        desk.note(game, Kind.JOIN, By.GUEST, seat=role.seat)
        desk.commit(lazily=True)
        return True

    def unseat(self, role: Role, seat: int | None) -> None:
        """Take a seat back from a guest, until its link is used again."""
        game = self._arranged(role)
        if seat not in game.guests:
            raise OutOfTurnError("no guest holds that seat")
        self._desk.note(game, Kind.UNSEAT, by_of(role), seat=seat)
        self._desk.commit()

    def change_seats(self, role: Role, seats: tuple[Seat, ...], guests: Collection[int]) -> None:
        """Say who plays on in the game or its retry, and which people's seats are for guests."""
        self.require(role, Action.ARRANGE)
        desk = self._desk
        desk.catch_up()
        if not (game := desk.record.live) or game.over:
            raise OutOfTurnError("there is no game in progress")
        seats, before, record = fill_seats(seats, game.board.info), game.seats, desk.record
        if [s.human or s.limits(game.limits) for s in seats] != [
            s.human or s.limits(game.limits) for s in before
        ]:
            desk.note(game, Kind.SEATS, by_of(role), **seating(seats, game.limits))
        if game is record.played:  # A retry has no guests, and no names of its own.
            for seat in sorted(game.guests ^ (set(guests) & set(game.people))):
                kind = Kind.UNSEAT if seat in game.guests else Kind.INVITE
                desk.note(game, kind, by_of(role), seat=seat)
            record.game.players = [
                record_name(new, game.limits) if name == record_name(old, game.limits) else name
                for name, old, new in zip(record.game.players, before, seats, strict=True)
            ]
        desk.commit(lazily=True)

    def rename(self, role: Role, seat: int | None, name: str) -> None:
        """Name the person in one of a role's seats."""
        held, game = self._admit(role, Action.RENAME, seat), self._desk.record.game
        self.require(role, Action.RENAME, seat)
        if len(held) != 1:
            raise ValueError("say which seat has that name")
        game.players = [clean_name(name) if p in held else n for p, n in enumerate(game.players)]
        self._desk.commit()

    def allow_help(self, role: Role, allowed: bool) -> None:
        """Allow or forbid hints, undo and study until the game is over."""
        desk = self._desk
        desk.note(self._arranged(role), Kind.HELP, by_of(role), allowed="yes" if allowed else "no")
        if not allowed:
            desk.record.retry, desk.studying = None, False
        desk.commit()

    # Saving, and other programs.

    def save(self) -> None:
        """Save the game. Failing does not stop play: it leaves a warning."""
        self._desk.keeper.save()

    def save_as(self, path: Path) -> None:
        """Save under this name from now on. Raises OSError if it is taken or cannot be written."""
        self._desk.keeper.save_as(path)

    def take_in(self, copy: Record) -> bool:
        """Join another copy of this game. False if the two have diverged."""
        if joined := self._desk.keeper.take_in(copy):
            self.save()
        return joined

    def look(self) -> None:
        """Now and then: take in other programs' changes, watch the clock, retry a failed save."""
        self._desk.keeper.read_changes()
        self._desk.check_clock()
        self._desk.keeper.retry()

    def take_news(self) -> bool:
        """Whether another program or the clock has changed the game since the last call."""
        news, self._desk.news = self._desk.news, False
        return news

    @property
    def withdrawals(self) -> int:
        """How often a command has come too late, because another program saved first."""
        return self._desk.keeper.withdrawals

    def take_warning(self) -> str:
        """How saving goes, if that has changed since the last call."""
        keeper = self._desk.keeper
        before, self._trouble = self._trouble, keeper.store.trouble
        news = (self._trouble or "The game is saved again.") * (self._trouble != before)
        return f"{keeper.take_notice()} {news}".strip()

    def close(self) -> str:
        """Stop the clock, and save all that is unsaved. Returns what could not be, if anything."""
        desk = self._desk
        desk.keeper.store.finish()
        desk.keeper.read_changes()
        desk.timed = False
        desk.stop_clock()
        return desk.keeper.close()

    def _admit(self, role: Role, action: Action, seat: int | None) -> list[int]:
        """The seats that a command may be for."""
        self.require(role, action)
        self._desk.catch_up()
        self.join(role)
        record = self._desk.record
        if role != HOST and (self._desk.studying or record.retry):
            raise OutOfTurnError("the game is over" if record.over else "the host is studying it")
        require(role, action, record, None if self._desk.studying else seat)
        return held_seats(role, record) if seat is None else [seat]

    def _arranged(self, role: Role) -> PlayedGame:
        self.require(role, Action.ARRANGE)
        self._desk.catch_up()
        if not (game := self._desk.record.played) or game.over:
            raise OutOfTurnError("there is no game in progress")
        return game

    def _on_turn(self, role: Role, seat: int | None) -> PlayedGame:
        if not (game := self._desk.playing):
            raise OutOfTurnError("the game is over")
        if self.waiting(role) is not Waiting.USER or seat not in (None, game.board.player):
            raise OutOfTurnError(f"it is {game.board.turn}'s turn")
        return game

    def _make(self, game: PlayedGame, move: Move | str, by: By) -> Played:
        before, after = game.board, game.board.copy()
        after.push(move)
        self._desk.note(game, Kind.MOVE, by, move_step(after), seat=before.player)
        self._desk.commit()
        return Played(before, after)

    def _require_help(self) -> None:
        if not self._desk.can_help:
            raise OutOfTurnError("hints, undo and study are not allowed in this game")

    def waiting(self, role: Role = HOST) -> Waiting:
        """Whom the game waits for, as a role sees it."""
        desk = self._desk
        board = desk.cursor.board
        if board.is_game_over() or not (desk.studying or desk.playing):
            return Waiting.NOBODY
        if desk.studying:
            return Waiting.USER if role == HOST else Waiting.OTHER
        if not desk.seats[board.player].human:
            return Waiting.ENGINE
        return Waiting.USER if board.player in held_seats(role, desk.record) else Waiting.OTHER

    def _verdict(self) -> str | None:
        board, live = self._desk.cursor.board, self._desk.record.live
        if board.is_game_over():
            return verdict(board)
        return live.verdict if live and live.over and not self._desk.studying else None

    def _can_undo(self, role: Role) -> bool:
        desk, game = self._desk, self._desk.record.live
        if not (game and desk.can_help) or desk.studying or (game.over and role != HOST):
            return False
        return _previous_turn(game, held_seats(role, desk.record)) is not None

    def _can_redo(self, held: list[int]) -> bool:
        game = self._desk.playing
        return bool(game and game.undone and game.board.player in held)

    def _can_skip(self) -> bool:
        at_a_table = self._desk.studying or all(seat.human for seat in self._desk.seats)
        return at_a_table and self.waiting(HOST) is Waiting.USER

    def _next_color(self, role: Role) -> Color | None:
        """The colour that a role will move next."""
        if self.waiting(role) is Waiting.USER:
            return self._desk.cursor.board.turn
        return self._color_of(held_seats(role, self._desk.record))

    def _color_of(self, seats: list[int]) -> Color | None:
        board = self._desk.cursor.board
        for step in range(1, len(board.colors)):
            color = board.colors[(board.turn + step) % len(board.colors)]
            if position_of(board).player(color) in seats and board.count_moves(color):
                return color
        return None


def _previous_turn(game: PlayedGame, seats: list[int]) -> int | None:
    """How many steps lead to the latest move or skip of these seats."""
    turns = reversed(list(enumerate(game.turns)))
    own = (i for i, turn in turns if turn.seat in seats and kind_of(turn.step) is not Kind.SETUP)
    return next(own, None)


def _is_engines(game: PlayedGame) -> bool:
    """Whether the next step to redo is an engine's move."""
    return not game.seats[game.board.player].human and is_move(game.undone[-1].step)
