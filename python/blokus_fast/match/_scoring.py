"""Turns games into each engine's scores and margins."""

import itertools
import math
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from blokus_fast.match._results import GameResult


class Outcome(NamedTuple):
    """How one engine did in one game."""

    score: float
    """The share of its opponents that it outscored, with ties as half."""
    margin: float | None
    """Its points less their mean; None if anyone forfeited."""


class _Finish(NamedTuple):
    engine: int
    side: int
    lasted: float
    """The number of the move at which it forfeited, if it did."""
    points: int


def outcomes(games: Sequence[GameResult], engine: int, side: int | None = None) -> list[Outcome]:
    """An engine's outcomes in the games of one opening, in any seat or in that of `side`."""
    tables = [list(_finishes(game)) for game in games]
    if all(len(table) == 1 for table in tables):  # Solo games are compared with each other.
        tables = [[finish for table in tables for finish in table]]
    found = []
    for table in tables:
        ours = (a for a in table if a.engine == engine and side in (None, a.side))
        pairs = [(a, b) for a in ours for b in table if b.engine != engine]
        if pairs:
            whole = all(finish.lasted == math.inf for finish in table)
            margin = fmean(a.points - b.points for a, b in pairs) if whole else None
            found.append(Outcome(fmean(_compare(a, b) for a, b in pairs), margin))
    return found


def independent_outcomes(
    games: Sequence[GameResult], engine: int, side: int | None = None
) -> list[list[Outcome]]:
    """The same for games in order, in a list for each opening.

    An opening whose games repeat another's move for move is no new evidence, and joins its list.
    """
    found: dict[object, list[Outcome]] = {}
    for _, group in itertools.groupby(games, lambda game: game.opening):
        played = list(group)
        key = tuple((game.lineup, game.moves) for game in played)
        found.setdefault(key, []).extend(outcomes(played, engine, side))
    return [group for group in found.values() if group]


def _finishes(game: GameResult) -> Iterator[_Finish]:
    lasted = {forfeit.side: forfeit.move_number for forfeit in game.forfeits}
    for side, (engine, points) in enumerate(zip(game.lineup, game.scores, strict=True)):
        yield _Finish(engine, side, lasted.get(side, math.inf), 0 if side in lasted else points)


def _compare(ours: _Finish, theirs: _Finish) -> float:
    a, b = (ours.lasted, ours.points), (theirs.lasted, theirs.points)
    return 1.0 if a > b else 0.0 if a < b else 0.5
