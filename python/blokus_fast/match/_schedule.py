"""Decides the opening and the seating of each game."""

import dataclasses
import itertools
import random
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from blokus_fast.board import Board
from blokus_fast.match._entrants import Entrant
from blokus_fast.move import Move

_T = TypeVar("_T")
_TRIES_FOR_A_NEW_OPENING = 20


@dataclasses.dataclass(frozen=True)
class Settings:
    """All that must stay the same for games to belong to one match."""

    engines: tuple[Entrant, ...]
    variant: str
    scoring: str
    start: str
    seed: int
    opening_moves: int

    def board(self) -> Board:
        """An empty board under the match's rules."""
        return Board(self.variant, scoring=self.scoring, start=self.start)

    def games_an_opening(self) -> int:
        """How many games it takes to play an opening from every seat."""
        return len(lineups(len(self.engines), self.board().info.sides, 0))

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
    for index, moves in enumerate(_openings(settings)):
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


def pick(generator: random.Random, choices: Sequence[_T]) -> _T:
    """A random choice. Only `random()` is promised to repeat on every version of Python."""
    return choices[int(generator.random() * len(choices))]


def largest_moves(board: Board) -> list[Move]:
    """The legal moves that place the most squares."""
    moves = list(board.legal_moves)
    size = max(map(len, moves))
    return [move for move in moves if len(move) == size]


def _openings(settings: Settings) -> Iterator[tuple[str, ...]]:
    generator = random.Random(settings.seed)
    seen = set()
    while True:
        for _ in range(_TRIES_FOR_A_NEW_OPENING):
            board = settings.board()
            for _ in range(settings.opening_moves * len(board.colors)):
                if not board.is_game_over():
                    board.push(pick(generator, _central_moves(board)))
            moves = tuple(str(move) for _, move in board.history)
            if moves not in seen:
                break
        seen.add(moves)
        yield moves


def _central_moves(board: Board) -> list[Move]:
    """Of the moves of the largest pieces, the quarter that come nearest the centre."""
    last = board.size - 1
    distances = {
        move: min((2 * x - last) ** 2 + (2 * y - last) ** 2 for x, y in move.cells)
        for move in largest_moves(board)
    }
    limit = sorted(distances.values())[len(distances) // 4]
    return sorted((move for move, distance in distances.items() if distance <= limit), key=str)
