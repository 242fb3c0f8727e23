"""Matches between many entrants, pair by pair, and the ratings that follow."""

import dataclasses
import itertools
import math
import os
import sys
import textwrap
from collections.abc import Iterable
from concurrent.futures import Executor
from pathlib import Path
from typing import Any

from blokus_fast import _checks
from blokus_fast._elo import Pairing
from blokus_fast._safe_text import printable
from blokus_fast.levels import check_level, level_rating
from blokus_fast.match._entrants import Competitor, Entrant, read_entrants
from blokus_fast.match._folder import Folder
from blokus_fast.match._report import Report, align, causes, show
from blokus_fast.match._runner import DEFAULT_TIMEOUT, play_match
from blokus_fast.match._scoring import independent_outcomes
from blokus_fast.match._statistics import Estimate, estimate_score, score_and_games
from blokus_fast.variants import find_variant

SCHEDULES = ("round-robin", "gauntlet")
_USUAL_ANCHORS = (2, 5, 7)


class Tournament:
    """The result of `play_tournament`. `str` gives the table."""

    def __init__(
        self, variant: str, engines: tuple[Entrant, ...], matches: dict[tuple[int, int], Report]
    ) -> None:
        from blokus_fast.match._ratings import fit

        if not (isinstance(matches, dict) and {type(m) for m in matches.values()} == {Report}):
            raise TypeError("a Tournament comes from play_tournament")
        self.engines = engines
        self.matches = tuple(matches.values())
        self._variant = variant
        self._anchors = _anchors(engines, variant)
        groups: dict[tuple[int, int], list[list[float]]] = {}
        for pair, report in matches.items():
            for engine, key in enumerate((pair, pair[::-1])):
                found = independent_outcomes(report.games, engine)
                groups.setdefault(key, []).extend([score for score, _ in group] for group in found)
        names = [engine.name for engine in engines]
        self.scores: dict[tuple[str, str], Estimate] = {
            (names[a], names[b]): estimate_score(found) for (a, b), found in groups.items()
        }
        """The first entrant's score against the second, for the pairs that met."""
        pairings = [
            Pairing(a, b, *score_and_games(found)) for (a, b), found in groups.items() if a < b
        ]
        ratings, gaps, self._order = fit(len(names), pairings, self._anchors)
        self.ratings: dict[str, Estimate] = dict(zip(names, ratings, strict=True))
        """By name, in the order entered. Our levels keep their known ratings.

        One that only sweeps tie to a level is infinite, and its `low` or `high` is a bound.
        """
        self.gaps: dict[tuple[str, str], Estimate] = {
            (names[a], names[b]): gap for (a, b), gap in gaps.items()
        }
        """The first entrant's lead over the second, unless only sweeps tie them together."""

    def to_json(self) -> dict[str, Any]:
        """The ratings, the scores and each match's report as plain values.

        It has `version` (1), `variant`, the reports of the `matches`, and `engines`. Each has its
        `rating`, whether it is an `anchor`, and its `scores` and finite `gaps` by opponent.
        """
        return {
            "version": 1,
            "variant": self._variant,
            "engines": [
                engine.to_json()
                | {
                    "rating": self.ratings[engine.name].to_json(),
                    "anchor": index in self._anchors,
                    "scores": _by_opponent(self.scores, engine.name),
                    "gaps": _by_opponent(self.gaps, engine.name),
                }
                for index, engine in enumerate(self.engines)
            ],
            "matches": [report.to_json() for report in self.matches],
        }

    def __str__(self) -> str:
        names = [self.engines[index].name for index in self._order]
        fixed = {self.engines[index].name for index in self._anchors}
        rows = [["engine", "rating (95%)", *(f"v {rank}" for rank in range(1, len(names) + 1))]]
        for rank, name in enumerate(names, 1):
            rating = self.ratings[name]
            scores = (self.scores.get((name, other)) for other in names)
            shown = f"{rating.value:.0f} (anchor)" if name in fixed else _rating_text(rating)
            rows.append(
                [
                    f"{rank} {printable(name)}",
                    shown,
                    *(f"{s.value:.0%}" if s else "-" for s in scores),
                ]
            )
        games = sum(len(report.games) for report in self.matches)
        forfeits = [
            printable(f"{s.name} forfeited against {other.name}: {causes(s)}")
            for report in self.matches
            for s, other in itertools.permutations(report.standings)
            if s.forfeits
        ]
        heading = f"{self._variant}: {games} games, seed {self.matches[0].seed}"
        return "\n\n".join(
            "\n".join(block)
            for block in ([heading], align(rows), self._bounds(names), forfeits)
            if block
        )

    def _bounds(self, ranking: list[str]) -> list[str]:
        names = [name for name in ranking if not math.isfinite(self.ratings[name].value)]
        note = (
            "A sweep gives only a bound, so these have no rating: "
            f"{', '.join(names)}. Add an anchor nearer to their strength."
        )
        gaps = (
            f"{a} leads {b} by {show(self.gaps[a, b], '.0f')}."
            for a, b in itertools.pairwise(names)
            if (a, b) in self.gaps
        )
        return [*textwrap.wrap(printable(note), 79), *map(printable, gaps)] if names else []


