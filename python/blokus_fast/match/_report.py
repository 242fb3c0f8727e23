"""Sums up a match, as values, text and JSON."""

import collections
from collections.abc import Iterable, Iterator
from statistics import fmean
from typing import Any, NamedTuple

from blokus_fast import _checks
from blokus_fast._phrases import count
from blokus_fast._safe_text import printable
from blokus_fast._version import __version__
from blokus_fast.match._entrants import Entrant
from blokus_fast.match._results import GameResult
from blokus_fast.match._schedule import Settings
from blokus_fast.match._scoring import independent_outcomes
from blokus_fast.match._statistics import Estimate, SprtResult, elo, estimate_mean, estimate_score
from blokus_fast.variants import side_names

_FORFEITS_SHOWN = 10
_COLUMNS = ("games", "score (95%)", "Elo (95%)", "margin (95%)", "CPU s a game")


class Standing(NamedTuple):
    """One engine's results against all the others."""

    name: str
    games: int
    wins: int
    """Games in which it outscored every opponent."""
    losses: int
    """Games in which every opponent outscored it."""
    score: Estimate
    """The share of opponents outscored, from 0 to 1, with ties as half."""
    elo: Estimate
    margin: Estimate | None
    """Its points less its opponents' mean, in the games without a forfeit."""
    cpu_seconds: float | None
    """The mean for one seat in one game, without start-up."""
    startup_seconds: float | None
    """The mean CPU time of one start."""
    forfeits: dict[str, int]
    """How many there were for each reason."""


