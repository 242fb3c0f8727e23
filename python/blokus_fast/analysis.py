"""What a search found."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from blokus_fast import _shapes
from blokus_fast.move import Move


@dataclass(frozen=True, slots=True)
class Candidate:
    """A move and how the game is expected to end after it.

    `win_chance`, `score` and `margin` belong to the side that makes the move.
    """

    move: Move
    win_chance: float
    """From 0 to 1; a shared win counts as its share."""
    score: float
    """The side's expected final score."""
    margin: float
    """That score less the mean of the other sides' (in solo, the score itself)."""
    win_chances: tuple[float, ...]
    """For each side."""
    scores: tuple[float, ...]
    """For each colour."""
    line: tuple[Move, ...]
    """The expected moves, starting with this one."""
    visits: int
    proven: bool
    """Whether the figures are exact and not estimates."""
    prior: float = 0.0
    """The chance that the policy gave the move before any search."""
    twins: tuple[Move, ...] = ()
    """Its mirror images in a symmetric position. They are just as good, and are not listed."""

    def to_json(self) -> _shapes.Candidate:
        """The fields as plain values, with moves as text."""
        return {
            "move": str(self.move),
            "piece": self.move.piece,
            **prospects_json(self),  # type: ignore[typeddict-item]  # It lacks no required field.
            "line": [str(move) for move in self.line],
            "visits": self.visits,
            "prior": round(self.prior, 6),
            "twins": [str(move) for move in self.twins],
        }


def prospects_json(candidate: Candidate) -> _shapes.Prospects:
    """How the game is expected to end, as plain values. For use inside the package."""
    return {
        "win_chance": round(candidate.win_chance, 4),
        "score": round(candidate.score, 2),
        "margin": round(candidate.margin, 2),
        "win_chances": [round(chance, 4) for chance in candidate.win_chances],
        "scores": [round(score, 2) for score in candidate.scores],
        "proven": candidate.proven,
    }


class Analysis(list[Candidate]):
    """A list of candidates, best first, that also knows the effort spent on it."""

    def __init__(
        self,
        candidates: Iterable[Candidate] = (),
        nodes: int = 0,
        seconds: float = 0.0,
        policy: Mapping[Move, float] | None = None,
        *,
        hopeless: bool = False,
    ) -> None:
        super().__init__(candidates)
        self.nodes = nodes
        self.seconds = seconds
        self.policy: dict[Move, float] = dict(policy or {})
        """Each move's share of the visits, whether it is listed or not. They sum to 1."""
        self.hopeless = hopeless
        """Whether a game of two sides is as good as lost, or the puzzle cannot be completed."""

    def to_json(self) -> _shapes.Analysis:
        """The candidates and the effort as plain values."""
        return {
            "candidates": [candidate.to_json() for candidate in self],
            "nodes": self.nodes,
            "seconds": round(self.seconds, 4),
        }