def play_tournament(
    engines: Iterable[Competitor],
    variant: str = "classic",
    *,
    schedule: str = "round-robin",
    anchors: Iterable[float] | None = None,
    scoring: str = "advanced",
    start: str = "own-corner",
    games: int = 40,
    seed: int | None = None,
    openings: str | os.PathLike[str] = "random",
    opening_moves: int = 1,
    timeout: float = DEFAULT_TIMEOUT,
    folder: str | os.PathLike[str] | None = None,
    executor: Executor | None = None,
    progress: bool = False,
) -> Tournament:
    """Let each pair of entrants play `games` games, or in a "gauntlet" the first against the rest.

    `anchors` are levels of ours that join in and fix the scale. By default 2, 5 and 7 do, unless
    a level is among the engines. With more than two sides, each of a pair plays half of the games
    alone against the other. The other arguments are those of `play_match`.
    """
    info = find_variant(variant)
    if info.sides == 1:
        raise ValueError("solo has no opponent to be rated against: use a match")
    entrants = tuple(map(_named, read_entrants(engines, many=True)))
    if anchors is None:
        anchors = () if _anchors(entrants, info.name) else _USUAL_ANCHORS
    levels = {check_level(level, "anchor") for level in anchors}
    added = [Entrant.engine(level=n) for n in sorted(levels - set(map(_level, entrants)))]
    given, entrants = len(entrants), read_entrants([*entrants, *map(_named, added)], many=True)
    if not (given and len(entrants) > 1 and _anchors(entrants, info.name)):
        raise ValueError(
            "a tournament needs two entrants, and among them a level that has a rating"
        )
    gauntlet = _checks.choice("schedule", schedule, SCHEDULES) == "gauntlet"
    pairs = [
        p
        for p in itertools.combinations(range(len(entrants)), 2)
        if p[0] < (1 if gauntlet else given)
    ]
    games = _checks.integer("games", games, 1, 10**7)
    if info.sides > 2:
        pairs, games = [p for pair in pairs for p in (pair, pair[::-1])], math.ceil(games / 2)
    folders = {
        (a, b): None if folder is None else Path(folder, f"{a + 1}-{b + 1}") for a, b in pairs
    }
    if seed is None:
        first = folders[pairs[0]]
        stored = first and Folder(first).load_plan()
        seed = stored.settings.seed if stored else _checks.seed(None) % 10**9
    # A finished match may be read whatever has changed, but not be mixed with new ones.
    kept = {pair: Folder(path) for pair, path in folders.items() if path}
    if any(len(match.result_files()) < games for match in kept.values()):
        for (a, b), match in kept.items():
            match.check_entrants([entrants[a], entrants[b]])
    matches = {}
    for number, (a, b) in enumerate(pairs, 1):
        if progress:
            print(
                printable(f"{number}/{len(pairs)}: {entrants[a].name} v {entrants[b].name}"),
                file=sys.stderr,
            )
        matches[a, b] = play_match(
            [entrants[a], entrants[b]],
            info.name,
            scoring=scoring,
            start=start,
            games=games,
            seed=seed,
            openings=openings,
            opening_moves=opening_moves,
            timeout=timeout,
            folder=folders[a, b],
            executor=executor,
            progress=progress,
        )
    return Tournament(info.name, entrants, matches)


def _by_opponent(figures: dict[tuple[str, str], Estimate], name: str) -> dict[str, Any]:
    return {b: figure.to_json() for (a, b), figure in figures.items() if a == name}


def _rating_text(rating: Estimate) -> str:
    if math.isfinite(rating.value):
        return show(rating, ".0f")
    if math.isfinite(rating.high):
        return f"below {rating.high:.0f}"
    return f"above {rating.low:.0f}" if math.isfinite(rating.low) else "unknown"


def _level(entrant: Entrant) -> float | None:
    """The level that an entrant is, if it is one."""
    plain = entrant.kind == "engine" and set(entrant.options) == {"level"}
    return entrant.options["level"] if plain else None


def _named(entrant: Entrant) -> Entrant:
    unnamed = _level(entrant) is not None and entrant.name.partition("-")[0] == "engine"
    return dataclasses.replace(entrant, name=f"level {_level(entrant)}") if unnamed else entrant


def _anchors(entrants: Iterable[Entrant], variant: str) -> dict[int, float]:
    ratings = (level_rating(variant, _level(entrant)) for entrant in entrants)
    return {index: rating for index, rating in enumerate(ratings) if rating is not None}
