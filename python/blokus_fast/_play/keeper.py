"""Keeps a record and its files alike, while other programs may write them too."""

import contextlib
import time
from collections.abc import Callable
from pathlib import Path

from blokus_fast._play.events import Kind
from blokus_fast._play.played import PlayedGame
from blokus_fast._play.record import Record
from blokus_fast._play.storage import Store
from blokus_fast._safe_text import printable
from blokus_fast.board import Board
from blokus_fast.records import Game, Origin, look_again, note_origin, origin_of

_ATTEMPTS = 20


class Keeper:
    """Of two programs that go on with one game, the first to save decides what has happened.

    The other's command is withdrawn. But if that was already shown, since saving had failed, its
    game splits off as one of its own.
    """

    def __init__(self, record: Record, store: Store) -> None:
        self.record = record
        self.store = store
        self.withdrawals = 0
        self.on_change: Callable[[], None] = lambda: None
        """Called when the record has taken in another program's changes."""
        self._notice = ""

    def take_notice(self) -> str:
        """Where the game has had to go since the last call, if anywhere."""
        notice, self._notice = self._notice, ""
        where = f" This game is now in {self.store.name}." if self.store.name else ""
        return notice and notice + where

    def save(self) -> None:
        """Save the record. Failing does not stop play: it leaves the store in `trouble`."""
        self._save(_ATTEMPTS)

    def save_as(self, path: Path) -> None:
        """Save under this name from now on. Raises OSError if it is taken or cannot be written."""
        self.read_changes()
        self.store.save_as(self._text(), path)
        if len(self.store.homes) > 1:
            self.save()

    def retry(self) -> None:
        """Try a failed save again, if it is time to."""
        store = self.store
        if store.trouble and not store.busy and time.monotonic() >= store.retry_at:
            self._save(_ATTEMPTS)

    def close(self) -> str:
        """Try a failed save once more. Returns what could not be saved, if anything."""
        if self.store.trouble:
            self._save(_ATTEMPTS)
        return self.store.trouble and self.store.last_resort(self._text(), self._board())

    def read_changes(self) -> None:
        """Take in what other programs have saved."""
        if not self.store.busy and self._read_homes(insist=False):
            self._save(_ATTEMPTS)

    def take_in(self, other: Record) -> bool:
        """Join another copy of the game. False, with nothing changed, if the two have diverged."""
        ours, theirs = self.record.played, other.played
        if not (ours and theirs and (ours.extends(theirs) or theirs.extends(ours))):
            return False
        self._absorb(other, None, ours if ours.extends(theirs) else theirs)
        return True

    def _save(self, attempts: int) -> None:
        def on_conflict() -> None:
            self._read_homes(insist=True)
            if attempts:
                self._save(attempts - 1)
            else:
                self.store.name = None
                self.store.trouble = "The game is not saved: another program keeps changing it."

        self.store.keep(self._text(), self._board(), on_conflict)

    def _text(self) -> str:
        self.record.lay_out()
        return self.record.game.dumps()

    def _board(self) -> Board:
        record = self.record
        return record.played.board if record.played else record.game.board()

    def _read_homes(self, *, insist: bool) -> bool:
        """True if a file now lacks something. Only to `insist` gives up one that is unreadable."""
        store, lacking = self.store, False
        for home in list(store.homes):
            try:
                found = look_again(home)
                if found is None:
                    lacking |= self._read_home(home, Game.load_all(home.path))
                else:
                    store.homes[store.homes.index(home)] = found
            except (OSError, ValueError):  # It may be half written.
                if insist and home in store.homes:
                    self._leave(home)
                    lacking = True
        return lacking

    def _read_home(self, home: Origin, games: list[Game]) -> bool:
        base = None
        with contextlib.suppress(ValueError):
            base = Record(_as_read(home)) if home.place else None
        versions = (r for r in map(Record, games) if self.record.is_same_game(r, base))
        if not (other := next(versions, None)):
            self._leave(home)
            return True
        ours, theirs, seen = self.record.played, other.played, base and base.played
        grown = bool(theirs and theirs.extends(seen)) if seen else True
        origin, lacking = origin_of(other.game), not grown
        if ours and not (theirs and theirs.extends(ours)):
            if theirs and not ours.extends(theirs):
                if self.store.trouble or not grown or home != self.store.homes[0]:
                    self._split_off(home)
                    return True
                lacking = self._withdraw(ours, theirs)
            else:
                theirs = ours
        assert origin
        self.store.homes[self.store.homes.index(home)] = origin
        self._absorb(other, base if grown else None, theirs)
        return lacking

    def _withdraw(self, ours: PlayedGame, theirs: PlayedGame) -> bool:
        """Its moves stay in the tree, as a variation. Help that was given cannot be withdrawn."""
        self.withdrawals += 1
        known = {event.text for event in theirs.events}
        aids = [e for e in ours.events if e.kind is Kind.AID and e.text not in known]
        for aid in aids if not theirs.over else ():
            theirs.append(aid)
        return True

    def _absorb(self, other: Record, base: Record | None, played: PlayedGame | None) -> None:
        self.record.absorb(other, base, played)
        self.on_change()

    def _split_off(self, home: Origin) -> None:
        if home == self.store.homes[0]:
            self.record.split()
            del self.store.homes[1:]
        self._leave(home)

    def _leave(self, home: Origin) -> None:
        self.store.homes.remove(home)
        self._notice = f"{printable(home.path)} was changed by another program."
        self.on_change()


def _as_read(home: Origin) -> Game:
    assert home.place
    game = Game.loads(home.place.own)
    note_origin(game, home.path, home.data)
    return game
