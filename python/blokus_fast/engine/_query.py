"""A checked, unchanging question for the search."""

from collections.abc import Iterable
from time import monotonic
from typing import NamedTuple

from blokus_fast import _checks
from blokus_fast.board import Board
from blokus_fast.engine._clock import Clock, allot
from blokus_fast.errors import IllegalMoveError
from blokus_fast.levels import DEFAULT_LEVEL, LEVELS
from blokus_fast.move import Move, as_move

# Without a level, just enough for games to differ from seed to seed.
_NOISE = 0.2


class Query(NamedTuple):
    """A private copy of the board, with the limits and what is wanted."""

    board: Board
    asked: float
    """When, on the monotonic clock. `time` runs from then, however late the search starts."""
    time: float | None
    nodes: int | None
    noise: float
    top: int
    playing: bool
    moves: tuple[Move, ...]

    def time_left(self) -> float | None:
        """What remains of `time`, which may be negative."""
        return None if self.time is None else self.asked + self.time - monotonic()


def to_play(
    board: Board, time: float | None, nodes: int | None, level: int | None, clock: Clock | None
) -> Query:
    """The question that `Engine.play` asks."""
    query = open_ended(board, time, nodes, 1, None)
    if query.board.is_game_over():
        raise ValueError("the game is over: there is no move to play")
    if clock is not None:
        share = allot(_checks.instance("clock", clock, Clock), query.board)
        query = query._replace(time=min(share, query.time or share))
    return _at_level(query._replace(playing=True, noise=_NOISE), level)


def to_analyse(query: Query, level: int | None) -> Query:
    """The question that `Engine.analyse` asks: a level sets the effort, but adds no noise."""
    return _at_level(query, level)._replace(noise=0.0)


def open_ended(
    board: Board,
    time: float | None,
    nodes: int | None,
    top: int,
    moves: Iterable[Move | str] | None,
) -> Query:
    """A question with no limits but those given."""
    board = _checks.instance("board", board, Board).copy()
    return Query(
        board,
        monotonic(),
        None if time is None else _checks.seconds("time", time),
        None if nodes is None else _checks.integer("nodes", nodes, 1, 2**63 - 1),
        0.0,
        _checks.integer("top", top, 1, 10**9),
        False,
        () if moves is None else _legal(board, moves),
    )


def _at_level(query: Query, level: int | None) -> Query:
    if level is None:
        if query.time is not None or query.nodes is not None:
            return query
        level = DEFAULT_LEVEL
    nodes, noise = LEVELS[_checks.integer("level", level, min(LEVELS), max(LEVELS))]
    return query._replace(nodes=min(nodes, query.nodes or nodes), noise=noise)


def _legal(board: Board, moves: Iterable[Move | str]) -> tuple[Move, ...]:
    if isinstance(moves, str):
        raise TypeError("moves must be a list of moves, not one string")
    chosen = tuple(dict.fromkeys(map(as_move, moves)))
    if not chosen:
        raise ValueError("moves must name at least one move")
    for move in chosen:
        if reason := board.why_illegal(move):
            raise IllegalMoveError(f"{move}: {reason}")
    return chosen