class Report:
    """The result of a match. `str` gives the table."""

    def __init__(
        self, settings: Settings, games: Iterable[GameResult], sprt: SprtResult | None
    ) -> None:
        self._settings = _checks.instance("settings", settings, Settings)
        self.engines: tuple[Entrant, ...] = settings.engines
        self.seed: int = settings.seed
        self.games: tuple[GameResult, ...] = tuple(sorted(games, key=lambda game: game.number))
        self.sprt: SprtResult | None = sprt
        self.standings: tuple[Standing, ...] = tuple(map(self._standing, range(len(self.engines))))
        """In the order in which the engines were entered."""
        self.by_seat: tuple[tuple[Standing, ...], ...] = tuple(
            tuple(self._standing(engine, side) for side in range(settings.board().info.sides))
            for engine in range(len(self.engines))
        )
        """For each engine, its standing in the games in which it held each side."""

    def to_json(self) -> dict[str, Any]:
        """The settings and the results as plain values, without the single games.

        It has `version` (1), the package's version as `blokus_fast`, the numbers of `games`,
        `distinct_games` and `openings`, and the settings `variant`, `scoring`, `start`, `seed`,
        `opening_kind` and `opening_moves`.

        Each of `engines` has the fields of its `Entrant` and its `Standing`, and the latter again
        `by_seat`. An estimate has `value`, `low` and `high`, null where infinite. Each of
        `forfeits` has the fields of a `Forfeit`, its `game` and the `engine`'s name. `sprt` is
        null, or has `elo0`, `elo1`, `alpha`, `beta`, `llr` with its bounds `lower` and `upper`,
        `openings`, and `accepted`, which is "H0", "H1" or null.
        """
        settings = self._settings.to_json()
        del settings["stored_openings"]
        for index, fields in enumerate(settings["engines"]):
            fields |= _standing_json(self.standings[index])
            fields["by_seat"] = list(map(_standing_json, self.by_seat[index]))
        return {
            "version": 1,
            "blokus_fast": __version__,
            "games": len(self.games),
            "distinct_games": self._distinct(),
            "openings": self._distinct(self._settings.opening_length()),
            **settings,
            "forfeits": list(self._forfeits()),
            "sprt": self.sprt.to_json() if self.sprt else None,
        }

    def __str__(self) -> str:
        rules = self._settings
        different = (
            "" if self._distinct() == len(self.games) else f" ({self._distinct()} different)"
        )
        heading = (
            f"{rules.variant} ({rules.scoring}, {rules.start}): {len(self.games)} games{different} "
            f"from {count(self._distinct(rules.opening_length()), 'opening')}, seed {rules.seed}"
        )
        table = align([["engine", *_COLUMNS], *map(_row, self.standings)])
        commands = [f"{e.name}: {e}" for e in self.engines if str(e) not in (e.name, "function")]
        blocks = [
            [heading],
            table,
            self._seat_lines(),
            self._sprt_lines(),
            self._forfeit_lines(),
            commands,
        ]
        return "\n\n".join("\n".join(map(printable, block)) for block in blocks if block)

    def _distinct(self, moves: int | None = None) -> int:
        """How many games differ in their first moves, or at all."""
        return len({game.moves[:moves] for game in self.games})

    def _seat_lines(self) -> list[str]:
        sides = side_names(self._settings.board().info)
        rows = [
            _row(s._replace(name=f"as {side}"))
            for side, s in zip(sides, self.by_seat[0], strict=True)
        ]
        return (
            align([[printable(self.engines[0].name), *_COLUMNS], *rows]) if len(sides) > 1 else []
        )

    def _standing(self, engine: int, side: int | None = None) -> Standing:
        played = [game for game in self.games if side is None or game.lineup[side] == engine]
        found = independent_outcomes(self.games, engine, side)
        scores = [[outcome.score for outcome in opening] for opening in found]
        margins = [known for o in found if (known := [m for _, m in o if m is not None])]
        flat = [score for opening in scores for score in opening]
        score = estimate_score(scores) if scores else Estimate(0.5, 0.0, 1.0)
        seats = [seat for game in played for seat in game.seats if seat.engine == engine]
        forfeits = (f for game in played for f in game.forfeits if game.lineup[f.side] == engine)
        return Standing(
            self.engines[engine].name,
            len(flat),
            flat.count(1),
            flat.count(0),
            score,
            Estimate(*map(elo, score)),
            estimate_mean(margins) if margins else None,
            _mean(seat.cpu_seconds for seat in seats),
            _mean(seat.startup_seconds for seat in seats),
            dict(collections.Counter(f.reason for f in forfeits if side in (None, f.side))),
        )

    def _forfeits(self) -> Iterator[dict[str, Any]]:
        for game in self.games:
            for forfeit in game.forfeits:
                name = self.engines[game.lineup[forfeit.side]].name
                yield {"game": game.number, "engine": name, **forfeit._asdict()}

    def _forfeit_lines(self) -> list[str]:
        totals = [f"{s.name} forfeited: {causes(s)}" for s in self.standings if s.forfeits]
        faults = [
            "game {game}, move {move_number}: {engine}, {reason}: {detail}".format(**forfeit)
            for forfeit in self._forfeits()
            if forfeit["reason"] != "resigned"
        ]
        more = len(faults) - _FORFEITS_SHOWN
        return totals + faults[:_FORFEITS_SHOWN] + ([f"and {more} more"] if more > 0 else [])

    def _sprt_lines(self) -> list[str]:
        if not self.sprt:
            return []
        test, llr, lower, upper, openings, accepted = self.sprt
        return [
            f"SPRT of H0 ({test.elo0:g} Elo) against H1 ({test.elo1:g} Elo): "
            f"{f'{accepted} accepted' if accepted else 'undecided'} after {openings} openings, "
            f"LLR {llr:.2f} ({lower:.2f} to {upper:.2f})"
        ]


def causes(standing: Standing) -> str:
    """How many games it forfeited, and why."""
    return ", ".join(f"{games} {reason}" for reason, games in standing.forfeits.items())


def align(rows: list[list[str]]) -> list[str]:
    """The lines of a table whose first column is text and whose others are figures."""
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return ["  ".join([row[0].ljust(first), *map(str.rjust, row[1:], widths)]) for row in rows]


def show(estimate: Estimate | None, spec: str) -> str:
    """A value and its interval in one format."""
    if estimate is None:
        return "-"
    return f"{estimate.value:{spec}} ({estimate.low:{spec}} to {estimate.high:{spec}})"


def _standing_json(standing: Standing) -> dict[str, Any]:
    fields = standing._asdict().items()
    return {key: value.to_json() if isinstance(value, Estimate) else value for key, value in fields}


def _row(standing: Standing) -> list[str]:
    return [
        printable(standing.name),
        str(standing.games),
        show(standing.score, ".1%"),
        show(standing.elo, "+.0f"),
        show(standing.margin, "+.1f"),
        "-" if standing.cpu_seconds is None else f"{standing.cpu_seconds:.3f}",
    ]


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return round(fmean(known), 6) if known else None
