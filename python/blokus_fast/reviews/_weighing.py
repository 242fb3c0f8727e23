"""Compares a move with the best other one."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from blokus_fast.analysis import Analysis, Candidate
from blokus_fast.board import Board
from blokus_fast.engine import Engine, tuned
from blokus_fast.levels import Limits
from blokus_fast.move import Move
from blokus_fast.reviews._prospects import Facts, first_round, heads_for_centre
from blokus_fast.reviews._verdict import shortfall, verdict_on, worth

# Shares of a move's effort: one search finds the alternative, then it and the move get one each.
_FIND_SHARE = 0.35
_WEIGH_SHARE = 0.2
_LINE_NODES = 40
# A line is played to the end of the game once no more pieces than this can still be placed.
_LONGEST_ENDING = 16


def scaled(effort: Limits, factor: float) -> Limits:
    """More or less of an effort."""
    nodes = effort.nodes and math.ceil(min(effort.nodes, 2**53) * factor)
    return Limits(effort.time and effort.time * factor, nodes)


def estimate(
    engine: Engine, board: Board, effort: Limits, top: int, moves: Iterable[Move] | None = None
) -> Analysis:
    """What to expect. With several sides no proof is tried, as it gives the mover's worst case."""
    with tuned(engine, {"solver_moves": 0} if board.info.sides > 2 else {}):
        return engine.analyse(board, time=effort.time, nodes=effort.nodes, top=top, moves=moves)


def weigh(
    engine: Engine, board: Board, move: Move, effort: Limits, rival: Move | None = None
) -> tuple[Candidate, Candidate | None, bool]:
    """A move, the best other or else `rival`, and whether the move is the search's own choice."""
    found = Analysis() if rival else estimate(engine, board, scaled(effort, _FIND_SHARE), 2)

    def alone(only: Move) -> Candidate:
        proofs = [candidate for candidate in found if candidate.move == only and candidate.proven]
        return (proofs or estimate(engine, board, scaled(effort, _WEIGH_SHARE), 1, [only]))[0]

    if rival or move not in (found[0].move, *found[0].twins):
        # A search spends little on moves that it dislikes, and flatters the one that it picks.
        # Weighing each by itself makes the two figures comparable.
        return alone(move), alone(rival or found[0].move), False
    played = found[0] if found[0].move == move else alone(move)
    return played, next((c for c in found if c.move != move), None), True


def played_on(engine: Engine, board: Board, found: Candidate) -> Candidate:
    """The candidate with a line of at least a round, and to the end of the game if that is near."""
    end, line = Facts(board, found.line).board, list(found.line)
    live = (color for color in board.colors if board.count_moves(color))
    alive = sum(len(set(board.pieces_left(color)) - Facts(board).dead(color)) for color in live)
    while not end.is_game_over() and (
        alive <= _LONGEST_ENDING or len(first_round(board, line)) == len(line)
    ):
        line.append(estimate(engine, end, Limits(nodes=_LINE_NODES), 1)[0].move)
        end.push(line[-1])
    return replace(found, line=tuple(line))


def rank(
    engine: Engine, board: Board, moves: Sequence[Move], effort: Limits
) -> list[tuple[Candidate, str, float]]:
    """Each move's prospects, verdict and cost as a review would give them, with `effort` each."""
    if not moves:
        return []
    choice = estimate(engine, board, scaled(effort, _FIND_SHARE / _WEIGH_SHARE), 1)[0]
    favourites = (choice.move, *choice.twins)
    weighed = list(moves) + [choice.move] * set(favourites).isdisjoint(moves)
    alone = {move: estimate(engine, board, effort, 1, [move])[0] for move in weighed}
    best = max(alone.values(), key=worth)

    def judged(found: Candidate) -> tuple[Candidate, str, float]:
        if found is best:
            return found, "best", 0.0
        if found.move in favourites or heads_for_centre(board, found.move):
            return found, "good", 0.0
        return found, verdict_on(found, best), shortfall(found, best)

    return [judged(alone[move]) for move in moves]
