"""The requests of the engine API."""

from collections import Counter
from collections.abc import Callable
from typing import Annotated, Any, Literal

from fastapi import HTTPException
from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from blokus_fast._shapes import COLORS, ColorName
from blokus_fast.board import Board
from blokus_fast.engine import Clock
from blokus_fast.levels import LEVEL_RANGE, Limits, check_level
from blokus_fast.pieces import find_piece
from blokus_fast.records import Game, read_game
from blokus_fast.variants import SCORINGS, STARTS, VARIANTS, find_variant

MAX_SECONDS = 30.0
MAX_NODES = Limits(level=LEVEL_RANGE[1]).without_level().nodes or 0
MAX_TOP = 100

LevelNumber = Annotated[
    float, Field(ge=LEVEL_RANGE[0], le=LEVEL_RANGE[1]), AfterValidator(check_level)
]


def _one_of(names: Any) -> Any:
    return Field(None, examples=list(names))


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class PositionBody(Body):
    """A position, and the rules that it does not state itself."""

    position: str = Field(
        "",
        description="A record, a list of moves, a position text or a diagram; never a path.",
        examples=["a20,b20 t20"],
    )
    board: list[list[Annotated[int, Field(ge=-1, le=3, strict=True)] | None]] | None = Field(
        None,
        description="Instead of `position`: indexed [y][x], each colour's number, or -1 or null.",
    )
    turn: ColorName | None = Field(None, description="With `board`. By default it is inferred.")
    used: dict[ColorName, list[str]] | None = Field(
        None,
        description="With `board`: the pieces that colours have placed, in order. They must agree "
        "with it, and tell who ended on the single square.",
    )
    row_zero: Literal["bottom", "top"] = Field(
        "bottom", description="Where y is 0, in `board` and in the reply's cells."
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
        if self.board is None and (self.turn or self.used):
            raise ValueError("turn and used go with board")
        if self.board is None:
            return read_game(source, variant, self.scoring, self.start, tell)
        if source:
            raise ValueError("give either position or board")
        return Game.from_board(self._from_array(self.board, variant))

    def _from_array(self, rows: list[list[int | None]], variant: str | None) -> Board:
        if not rows or any(len(row) != len(rows) for row in rows):
            raise ValueError("board must have 14 rows of 14 squares, or 20 of 20")
        grid = [[-1 if color is None else color for color in row] for row in rows]
        used = {c: [find_piece(n).name for n in names] for c, names in (self.used or {}).items()}
        grid = grid[::-1] if self.row_zero == "top" else grid
        rules: dict[str, Any] = {
            "scoring": self.scoring or SCORINGS[0],
            "start": self.start or STARTS[0],
        }
        board = Board.from_numpy(grid, variant, turn=self.turn, **rules)
        for color, names in used.items():
            placed = Counter(move.piece for owner, move in board.setup if COLORS[owner] == color)
            if odd := (placed - Counter(names)) | (Counter(names) - placed):
                raise ValueError(f"used and board differ in {color}'s piece {min(odd)}")
        last = [c for c, names in used.items() if names[-1:] == ["1"] and not board.pieces_left(c)]
        return (
            Board.from_numpy(grid, variant, turn=self.turn, single_last=last, **rules)
            if last
            else board
        )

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


class SearchBody(PositionBody):
    moves: list[str] | None = Field(None, min_length=1, description="Consider only these.")


class ClockBody(Body):
    """The time of the player to move, in seconds."""

    remaining: float = Field(ge=0)
    increment: float = Field(0, ge=0)
    moves_to_go: int | None = Field(None, ge=1, description="Without it, the rest of the game.")


class MoveBody(SearchBody):
    clock: ClockBody | None = None
    top: int = Field(1, ge=1, description=f"Candidates to list, at most {MAX_TOP}.")

    def timer(self) -> Clock | None:
        """The clock, as an engine takes it."""
        return Clock(**self.clock.model_dump()) if self.clock else None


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
    format: Literal["svg", "png"] = "svg"
    hands: bool | None = Field(None, description="Draw the pieces in hand; by default, in PNG.")
