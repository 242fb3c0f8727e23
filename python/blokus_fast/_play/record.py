"""A played game in its record, with whatever lies over it."""

import contextlib
from collections.abc import Mapping
from typing import Any

from blokus_fast._play import migration
from blokus_fast._play.events import By, Event, Kind
from blokus_fast._play.played import PlayedGame, new_identity
from blokus_fast.records import (
    PLAY_PROPERTY,
    Game,
    GameNode,
    Step,
    carry_over,
    end_main_line_at,
    follow,
    has_line,
    split_off_move,
    steps_to,
)

_VERSION = "3"
_RETRY_PROPERTY = "BFRETRY"
_UNREAD_PROPERTY = "BFUNREAD"


class Record:
    """The events decide the main line and the result. The rest of the tree is study."""

    def __init__(self, game: Game) -> None:
        if game.root.move:  # Events begin from the root's position.
            split_off_move(game.root)
        self.game = game
        self.played: PlayedGame | None = None
        """None in a record from elsewhere, until somebody plays on in it."""
        self.retry: PlayedGame | None = None
        """A game from one of the record's positions, which stays a variation."""
        properties = game.root.properties
        if properties.get(PLAY_PROPERTY, [""])[0] in migration.VERSIONS:
            with contextlib.suppress(ValueError):
                self.played, self.retry = migration.migrate(game)
        else:
            self.played, self.retry = self._read(PLAY_PROPERTY), self._read(_RETRY_PROPERTY)
        self._unread = None if self.played else properties.get(PLAY_PROPERTY)
        if properties.get(PLAY_PROPERTY, [""])[0] == _VERSION:
            self._adopt_outside_play()

    @property
    def live(self) -> PlayedGame | None:
        """The game that moves are made in."""
        return self.retry or self.played

    @property
    def over(self) -> bool:
        """Whether the main line has come to an end, on the board or by a result."""
        if self.played:
            return self.played.over
        return bool(self.game.result) or self.game.board().is_game_over()

    def begin(self, steps: list[Step], fields: Mapping[str, Any], *, retry: bool) -> None:
        """Begin the played game, or a retry, after these steps."""
        begin = Event.make(Kind.BEGIN, By.HOST, id=new_identity(), **fields)
        played = PlayedGame(self.game.root.board(), [begin])
        played.adopt(steps)
        if retry:
            self.retry = played
        else:
            self.played = played

    def split(self) -> None:
        """Make it a game of its own, no longer a copy of any other, and unrated."""
        if self.played:
            self.played.append(Event.make(Kind.SPLIT, By.HOST, id=new_identity()))

    def make_own(self) -> None:
        """Split off from somebody else's game, and drop the terms that bound its players."""
        if (played := self.played) and not played.over:
            played.append(Event.make(Kind.HELP, By.HOST, allowed="yes"))
            for seat in sorted(played.guests):
                played.append(Event.make(Kind.UNSEAT, By.HOST, seat=seat))
        self.split()
        self.lay_out()

    def end(self) -> GameNode:
        """Where the main line ends, or ought to."""
        return follow(
            self.game.root, self.played.steps if self.played else steps_to(self.game.end())
        )

    def lay_out(self) -> GameNode:
        """Bring the tree and its properties in line with the events. Returns where play stands."""
        root, end = self.game.root, self.end()
        standing = follow(root, self.retry.steps) if self.retry else end
        end_main_line_at(end)
        root.properties.pop(_RETRY_PROPERTY, None)
        if self.played:
            if self._unread:  # It may be whole, and from a later version.
                root.properties[_UNREAD_PROPERTY] = self._unread
            root.properties.pop(migration.TERMS_PROPERTY, None)
            root.properties[PLAY_PROPERTY] = _values(self.played)
            self.game.result = self.played.result
        if self.retry:
            root.properties[_RETRY_PROPERTY] = _values(self.retry)
        return standing

    def is_same_game(self, other: "Record", base: "Record | None") -> bool:
        """Whether `other` is a version of this game. It has come from `base`, if that is known."""
        if self.played and other.played:
            return self.played.identity == other.played.identity
        if not base or base.played or base.game.root.board() != other.game.root.board():
            return False
        line = steps_to(base.game.end())
        if other.played:  # Somebody has begun to play in it.
            return has_line(other.game.root, line)
        return (steps_to(other.game.end()), other.game.result) == (line, base.game.result)

    def absorb(self, other: "Record", base: "Record | None", played: PlayedGame | None) -> None:
        """Take over another version, keep our own changes since `base`, and go on with `played`."""
        if base and _values(self.retry) == _values(base.retry):
            self.retry = other.retry
        carry_over(base.game.root if base else None, self.game.root, other.game.root)
        self.game, self.played = other.game, played

    def _read(self, name: str) -> PlayedGame | None:
        """Damaged events count as none, so that the moves still open."""
        version, *values = self.game.root.properties.get(name) or [""]
        with contextlib.suppress(ValueError):
            if version == _VERSION:
                return PlayedGame(self.game.root.board(), map(Event.parse, values))
        return None

    def _adopt_outside_play(self) -> None:
        """Another program may go on with an unfinished game. A finished one it can only study."""
        if (played := self.played) and not played.over:
            played.adopt(steps_to(self.game.end()))
            if self.game.result and not played.over:
                result = self.game.result
                played.append(Event.make(Kind.RESULT, By.RECORD, timed=False, result=result))


def as_played(game: Game) -> PlayedGame | None:
    """Give a game that was played here its true main line and result, in today's format."""
    if PLAY_PROPERTY not in game.root.properties or not (record := Record(game)).played:
        return None
    record.lay_out()
    return record.played


def _values(played: PlayedGame | None) -> list[str]:
    return [_VERSION, *(event.text for event in played.events)] if played else []
