"""The JSON that commands print and the server sends. mypy holds each `to_json` to its shape here,
and /openapi.json is made from the same, docstrings included."""

from typing import Literal, NotRequired, get_args

from typing_extensions import TypedDict  # Before Python 3.12, pydantic reads no other.

ColorName = Literal["blue", "yellow", "red", "green"]
COLORS: tuple[ColorName, ...] = get_args(ColorName)


class Shape(TypedDict):
    """An object in a reply."""


Shape.__pydantic_config__ = {"use_attribute_docstrings": True}  # type: ignore[attr-defined]


class Geometry(Shape, total=False):
    """Where a move lies, as in the JavaScript package. The engine's HTTP routes always add it."""

    cells: list[tuple[int, int]]
    """Each as [x, y], where y counts from the request's `row_zero`."""
    x: int
    """The least x of its cells."""
    y: int
    orientation: int
    """Its number in the notation "V3 0 e10"."""
    flipped: bool
    """Whether the catalogue's piece is first mirrored left to right."""
    rotation: int
    """The quarter turns clockwise that follow."""


class Move(Geometry):
    move: str
    """Its squares, such as "f9,e10,f10"."""
    piece: str


class Placement(Move):
    color: ColorName


class Summary(Shape):
    position: str
    """The position text."""
    variant: str
    scoring: str
    start: str
    move_number: int
    """That of the next move, from 1."""
    turn: ColorName | None
    side: int | None
    """The side to move, from 0."""
    sides: list[str]
    game_over: bool
    scores: list[int]
    """Each colour's, if the game ended now."""
    side_scores: list[int]
    winners: list[int]
    """The sides that won; none before the end."""


class Position(Summary):
    rows: list[str]
    """Top first, with a colour's letter or a dot for each square."""
    pieces: list[Placement]
    pieces_left: list[list[str]]
    last_move: str | None


class ColorExplanation(Shape):
    color: ColorName
    moves: int
    corners: list[str]
    """The squares from which it can go on."""
    reachable: list[str]
    reserved: list[str]
    """The squares that no other colour can reach."""
    dead_pieces: list[str]
    """Those that it can never place."""
    exact: bool
    """If false, it may reach less than is listed."""


class Explanation(Shape):
    colors: list[ColorExplanation]
    contested: list[str]
    unreachable: list[str]


class Prospects(Shape):
    """How the game is expected to end. The first three fields are the mover's side's."""

    win_chance: float
    score: float
    margin: float
    """The score less the mean of the other sides'."""
    win_chances: list[float]
    """For each side."""
    scores: list[float]
    """For each colour."""
    proven: bool


class Candidate(Move, Prospects):
    line: list[str]
    """The expected moves, starting with this one."""
    visits: int
    prior: float
    """The chance that the policy gave it before any search."""
    twins: list[str]
    """Its mirror images, which are as good."""


class Analysis(Shape):
    candidates: list[Candidate]
    """The best first."""
    nodes: int
    seconds: float


class Threat(Shape):
    """What a rival would play if it could move at once."""

    color: ColorName
    move: str
    cost: float
    """The margin that the mover would lose."""
    fall: float
    """The win chance that it would lose."""
    kind: str | None
    text: str
    squares: list[str]


class Reason(Shape):
    """Why a move was an error."""

    kind: str
    text: str
    color: ColorName
    squares: list[str]
    gate: list[str]
    share: float | None
    """How much of the loss a search no longer finds without this cause."""
    remedy: str
    reply: NotRequired[list[str]]
    """The moves that punish it."""
    reply_colors: NotRequired[list[ColorName]]


class Attempt(Shape):
    accepted: bool
    cost: float
    text: str
    reasons: list[Reason]


class Harm(Shape):
    side: int
    fall: float
    """The win chance that this other side lost."""


class PlayerSummary(Shape):
    name: str
    moves: int
    accuracy: float
    """From 0 to 100."""
    points_lost: dict[str, float]
    """In the opening, the middle and the ending."""
    errors: dict[str, int]
    """A count for each verdict."""
    faults: dict[str, int]
    """A count for each kind of reason."""


class ReviewedMove(Placement):
    number: int
    player: int
    side: int
    verdict: str
    cost: float
    before: Prospects
    """With the best move."""
    after: Prospects
    """With the move played."""
    alternative: Candidate | None
    """The best other move."""
    comment: str
    results: list[str] | None
    """Where they are proven, the results with the best move and with this one."""
    thrown: bool
    """Whether it gave a proven result away."""
    reasons: list[Reason]
    line: list[str]
    harmed: list[Harm]


class Review(Summary):
    version: int
    players: list[str]
    moves: list[ReviewedMove]
    key_moves: list[int]
    """The numbers of the moves that cost `for_players` the most."""
    for_players: list[int]
    setbacks: list[int]
    """The numbers of the others' moves that hurt them the most."""
    summaries: list[PlayerSummary]


class Rating(Shape):
    variant: str
    rating: int
    deviation: int
    history: list[int]
    level: int | float
    """The level that gives an even game."""
    text: str


class Opening(Move):
    """A move in a collection of games. The results are those of the side that made it."""

    twins: list[str]
    games: int
    wins: int
    ties: int
    losses: int
    score: float | None
    verdict: str | None
    cost: float | None
    win_chance: float | None
    margin: float | None


class Fork(Shape):
    position: str
    variant: str
    games: int
    """Those that reached the position."""
    moves: list[Opening]
