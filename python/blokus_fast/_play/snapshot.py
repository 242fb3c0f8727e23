"""What a controller tells its views."""

import enum
from typing import NamedTuple

from blokus_fast._play.seats import Seat
from blokus_fast.analysis import Analysis
from blokus_fast.board import Board, Placement, position_of
from blokus_fast.levels import Limits
from blokus_fast.variants import Color


class Waiting(enum.Enum):
    """Whom the game is waiting for."""

    USER = enum.auto()
    ENGINE = enum.auto()
    OTHER = enum.auto()
    """Another person than the one whom the snapshot is for."""
    NOBODY = enum.auto()
    """The game is over."""


class Snapshot(NamedTuple):
    """The state of a game at one moment. Later commands do not change it."""

    board: Board
    waiting: Waiting
    color: Color
    """The colour that the user will move next; failing that, the colour to move."""
    can_place: bool
    """Whether `color` is the user's, and has a move."""
    blocked: bool
    """Whether only engines have moves left."""
    studying: bool
    """Whether the engines wait, and the user may move any colour."""
    retrying: bool
    """Whether play goes on in a variation, and not in the real game."""
    seats: tuple[Seat, ...]
    held: list[int]
    """The seats that the user acts for."""
    guests: list[int]
    """The seats that guests hold."""
    awaited: list[int]
    """Of those, the ones whose guests have yet to come."""
    limits: Limits
    players: list[str]
    played: Placement | None
    """The move of the record's present node; the next two fields are about that node too."""
    comment: str
    variation: tuple[int, int]
    """Which of its parent's variations it is, and how many there are."""
    aside: bool
    """Whether the position lies in a variation, off the real game."""
    verdict: str | None
    """How the game ended, if nobody is waited for."""
    over: bool
    """Whether the real game has ended, wherever the user stands."""
    rated: bool
    """Whether the real game counts for the rating, as far as it has gone."""
    can_help: bool
    """Whether hints, undo and study may be used now."""
    can_undo: bool
    can_redo: bool
    can_skip: bool
    """Whether a colour that can move may be passed over."""
    can_review: bool
    can_rematch: bool
    tally: list[float]
    """Each seat's wins in the series of rematches."""
    identity: str
    """That of the played game; empty without one."""
    seconds: list[float]
    """Each player's time; empty without clocks."""
    ticking: int | None
    """The player whose clock runs."""
    saved_in: str | None
    """Where the game is saved, safe to print; None unless the last attempt succeeded."""
    warning: str
    """What is wrong with saving at present, if anything."""

    @property
    def seat(self) -> int | None:
        """Of the user's seats, the one that moves next."""
        mover = position_of(self.board).player(self.color)
        return mover if mover in self.held else next(iter(self.held), None)


class Entry(NamedTuple):
    """A move in the list of moves."""

    placement: Placement
    current: bool
    """Whether it is the last one on the board."""
    main: bool
    """Whether it lies on the main line."""
    others: list[Placement]
    """The moves of the variations that branch off instead of it."""


class Played(NamedTuple):
    """A move that has just been made."""

    before: Board
    after: Board
    analysis: Analysis | None = None
    """What an engine's search found."""
