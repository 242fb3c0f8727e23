"""Questions for the core's engine, and its answers."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable
from typing import Literal, NamedTuple

from blokus_fast import _checks, _core
from blokus_fast.analysis import Analysis, Candidate
from blokus_fast.board import Board, history_of
from blokus_fast.levels import Limits
from blokus_fast.move import MoveLike, as_move, code_of, from_code


@dataclasses.dataclass(frozen=True)
class Clock:
    """The time of the player to move, in seconds.

    `increment` is added after each move. `moves_to_go` counts the moves, this one included, that
    `remaining` must cover; without it, that is the rest of the game.
    """

    remaining: float
    increment: float = 0.0
    moves_to_go: int | None = None

    def __post_init__(self) -> None:
        for name in ("remaining", "increment"):
            seconds = _checks.seconds(name, getattr(self, name), allow_zero=True)
            object.__setattr__(self, name, seconds)
        if self.moves_to_go is not None:
            _checks.integer("moves_to_go", self.moves_to_go, 1, 10**9)


class Query(NamedTuple):
    """A checked question, with a private copy of its board. Its time runs from now."""

    board: Board
    core: _core.Query
    brief: bool


def ask(
    purpose: Literal["play", "analyse", "watch"],
    board: Board,
    limits: Limits,
    top: int = 1,
    moves: Iterable[MoveLike] | None = None,
    *,
    spread: bool = False,
    clock: Clock | None = None,
    avoid_copying: bool = False,
) -> Query:
    """The question. cpp/engine/query.h says what its parts mean."""
    board = _checks.instance("board", board, Board).copy()
    if purpose == "play" and board.is_game_over():
        raise ValueError("the game is over: there is no move to play")
    if isinstance(moves, str):
        raise TypeError("moves must be a list of moves, not one string")
    codes = list(dict.fromkeys(code_of(as_move(move)) for move in moves or ()))
    if moves is not None and not codes:
        raise ValueError("moves must name at least one move")
    timer = None
    if clock is not None:
        remaining, increment, to_go = dataclasses.astuple(_checks.instance("clock", clock, Clock))
        timer = _core.Clock(remaining, increment, to_go or 0)
    limits = limits.checked()
    bounds, top = _core.Limits(*limits, timer), _checks.integer("top", top, 1, 10**9)
    core = _core.Query(*history_of(board), purpose, bounds, top, bool(spread), codes, avoid_copying)
    return Query(board, core, limits.is_brief())


def read_answer(board: Board, answer: _core.Answer) -> tuple[Analysis, bool]:
    """The core's answer about a board, and whether it is final."""
    found, visits, nodes, seconds, final, hopeless = answer
    candidates = []
    for line, score, margin, chances, scores, count, proven, prior, twins in found:
        moves, images = tuple(map(from_code, line)), tuple(map(from_code, twins))
        figures = chances[board.side], score, margin, tuple(chances), tuple(scores)
        candidates.append(Candidate(moves[0], *figures, moves, count, proven, prior, images))
    total = sum(visits.values())
    policy = {from_code(code): count / total for code, count in visits.items()}
    return Analysis(candidates, nodes, seconds, policy, hopeless=hopeless), final
