"""What the coach's routes take and give."""

from typing import Literal

from pydantic import BaseModel, Field

from blokus_fast._web.models import Body, ColorName, Placement, PositionReply, Reason


class PuzzlesBody(Body):
    game: str = "classic"
    profile: str | None = None
    theme: str | None = None


class PracticeCommand(Body):
    do: Literal["answer", "reveal", "next"]
    move: str = ""


class OpeningsBody(Body):
    position: str = Field(description="A position text.")
    profile: str | None = None


class TaskReply(BaseModel):
    id: str
    heading: str
    position: PositionReply = Field(description="Where the next move is to be found.")
    recent: list[Placement] = Field(description="The moves since the puzzle began.")
    text: str = Field(description="The question, or at the end the solution in words.")
    said: str = Field(description="About the latest answer.")
    mood: Literal["", "good", "bad"]
    missed: str | None = Field(description="The move that was played in the game.")
    answer: str | None = Field(description="The latest answer, if it was wrong.")
    reason: Reason | None
    line: list[Placement] = Field(description="The solution, once the puzzle is over.")
    last: bool
    standing: str
    themes: dict[str, str]


class ThreatReply(BaseModel):
    color: ColorName
    move: str
    cost: float
    fall: float
    kind: str | None
    text: str
    squares: list[str]


class Opening(BaseModel):
    move: str
    piece: str
    games: int
    wins: int
    ties: int
    losses: int
    score: float | None
    verdict: str
    win_chance: float


class OpeningsReply(BaseModel):
    games: int = Field(description="Those that reached the position.")
    total: int
    skipped: list[str]
    moves: list[Opening]
