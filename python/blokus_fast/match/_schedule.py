"""Decides the opening and the seating of each game."""

import dataclasses
import itertools
from collections.abc import Iterator
from typing import Any, NamedTuple

from blokus_fast.board import Board
from blokus_fast.match import _openings
from blokus_fast.match._entrants import Entrant


@dataclasses.dataclass(frozen=True)
class Settings:
    """All that must stay the same for games to belong to one match."""

    engines: tuple[Entrant, ...]
    variant: str
    scoring: str
    start: str
    seed: int
    opening_moves: int
    opening_kind: str = _openings.KINDS[0]
    stored_openings: tuple[_openings.Opening, ...] = ()
    """The openings themselves, if they come from saved games."""

    def board(self) -> Board:
        """An empty board under the match's rules."""
        return Board(self.variant, scoring=self.scoring, start=self.start)

    def games_an_opening(self) -> int:
        """How many games it takes to play an opening from every seat."""
        return len(lineups(len(self.engines), self.board().info.sides, 0))

    def opening_length(self) -> int:
        """How many moves an opening has."""
        return 0 if self.opening_kind == "none" else self.opening_moves * len(self.board().colors)

    def to_json(self) -> dict[str, Any]:
        """The fields as plain values."""
        return {**vars(self), "engines": [engine.to_json() for engine in self.engines]}


class Fixture(NamedTuple):
    """A game to be played. Games and openings count from 1."""

    number: int
    opening: int
    moves: tuple[str, ...]
    lineup: tuple[int, ...]
    """The engine of each side."""


def fixtures(settings: Settings) -> Iterator[Fixture]:
    """The games of a match, without end. Playing more never changes the earlier ones."""
    numbers = itertools.count(1)
    sides = settings.board().info.sides
    openings = (
        itertools.cycle(settings.stored_openings)
        if settings.stored_openings
        else _openings.generated(
            settings.opening_kind, settings.board(), settings.opening_moves, settings.seed
        )
    )
    for index, moves in enumerate(openings):
        for lineup in lineups(len(settings.engines), sides, index):
            yield Fixture(next(numbers), index + 1, moves, lineup)


def lineups(engines: int, sides: int, opening: int) -> list[tuple[int, ...]]:
    """The engine of each side, for each game of one opening.

    A table of engines is rotated through the seats. Spare seats never go to the first engine,
    and who sits after whom changes from one opening to the next.
    """
    tables = []
    for first, *rest in itertools.combinations(range(engines), min(engines, sides)):
        orders = [
            order for order in itertools.product(rest, repeat=sides - 1) if set(order) == set(rest)
        ]
        tables.append((first, *orders[opening % len(orders)]))
    return [table[-turn:] + table[:-turn] for table in tables for turn in range(sides)]
