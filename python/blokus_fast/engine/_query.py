"""A checked, unchanging question for the search."""

from collections.abc import Iterable
from time import monotonic
from typing import NamedTuple

from blokus_fast import _checks, _core
from blokus_fast.board import Board, position_of
from blokus_fast.engine._clock import THRIFT, Clock, allot
from blokus_fast.levels import DEFAULT_LEVEL, FIRST_LEVEL_WITH_BOOK, LEVELS, Limits
from blokus_fast.move import Move, as_move, code_of

# Without a level, just enough for games to differ from seed to seed.
_NOISE = 0.2
_DEFAULT = Limits(level=DEFAULT_LEVEL)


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
    spread: bool = False
    """Whether each of the `top` moves is sure of a share of the search."""
    thrifty: bool = False
    book: bool = False
    """Whether the move may come from the opening book."""

    def for_core(
        self, tuning: dict[str, float], seed: int, *, resume: bool = False
    ) -> _core.Question:
        """The same question as the core takes it."""
        return _core.Question(
            position_of(self.board),
            {"noise": self.noise} | (THRIFT if self.thrifty else {}) | tuning,
            self.time_left(),
            self.nodes,
            self.top,
            self.spread,
            self.playing,
            resume,
            [code_of(move) for move in self.moves],
            seed,
        )

    def time_left(self) -> float | None:
        """What remains of `time`, which may be negative."""
        return None if self.time is None else self.asked + self.time - monotonic()


def to_play(board: Board, limits: Limits, clock: Clock | None) -> Query:
    """The question that `Engine.play` asks."""
    limits = limits.checked() if limits or clock is not None else _DEFAULT
    query = open_ended(board, limits, 1, None)
    if query.board.is_game_over():
        raise ValueError("the game is over: there is no move to play")
    if clock is not None:
        share = allot(_checks.instance("clock", clock, Clock), query.board)
        query = query._replace(time=min(share, query.time or share), thrifty=not clock.moves_to_go)
    return query._replace(
        playing=True,
        noise=LEVELS[limits.level].noise if limits.level else _NOISE,
        book=limits.level is None or limits.level >= FIRST_LEVEL_WITH_BOOK,
    )


def to_analyse(
    board: Board, limits: Limits, top: int, moves: Iterable[Move | str] | None, spread: bool
) -> Query:
    """The question that `Engine.analyse` asks: a level sets the effort, but adds no noise."""
    return open_ended(board, limits or _DEFAULT, top, moves, spread)


def open_ended(
    board: Board, limits: Limits, top: int, moves: Iterable[Move | str] | None, spread: bool = False
) -> Query:
    """A question with no limits but those given."""
    board = _checks.instance("board", board, Board).copy()
    time, nodes, _ = limits.checked().without_level()
    top = _checks.integer("top", top, 1, 10**9)
    chosen = () if moves is None else _legal(board, moves)
    return Query(board, monotonic(), time, nodes, 0.0, top, False, chosen, bool(spread))


def _legal(board: Board, moves: Iterable[Move | str]) -> tuple[Move, ...]:
    if isinstance(moves, str):
        raise TypeError("moves must be a list of moves, not one string")
    chosen = tuple(dict.fromkeys(map(as_move, moves)))
    if not chosen:
        raise ValueError("moves must name at least one move")
    for move in chosen:
        board.copy().push_as(board.turn, move)  # It raises if the move is illegal.
    return chosen
