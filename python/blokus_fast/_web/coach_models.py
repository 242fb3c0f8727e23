"""What the coach's routes take and give."""

from typing import Literal

from pydantic import Field

from blokus_fast._shapes import Fork, Placement, Reason, Shape
from blokus_fast._web.models import Body
from blokus_fast._web.replies import PositionReply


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


class TaskReply(Shape):
    id: str
    heading: str
    position: PositionReply
    """Where the next move is to be found."""
    recent: list[Placement]
    """The moves since the puzzle began."""
    text: str
    """The question, or at the end the solution in words."""
    said: str
    """About the latest answer."""
    mood: Literal["", "good", "bad"]
    missed: str | None
    """The move that was played in the game."""
    answer: str | None
    """The latest answer, if it was wrong."""
    reason: Reason | None
    line: list[Placement]
    """The solution, once the puzzle is over."""
    last: bool
    standing: str
    themes: dict[str, str]


class OpeningsReply(Fork):
    total: int
    skipped: list[str]
