"""Turns separate searches into one estimate along the game.

Searches of neighbouring positions disagree, so a graph of their figures would jump where nobody
erred. Going backwards from the end, each move instead makes the step that comparing it with the
best move showed. The estimate is pulled part of the way towards the position's own search, so
that errors do not add up.
"""

from collections.abc import Sequence
from dataclasses import replace

from blokus_fast.analysis import Candidate
from blokus_fast.reviews._verdict import ReviewedMove, with_figures
from blokus_fast.variants import Variant

_PULL = 0.35
_PULL_AT_AN_ERROR = 0.1  # So that its cost stays nearly what was measured.
# With several sides, the search before a move tells what the others could expect from it.
_PULL_OF_BYSTANDERS = 0.75


def smooth(
    moves: Sequence[ReviewedMove], linked: Sequence[bool], info: Variant
) -> list[ReviewedMove]:
    """The moves with each one's figures after it equal to the next one's before it.

    `linked[i]` says whether move i follows the one before it with no setup in between.
    """
    result: list[ReviewedMove] = []
    for index, move in reversed(list(enumerate(moves))):
        later = result[-1].best if result and linked[index + 1] else move.played
        played = with_figures(move.played, later.win_chances, later.scores, move.side, info)
        earlier = moves[index - 1].played if index and linked[index] else move.best
        best = _before(move, played, earlier, info)
        alternative = best if best.move != move.move else move.alternative
        result.append(replace(move, played=played, alternative=alternative, best=best))
    return result[::-1]


def _before(move: ReviewedMove, after: Candidate, earlier: Candidate, info: Variant) -> Candidate:
    def blend(field: str, index: int, side: int | None) -> float:
        own, played, best, expected = (
            float(getattr(c, field)[index]) for c in (after, move.played, move.best, earlier)
        )
        pull = 1.0 if move.best.proven else _PULL_AT_AN_ERROR if move.cost >= 1 else _PULL
        if info.sides > 2 and side != move.side:
            return _PULL_OF_BYSTANDERS * expected + (1 - _PULL_OF_BYSTANDERS) * (
                own + best - played
            )
        return pull * best + (1 - pull) * (own + best - played)

    chances = [min(max(blend("win_chances", s, s), 1e-9), 1.0) for s in range(info.sides)]
    own, others = chances[move.side], sum(c for s, c in enumerate(chances) if s != move.side)
    chances = [own if s == move.side else c * (1 - own) / others for s, c in enumerate(chances)]
    if move.results:
        chances = list(move.best.win_chances)
    scores = [blend("scores", color, info.side_of[color]) for color in info.colors]
    return with_figures(move.best, chances, scores, move.side, info)
