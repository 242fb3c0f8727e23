"""What play and study share: one open record, a place in it, and the running clock."""

import time
from typing import Any

from blokus_fast._phrases import player_name
from blokus_fast._play.events import By, Event, Kind
from blokus_fast._play.keeper import Keeper
from blokus_fast._play.played import PlayedGame, seating
from blokus_fast._play.record import Record
from blokus_fast._play.roles import HOST, Role
from blokus_fast._play.seats import Seat, default_seats
from blokus_fast._play.storage import Store
from blokus_fast.levels import Limits
from blokus_fast.records import Cursor, Step, follow, played_nodes, steps_to, stop_line

_OVERTAKEN = "the game has just gone on in another program"


class OutOfTurnError(ValueError):
    """A command that is not for now."""


class Desk:
    """Every event is appended here, and saved at once."""

    def __init__(self, record: Record, store: Store, *, standard: bool = True) -> None:
        """`standard` says whether the engines here are the ones that have ratings."""
        self.record = record
        self.keeper = Keeper(record, store)
        self.keeper.on_change = self._follow_changes
        self.cursor = Cursor(record.game)
        self.studying = False
        self.blank = not (record.played or played_nodes(record.game))
        """Whether there is no game yet that study could alter."""
        self.timed = False
        """Whether the view shows clocks. If not, they stand still."""
        self.news = False
        """Whether the game has changed without a command, since a view last cleared this."""
        self.wanted_seats: tuple[Seat, ...] | None = None
        self.wanted_limits = Limits()
        """These two take effect when play next goes on."""
        self._standard = standard
        self._since = 0.0
        self._ticking: int | None = None
        self._events = 0
        self.return_to_play()

    @property
    def seats(self) -> tuple[Seat, ...]:
        """Who plays, or would if play went on."""
        if live := self.record.live:
            return live.seats
        board = self.cursor.board
        usual = default_seats(board.info, 0 if board.is_game_over() else board.player)
        return self.wanted_seats or usual

    @property
    def limits(self) -> Limits:
        """How hard the engines think."""
        live = self.record.live
        return self.wanted_limits or (live.limits if live else Limits())

    @property
    def can_help(self) -> bool:
        """Whether hints, undo and study may be used now."""
        played = self.record.played
        return not played or played.over or played.help_allowed

    @property
    def playing(self) -> PlayedGame | None:
        """The game that waits for a move, if one does."""
        live = self.record.live
        return live if live and not (self.studying or live.over) else None

    # Events.

    def note(self, game: PlayedGame, kind: Kind, by: By, step: Step = (), **fields: object) -> None:
        """Append an event, with the time that the running clock has used. `commit` must follow."""
        if game is self.record.played:
            if self._ticking is not None:
                fields["used"] = f"{min(self._used(), game.seconds[self._ticking]):.2f}"
            elif game.paused and self.timed and kind is Kind.MOVE and by is not By.ENGINE:
                game.append(Event.make(Kind.RESUME, by))
        game.append(Event.make(kind, by, step, timed=True, **fields))
        self._ticking = None

    def commit(self, *, lazily: bool = False) -> None:
        """Show and save what has changed. `lazily` makes no file for it."""
        if not self.studying:
            self.return_to_play()
        self._run_clock()
        withdrawals = self.keeper.withdrawals
        if self.keeper.store.homes or not lazily:
            self.keeper.save()
        if self.keeper.withdrawals != withdrawals and not lazily:
            raise OutOfTurnError(_OVERTAKEN)

    def catch_up(self) -> None:
        """Before a command: refuse it if the position that it was meant for is no longer there."""
        before = self._situation()
        self.keeper.read_changes()
        if self._situation() != before:
            raise OutOfTurnError(_OVERTAKEN)
        self.check_clock()

    def use_aid(self, role: Role, what: str, seat: int | None = None) -> None:
        """Note that somebody gets help with an unfinished game, or refuse it."""
        self.keeper.read_changes()
        self.check_clock()
        if not self.can_help:
            raise OutOfTurnError("hints, undo and study are not allowed in this game")
        played = self.record.played
        if played and not played.over and not _has_had(played, by_of(role), what):
            self.note(played, Kind.AID, by_of(role), what=what, seat=seat)
            self.commit(lazily=True)

    def concede(self, game: PlayedGame, kind: Kind, by: By, seat: int) -> None:
        """Let a seat resign, or lose on time."""
        self.note(game, kind, by, seat=seat)
        if not game.over:
            cause = "resigned" if kind is Kind.RESIGN else "ran out of time"
            note = f"{player_name(game.board.info, seat)} {cause}, and an engine plays on."
            self.cursor.node.comment = f"{self.cursor.node.comment}\n{note}".lstrip("\n")

    # Where the user is.

    def return_to_play(self) -> None:
        """Stand where play does. A record that nobody plays in is studied."""
        live, end = self.record.live, self.record.lay_out()
        self.cursor.game = self.record.game
        self.cursor.go_to_main(end, live.board if live else None)
        self.studying = live is None

    def set_studying(self) -> None:
        """Make the engines and the clocks wait."""
        self.stop_clock()
        self.studying = True

    def seating(self) -> dict[str, Any]:
        """The fields that seat the players who are wanted now."""
        network = None if self._standard else "other"
        return seating(self.wanted_seats or self.seats, self.limits) | {"network": network}

    def settle_in(self) -> None:
        """As play goes on here: give the live game the seats, limits and clocks of this place."""
        live, played = self.record.live, self.record.played
        if live and not live.over:
            events = len(live.events)
            changed = (self.wanted_seats or live.seats, self.limits) != (live.seats, live.limits)
            if changed or (live.rated and not self._standard):
                self.note(live, Kind.SEATS, By.HOST, **self.seating())
            for seat in sorted(live.guests) if self.wanted_seats else ():
                self.note(live, Kind.UNSEAT, By.HOST, seat=seat)
            if live is played and live.seconds and not (self.timed or live.paused):
                self.note(live, Kind.PAUSE, By.HOST)
            self.wanted_seats, self.wanted_limits = None, Limits()
            if len(live.events) > events:
                self.commit(lazily=True)
        self._run_clock()

    # The clocks.

    @property
    def ticking(self) -> int | None:
        """The player whose clock runs."""
        return self._ticking

    def seconds(self) -> list[float]:
        """Each player's time now; empty without clocks."""
        left = self.record.played.seconds if self.record.played else []
        return [max(s - self._used(), 0) if p == self._ticking else s for p, s in enumerate(left)]

    def check_clock(self) -> None:
        """Make a person whose time is up lose."""
        seat, played = self._ticking, self.record.played
        if played and seat in played.people and not self.seconds()[seat]:
            self.concede(played, Kind.FLAG, By.CLOCK, seat)
            self.news = True
            self.commit(lazily=True)

    def stop_clock(self) -> None:
        """Charge the running clock, and leave it standing."""
        if self._ticking is not None and self.record.played:
            self.note(self.record.played, Kind.TIME, By.CLOCK)
            self.keeper.save()
            self._ticking = None

    def _used(self) -> float:
        return time.monotonic() - self._since

    def _run_clock(self) -> None:
        """Clocks run from when every colour has moved."""
        played, ticking = self.record.played, None
        if played and played is self.playing and played.seconds and self.timed:
            board = played.board
            if not played.paused and len(board.history) >= len(board.colors):
                ticking = board.player
        events = len(played.events) if played else 0
        if (ticking, events) != (self._ticking, self._events):
            self._ticking, self._events, self._since = ticking, events, time.monotonic()

    # Other programs.

    def _situation(self) -> object:
        live = self.record.live
        return live and (live.steps, live.over, live.seats)

    def _follow_changes(self) -> None:
        self.news = True
        if self.studying:
            steps = steps_to(self.cursor.node)
            self.cursor.game = self.record.game
            self.record.lay_out()
            end = self.record.end()
            node = follow(self.record.game.root, steps)
            stop_line(end)
            self.cursor.go_to_main(node)
        else:
            self.return_to_play()
        self._run_clock()


def by_of(role: Role) -> By:
    """How events name a role."""
    return By.HOST if role == HOST else By.GUEST


def _has_had(played: PlayedGame, by: By, what: str) -> bool:
    """Whether that help was given already since anything else happened."""
    for event in reversed(played.events):
        if event.kind not in (Kind.AID, Kind.TIME):
            break
        if (event.by, event.fields.get("what")) == (by, what):
            return True
    return False
