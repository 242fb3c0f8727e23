"""What one move cost."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from blokus_fast import _shapes
from blokus_fast.analysis import Candidate, prospects_json
from blokus_fast.move import Move
from blokus_fast.proofs import Result
from blokus_fast.reviews._reasons import Reason
from blokus_fast.variants import Color, Variant, side_colors

# Chosen, not fitted: throwing away a certain win weighs as much as four large pieces.
POINTS_PER_WIN = 20.0
# The least fall in win chance, or else the least cost, of each verdict. No loss of points alone is
# a blunder.
_VERDICTS = (("blunder", 0.25, float("inf")), ("mistake", 0.15, 6.0), ("inaccuracy", 0.05, 3.0))
# A move that gains more win chance than this is no error, whatever margin it gives up.
_CHANCE_NOISE = 0.005
_LEAST_HARM = 0.1


def worth(candidate: Candidate) -> float:
    """A move's value in points. The margin keeps it telling when the result is not in doubt."""
    return candidate.margin + POINTS_PER_WIN * candidate.win_chance


def with_figures(
    found: Candidate, chances: Sequence[float], scores: Sequence[float], side: int, info: Variant
) -> Candidate:
    """A candidate with these expectations, as one side sees them."""
    totals = [sum(scores[color] for color in colors) for colors in side_colors(info)]
    own = totals.pop(side)
    return replace(
        found,
        win_chance=chances[side],
        score=own,
        margin=own - fmean(totals or [0]),
        win_chances=tuple(chances),
        scores=tuple(scores),
    )


def seen_by(found: Candidate, side: int, info: Variant) -> Candidate:
    """Any side's move, with the figures of this side."""
    return with_figures(found, found.win_chances, found.scores, side, info)


def shortfall(played: Candidate, other: Candidate) -> float:
    """How many points a move is worse than another; 0 if it is no worse."""
    safer = played.win_chance > other.win_chance + _CHANCE_NOISE
    return 0.0 if safer else max(worth(other) - worth(played), 0.0)


def verdict_on(played: Candidate, best: Candidate) -> str:
    """`good`, `inaccuracy`, `mistake` or `blunder`."""
    cost = shortfall(played, best)
    fall = best.win_chance - played.win_chance if cost else 0.0
    return next((name for name, f, c in _VERDICTS if fall >= f or cost >= c), "good")


@dataclass(frozen=True, slots=True)
class ReviewedMove:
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
    reasons: tuple[Reason, ...] = ()
    """Why it is an error, the most telling first."""
    results: tuple[Result, Result] | None = None
    """With two sides, what perfect play gives before it and after it, if both are proven."""
    standard: bool = False
    """Whether only the rule for openings that head for the centre keeps it from having a cost."""

    @property
    def thrown(self) -> bool:
        """Whether it provably turned a win into less, or a tie into a loss."""
        return self.results is not None and self.results[0] != self.results[1]

    @property
    def move(self) -> Move:
        """The move played."""
        return self.played.move

    @property
    def cost(self) -> float:
        """The margin lost, plus a point for each 5% of win chance lost; 0 for the best move."""
        return 0.0 if self.best.move == self.move else shortfall(self.played, self.best)

    @property
    def fall(self) -> float:
        """The win chance that it lost its own side, from 0 to 1."""
        return max(self.best.win_chance - self.played.win_chance, 0.0) if self.cost else 0.0

    @property
    def harmed(self) -> dict[int, float]:
        """With three or four sides, the others whose win chance fell much, and how far."""
        pairs = enumerate(zip(self.best.win_chances, self.played.win_chances, strict=True))
        falls = {side: before - after for side, (before, after) in pairs if side != self.side}
        return {
            side: fall for side, fall in falls.items() if fall >= _LEAST_HARM and len(falls) > 1
        }

    @property
    def verdict(self) -> str:
        """`forced`, `best`, `good`, `inaccuracy`, `mistake` or `blunder`."""
        if self.alternative is None:
            return "forced"
        if self.best.move == self.move:
            return "good" if self.standard else "best"
        return verdict_on(self.played, self.best)

    def to_json(self) -> _shapes.ReviewedMove:
        """The fields as plain values, with moves as text."""
        return {
            "number": self.number,
            "color": _shapes.COLORS[self.color],
            "player": self.player,
            "side": self.side,
            "move": str(self.move),
            "piece": self.move.piece,
            "verdict": self.verdict,
            "cost": round(self.cost, 2),
            "before": prospects_json(self.best),
            "after": prospects_json(self.played),
            "alternative": self.alternative.to_json() if self.alternative else None,
            "comment": self.comment,
            "results": list(self.results) if self.results else None,
            "thrown": self.thrown,
            "reasons": [reason.to_json() for reason in self.reasons],
            "line": [str(move) for move in self.played.line],
            "harmed": [{"side": s, "fall": round(fall, 4)} for s, fall in self.harmed.items()],
        }
