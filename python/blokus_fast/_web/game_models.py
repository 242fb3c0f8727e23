"""The bodies of the routes for games that the server hosts."""

from typing import Annotated, Literal

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field

from blokus_fast._web.models import (
    ColorName,
    LevelNumber,
    Placement,
    PositionBody,
    PositionReply,
    ReviewReply,
)

_DAY = 86_400


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class SeatChoice(_Strict):
    level: LevelNumber | None = Field(None, description="An engine's level; null for a person.")
    name: str = Field("", max_length=40)


class ClockChoice(_Strict):
    seconds: float = Field(ge=1, le=_DAY)
    increment: float = Field(0, ge=0, le=_DAY)


class SetupPiece(_Strict):
    color: ColorName
    move: str


class NewGame(PositionBody):
    file: Base64Bytes | None = Field(None, description="A file's bytes, instead of `position`.")
    setup: Annotated[list[SetupPiece], Field(max_length=84)] | None = None
    turn: ColorName = Field("blue", description="The colour to move after `setup`.")
    seats: list[SeatChoice] = Field([], max_length=4, description="One for each player.")
    clock: ClockChoice | None = None
    help: bool | None = Field(None, description="Allow hints and undo. Off between people.")
    study: bool = False


class Command(_Strict):
    """The fields after `do` are for the commands that they name."""

    do: Literal[
        "move",
        "resign",
        "undo",
        "redo",
        "play-out",
        "go",
        "study",
        "play-on",
        "return",
        "help",
        "skip",
        "unseat",
    ]
    seat: int | None = Field(None, ge=0, le=3, description="Whose move, resignation or other.")
    move: str = Field("", description="move")
    position: str | None = Field(None, description="move: refuse it unless this is the position.")
    number: int = Field(0, ge=0, description="go: stand after this many moves of the list.")
    other: int | None = Field(None, ge=0, description="go: take one of that move's `others`.")
    allowed: bool = Field(True, description="help")


class PuzzlesBody(_Strict):
    game: str = "classic"


class SeatState(BaseModel):
    name: str
    colors: list[ColorName]
    level: int | float | None
    human: bool
    yours: bool = Field(description="Whether the viewer acts for it.")
    guest: bool = Field(description="Whether a guest holds it.")
    seconds: float | None
    ticking: bool


class ListedMove(BaseModel):
    color: ColorName
    piece: str
    move: str
    current: bool
    main: bool
    others: list[str]


class Reckoning(BaseModel):
    color: ColorName
    score: int
    reason: str


class GameState(PositionReply):
    """A game as one viewer sees it. `options` are for the colour that the viewer moves next."""

    id: str
    revision: int
    role: Literal["host", "player", "watcher"]
    seats: list[SeatState]
    seat: int | None = Field(description="Of the viewer's seats, the one that moves next.")
    status: str
    your_turn: bool
    blocked: bool = Field(description="No person can move again, so the rest may be played out.")
    studying: bool
    retrying: bool = Field(description="Play goes on in a variation, and not in the real game.")
    rated: bool
    can_help: bool
    can_undo: bool
    can_redo: bool
    can_skip: bool
    can_review: bool
    verdict: str | None
    reckonings: list[Reckoning]
    totals: list[str]
    moves: list[ListedMove]
    comment: str
    warning: str


class HintReply(BaseModel):
    move: str
    piece: str
    reason: str


class Link(BaseModel):
    name: str
    seat: int | None
    url: str
    qr: list[str] = Field(description="The rows of its QR code, with 1 for dark.")


class Links(BaseModel):
    shared: bool = Field(description="Whether other devices can reach the server.")
    links: list[Link]


class GameEntry(BaseModel):
    id: str
    names: str
    over: bool
    description: str


class RatingReply(BaseModel):
    variant: str
    rating: int
    deviation: int
    history: list[int]
    level: int | float = Field(description="The level that gives an even game.")
    text: str


class Library(BaseModel):
    games: list[GameEntry]
    total: int
    ratings: list[RatingReply]


class PuzzleReply(BaseModel):
    position: str
    question: str
    missed: str | None
    solution: str
    proven: bool
    explanation: str
    line: list[Placement]


class Coaching(ReviewReply):
    advice: list[str] = Field(description="What the coach says about each move.")
    mistakes: list[PuzzleReply]
