"""What one move cost."""

from typing import Any, NamedTuple

from blokus_fast.analysis import Candidate
from blokus_fast.move import Move
from blokus_fast.variants import Color

# Chosen, not fitted: throwing away a certain win weighs as much as four large pieces.
POINTS_PER_WIN = 20.0
# The least cost of each verdict, worst first.
_VERDICTS = (("blunder", 8.0), ("mistake", 4.0), ("inaccuracy", 2.0))


def worth(candidate: Candidate) -> float:
    """A move's value in points. The margin keeps it telling when the result is not in doubt."""
    return candidate.margin + POINTS_PER_WIN * candidate.win_chance


class ReviewedMove(NamedTuple):
    """A move beside the best other one. All figures belong to the side that made it."""

    number: int
    """From 1, along the main line."""
    color: Color
    player: int
    side: int
    played: Candidate
    """The prospects after the move."""
    alternative: Candidate | None
    """The best other move; None if there was no other."""
    best: Candidate
    """The better of those two: the prospects before the move."""
    comment: str
    """What the record says about the move."""

    @property
    def move(self) -> Move:
        """The move played."""
        return self.played.move

    @property
    def cost(self) -> float:
        """The margin lost, plus a point for each 5% of win chance lost; 0 for the best move."""
        return worth(self.best) - worth(self.played)

    @property
    def verdict(self) -> str:
        """`forced`, `best`, `good`, `inaccuracy`, `mistake` or `blunder`."""
        if self.alternative is None:
            return "forced"
        if self.best.move == self.move:
            return "best"
        return next((name for name, least in _VERDICTS if self.cost >= least), "good")

    def to_json(self) -> dict[str, Any]:
        """The fields as plain values, with moves as text."""
        return {
            "number": self.number,
            "color": str(self.color),
            "player": self.player,
            "side": self.side,
            "move": str(self.move),
            "verdict": self.verdict,
            "cost": round(self.cost, 2),
            "before": _prospects(self.best),
            "after": _prospects(self.played),
            "alternative": self.alternative.to_json() if self.alternative else None,
            "comment": self.comment,
        }


def _prospects(candidate: Candidate) -> dict[str, Any]:
    fields = candidate.to_json()
    wanted = ("win_chance", "score", "margin", "win_chances", "scores", "proven")
    return {name: fields[name] for name in wanted}
