"""The bodies of the routes for games that the server hosts."""

from typing import Annotated, Literal

from pydantic import Base64Bytes, Field

from blokus_fast._play import LONGEST_NAME
from blokus_fast._shapes import ColorName, Placement, Rating, Review, Shape
from blokus_fast._web.models import Body, LevelNumber, PositionBody
from blokus_fast._web.replies import PositionReply

_DAY = 86_400
_FAR = 10**7


class SeatChoice(Body):
    level: LevelNumber | None = Field(None, description="An engine's level; null for a person.")
    name: str = Field("", max_length=LONGEST_NAME)
    guest: bool = Field(False, description="Whether the person comes by a link.")


class ClockChoice(Body):
    seconds: float = Field(ge=1, le=_DAY)
    increment: float = Field(0, ge=0, le=_DAY)
    each_turn: bool = Field(False, description="Whether `seconds` is for every turn afresh.")


class SetupPiece(Body):
    color: ColorName
    move: str


class NewGame(PositionBody):
    file: Base64Bytes | None = Field(None, description="A file's bytes, instead of `position`.")
    setup: Annotated[list[SetupPiece], Field(max_length=84)] | None = None
    turn: ColorName | None = Field(None, description="The colour to move after `setup` or `board`.")
    seats: list[SeatChoice] = Field([], max_length=4, description="One for each player.")
    clock: ClockChoice | None = None
    help: bool | None = Field(None, description="Allow hints and undo. Off between people.")
    study: bool = False
    opener: int = Field(0, ge=0, le=3, description="Which of `seats` takes the first colour.")
    profile: str | None = Field(None, description="The key of the owner.")
    rated: bool = Field(False, description="Play the level that should be even, without aids.")


class Command(Body):
    """The fields after `do` are for the commands that they name."""

    do: Literal[
        "move",
        "resign",
        "undo",
        "redo",
        "skip",
        "play-out",
        "name",
        "help",
        "unseat",
        "seats",
        "study",
        "play-on",
        "return",
        "go",
        "go-main",
        "go-twig",
        "step",
        "switch",
        "line",
        "comment",
        "mark",
        "promote",
        "delete",
        "cut",
    ]
    position: str | None = Field(None, description="Refuse it unless this is the position.")
    seat: int | None = Field(None, ge=0, le=3, description="Whose move, resignation or other.")
    move: str = Field("", description="move")
    moves: list[str] = Field([], max_length=84, description="line")
    number: int = Field(
        0,
        ge=-_FAR,
        le=_FAR,
        description="go, go-main: of moves; go-twig: an index in `tree`; step, switch: how far.",
    )
    text: str = Field("", description="name, comment, mark")
    seats: list[SeatChoice] = Field([], max_length=4, description="seats, play-on")
    allowed: bool = Field(True, description="help")


class ProfileBody(Body):
    name: str
    key: str | None = None


class ProfileReply(Shape):
    key: str
    name: str


class SeatState(Shape):
    name: str
    """Empty for a person who gave none."""
    colors: list[ColorName]
    level: int | float | None
    human: bool
    yours: bool
    """Whether the viewer acts for it."""
    guest: Literal["invited", "here", "away"] | None
    """If a guest holds it."""
    wins: float
    """In the series so far."""
    seconds: float | None
    ticking: bool


class ListedMove(Placement):
    current: bool
    main: bool


class Twig(Shape):
    """A node of the record. Each comes after its parent."""

    parent: int | None
    number: int
    """How many moves lead here."""
    kind: Literal["move", "skip", "setup", "note"]
    placement: Placement | None
    first: bool
    """Whether it goes on with its parent's line."""
    main: bool
    current: bool
    mark: str
    comment: str
    """Its beginning."""


class Reckoning(Shape):
    color: ColorName
    score: int
    reason: str


class GameState(PositionReply):
    """A game as one viewer sees it. `options` are for the colour that the viewer moves next."""

    id: str
    revision: int
    role: Literal["host", "player", "watcher"]
    seats: list[SeatState]
    seat: int | None
    """Of the viewer's seats, the one that moves next."""
    status: str
    your_turn: bool
    blocked: bool
    """No person can move again, so the rest may be played out."""
    studying: bool
    retrying: bool
    """Play goes on in a variation, and not in the real game."""
    rated: bool
    can_help: bool
    can_undo: bool
    can_redo: bool
    can_skip: bool
    can_review: bool
    can_rematch: bool
    can_cut: bool
    """Whether the last move, and all after it, may be deleted."""
    played: bool
    """Whether a game was played here, and not only opened."""
    over: bool
    """Whether the real game has ended, wherever the board stands."""
    round: int
    """Which game of a series it is."""
    sequel: str | None
    """The latest game of the series, if that is another."""
    verdict: str | None
    reckonings: list[Reckoning]
    totals: list[str]
    moves: list[ListedMove]
    tree: list[Twig] | None
    """For the host, in study."""
    comment: str
    warning: str


class HintReply(Shape):
    move: str
    piece: str
    reason: str


class Sequel(Shape):
    id: str


class Link(Shape):
    seat: int | None
    """Null for watching."""
    url: str
    qr: list[str]
    """The rows of its QR code, with 1 for dark."""


class Links(Shape):
    shared: bool
    """Whether other devices can reach the server."""
    links: list[Link]


class GameEntry(Shape):
    id: str
    variant: str
    players: list[str]
    result: Literal["won", "lost", "tied", "finished", "unfinished"]
    outcome: str
    """Who won."""
    over: bool
    rated: bool
    studied: bool
    """Whether it was only opened here, and not played."""
    owned: bool
    """Whether the profile may delete it."""
    move_number: int
    modified: float


class Deleted(Shape):
    receipt: str


class RatingChange(Shape):
    before: Rating
    after: Rating


class Library(Shape):
    games: list[GameEntry]
    total: int
    ratings: list[Rating]


class Coaching(Review):
    advice: list[str]
    """What the coach says about each move."""
