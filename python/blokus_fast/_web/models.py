"""The bodies of the engine API. docs/analysis.md describes the fields that commands print too."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from fastapi import HTTPException
from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from blokus_fast.levels import LEVEL_RANGE, Limits, check_level
from blokus_fast.records import Game, read_game
from blokus_fast.variants import SCORINGS, STARTS, VARIANTS, find_variant

MAX_SECONDS = 30.0
MAX_NODES = Limits(level=LEVEL_RANGE[1]).without_level().nodes or 0
MAX_TOP = 100

ColorName = Literal["blue", "yellow", "red", "green"]
LevelNumber = Annotated[
    float, Field(ge=LEVEL_RANGE[0], le=LEVEL_RANGE[1]), AfterValidator(check_level)
]


def _one_of(names: Any) -> Any:
    return Field(None, examples=list(names))


class Problem(BaseModel):
    """Why a request was refused."""

    detail: str


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class PositionBody(Body):
    """A position, and the rules that it does not state itself."""

    position: str = Field(
        "",
        description="A record, a list of moves, a position text or a diagram; never a path.",
        examples=["a20,b20 t20"],
    )
    game: str | None = _one_of(VARIANTS)
    scoring: str | None = _one_of(SCORINGS)
    start: str | None = _one_of(STARTS)
    level: LevelNumber | None = None
    nodes: int | None = Field(None, ge=1, description=f"At most {MAX_NODES:,}.")
    time: float | None = Field(None, gt=0, description=f"Seconds, at most {MAX_SECONDS:g}.")
    top: int = Field(5, ge=1, description=f"Moves to list, at most {MAX_TOP}.")
    seed: int | None = None

    def read(self, data: bytes | None = None, tell: Callable[[str], object] | None = None) -> Game:
        """The game in `data`, or else in `position`. `tell` hears what was assumed."""
        variant = None if self.game is None else find_variant(self.game).name
        source = self.position if data is None else data
        return read_game(source, variant, self.scoring, self.start, tell)

    def limits(self, usual: Limits, searches: int = 1) -> Limits:
        """The limits of each of some searches, which together end within the longest time."""
        asked = Limits(self.time, self.nodes, self.level) or usual
        time, nodes, _ = asked.without_level()
        if (time or 0) * searches > MAX_SECONDS or (nodes or 0) * searches > MAX_NODES:
            raise HTTPException(
                413, f"a request may take {MAX_SECONDS:g} seconds and {MAX_NODES:,} nodes in all"
            )
        if self.top > MAX_TOP:
            raise HTTPException(413, f"top may be at most {MAX_TOP}")
        return asked._replace(time=time or MAX_SECONDS / searches)


class StateBody(PositionBody):
    territory: bool = Field(False, description="Also say who can reach each square.")


class CheckBody(PositionBody):
    move: str = Field(examples=["c19,d19"])


class ReviewBody(PositionBody):
    player: str | None = Field(None, description="Whose key moves: a colour, a name or all.")


class AttemptBody(CheckBody):
    solution: str
    missed: str | None = Field(None, description="The move from the game, which is never accepted.")


class PictureBody(StateBody):
    size: int = Field(480, ge=50, le=4000, description="In pixels.")


class Summary(BaseModel):
    position: str
    variant: str
    scoring: str
    start: str
    move_number: int
    turn: ColorName | None
    side: int | None
    sides: list[str]
    game_over: bool
    scores: list[int]
    side_scores: list[int]
    winners: list[int]


class Placement(BaseModel):
    color: ColorName
    piece: str
    move: str


class ColorExplanation(BaseModel):
    color: ColorName
    moves: int
    corners: list[str]
    reachable: list[str]
    reserved: list[str]
    dead_pieces: list[str]
    exact: bool


class Explanation(BaseModel):
    colors: list[ColorExplanation]
    contested: list[str]
    unreachable: list[str]


class Options(BaseModel):
    """All that a page needs to judge one colour's moves without knowing the rules."""

    color: ColorName
    legal: dict[str, list[str]] = Field(description="The legal moves of each piece that has any.")
    corners: list[str] = Field(description="The open corners.")
    obstacles: dict[str, list[str]] = Field(description="Squares that it may not cover, by reason.")
    otherwise: str = Field(description="Why any other move is illegal.")


class PositionReply(Summary):
    size: int
    starts: list[str]
    rows: list[str]
    pieces: list[Placement]
    pieces_left: list[list[str]]
    last_move: str | None
    legal_moves: list[str]
    options: Options | None
    explanation: Explanation | None
    assumed: str | None = Field(None, description="What had to be assumed to read the request.")


class CheckReply(BaseModel):
    legal: bool
    code: str | None = None
    square: str | None = None
    reason: str | None = None


class Prospects(BaseModel):
    win_chance: float
    score: float
    margin: float
    win_chances: list[float]
    scores: list[float]
    proven: bool


class Candidate(Prospects):
    move: str
    piece: str
    line: list[str]
    visits: int
    prior: float
    twins: list[str]


class MoveReply(Candidate):
    position: str = Field(description="The position text after the move.")


class AnalysisReply(Summary):
    candidates: list[Candidate]
    nodes: int
    seconds: float
    explanation: Explanation


class Step(Placement):
    scores: list[int] = Field(description="Each colour's, after it.")


class LiveReply(AnalysisReply):
    lines: list[list[Step]] = Field(description="The `line` of each candidate, in full.")


class Reason(BaseModel):
    kind: str
    text: str
    color: ColorName
    squares: list[str]
    gate: list[str]
    share: float | None
    remedy: str
    reply: list[str] = []
    reply_colors: list[ColorName] = []


class AttemptReply(BaseModel):
    accepted: bool
    cost: float
    text: str
    reasons: list[Reason]


class Harm(BaseModel):
    side: int
    fall: float


class PlayerSummary(BaseModel):
    name: str
    moves: int
    accuracy: float
    points_lost: dict[str, float]
    errors: dict[str, int]
    faults: dict[str, int]


class ReviewedMove(BaseModel):
    number: int
    color: ColorName
    player: int
    side: int
    move: str
    verdict: str
    cost: float
    before: Prospects
    after: Prospects
    alternative: Candidate | None
    comment: str
    results: list[str] | None
    thrown: bool
    reasons: list[Reason]
    line: list[str]
    harmed: list[Harm]


class ReviewReply(Summary):
    version: int
    players: list[str]
    moves: list[ReviewedMove]
    key_moves: list[int]
    for_players: list[int]
    setbacks: list[int]
    summaries: list[PlayerSummary]


class Variant(BaseModel):
    about: str
    size: int
    colors: list[ColorName]
    players: list[str]
    pieces: list[str]


class Catalogue(BaseModel):
    """The fixed facts that a front end needs."""

    variants: dict[str, Variant]
    scorings: dict[str, str]
    starts: dict[str, str]
    levels: list[int | float]
    rules: dict[str, str] = Field(description="The rules, for a newcomer.")
    variant_rules: dict[str, str]
    pieces: dict[str, list[tuple[int, int]]] = Field(description="One orientation of each.")
