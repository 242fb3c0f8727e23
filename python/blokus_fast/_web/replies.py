"""The replies of the engine API, beyond the shapes that commands print too."""

from typing import NotRequired

from blokus_fast import _shapes
from blokus_fast._shapes import ColorName, Shape


class Problem(Shape):
    """Why a request was refused."""

    detail: str


class Health(Shape):
    status: str
    version: str


class Outline(_shapes.Geometry):
    piece: str


class Reply(Shape):
    geometry: NotRequired[dict[str, Outline]]
    """For each move that the reply names only by its text."""


class Options(Shape):
    """All that a page needs to judge one colour's moves without knowing the rules."""

    color: ColorName
    legal: dict[str, list[str]]
    """The legal moves of each piece that has any."""
    corners: list[str]
    """The open corners."""
    obstacles: dict[str, list[str]]
    """Squares that it may not cover, by reason."""
    otherwise: str
    """Why any other move is illegal."""


class PositionReply(_shapes.Position, Reply):
    size: int
    starts: list[str]
    legal_moves: list[str]
    options: Options | None
    explanation: _shapes.Explanation | None
    assumed: NotRequired[str | None]
    """What had to be assumed to read the request."""


class CheckReply(Shape):
    legal: bool
    code: str | None
    square: str | None
    reason: str | None


class MoveReply(_shapes.Candidate, _shapes.Analysis, Reply):
    position: str
    """The position text after the move."""


class AnalysisReply(_shapes.Summary, _shapes.Analysis, Reply):
    explanation: _shapes.Explanation


class Step(_shapes.Placement):
    scores: list[int]
    """Each colour's, after it."""


class LiveReply(AnalysisReply):
    lines: list[list[Step]]
    """The `line` of each candidate, in full."""


class ReviewReply(_shapes.Review, Reply):
    pass


class AttemptReply(_shapes.Attempt, Reply):
    pass


class Variant(Shape):
    about: str
    size: int
    colors: list[ColorName]
    players: list[str]
    pieces: list[str]


class Catalogue(Shape):
    """The fixed facts that a front end needs."""

    variants: dict[str, Variant]
    scorings: dict[str, str]
    starts: dict[str, str]
    levels: list[int | float]
    rules: dict[str, str]
    """The rules, for a newcomer."""
    variant_rules: dict[str, str]
    pieces: dict[str, list[tuple[int, int]]]
    """The cells of each, neither flipped nor turned, with y counting upwards."""
