"""The searches behind a review."""

import functools
import math
from collections.abc import Callable

from blokus_fast._basics import checks
from blokus_fast.analysis import Analysis, Candidate
from blokus_fast.board import Board
from blokus_fast.engine import Engine
from blokus_fast.levels import Limits
from blokus_fast.move import Move
from blokus_fast.records import Game, GameNode
from blokus_fast.records._game import copy_game, positions
from blokus_fast.reviews._annotations import own_comment
from blokus_fast.reviews._review import Review
from blokus_fast.reviews._verdict import ReviewedMove, worth

_DEFAULT_SECONDS = 16.0
_LONGEST_DEFAULT_MOVE = 0.5
# Shares of a move's effort: one search finds the alternative, then it and the move played get one
# each. The quarter that is left pays for a longer second look at the costliest moves.
_FIND_SHARE = 0.35
_WEIGH_SHARE = 0.2
_MOVES_PER_SECOND_LOOK = 12
_SECOND_LOOK_FACTOR = 4


def review(
    game: Game | Board,
    *,
    engine: Engine | None = None,
    time: float | None = None,
    nodes: int | None = None,
    level: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Review:
    """Judge every move on the main line of a game, or in the history of a board.

    `time`, `nodes` and `level` set the average effort for a move; without them, the whole review
    takes about 15 seconds. `progress(done, total)` is called as the work advances.

    >>> board = Board("duo")
    >>> for move in ("e10", "j5,j6,j7,i7,h7"):
    ...     board.push(move)
    >>> first = review(board, nodes=300).moves[0]
    >>> first.move, first.cost > 0
    (Move('e10'), True)
    """
    if not isinstance(game, Game | Board):
        raise TypeError(f"game must be a Game or a Board, not {type(game).__name__}")
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be callable, not {type(progress).__name__}")
    game = Game.from_board(game) if isinstance(game, Board) else copy_game(game)
    played = [(node, before) for node, before, _ in positions(game)]
    usual = Limits(min(_LONGEST_DEFAULT_MOVE, _DEFAULT_SECONDS / max(len(played), 1)))
    # Only a level's size is taken: its noise would blame players for the reviewer's slips.
    effort = Limits(time, nodes, level).checked().without_level() or usual
    engine = Engine() if engine is None else checks.instance("engine", engine, Engine)
    judge = functools.partial(_judge, engine)
    looks = math.ceil(len(played) / _MOVES_PER_SECOND_LOOK)

    def report(done: int) -> None:
        if progress:
            progress(done, len(played) + looks)

    report(0)
    moves = []
    for number, place in enumerate(played, 1):
        moves.append(judge(number, *place, effort))
        report(number)
    # The largest of many noisy figures is often noise, so the costliest moves are searched again.
    costliest = sorted(range(len(moves)), key=lambda i: -moves[i].cost)[:looks]
    for look, index in enumerate(costliest, 1):
        if moves[index].cost > 0:
            moves[index] = judge(index + 1, *played[index], _scaled(effort, _SECOND_LOOK_FACTOR))
        report(len(played) + look)
    return Review(game, tuple(moves))


def _scaled(effort: Limits, factor: float) -> Limits:
    nodes = effort.nodes and math.ceil(min(effort.nodes, 2**53) * factor)
    return Limits(effort.time and effort.time * factor, nodes)


def _judge(
    engine: Engine, number: int, node: GameNode, board: Board, effort: Limits
) -> ReviewedMove:
    move = node.move
    assert move is not None

    def search(share: float, only: list[Move] | None = None) -> Analysis:
        time, nodes, _ = _scaled(effort, share)
        return engine.analyse(board, time=time, nodes=nodes, top=2, moves=only)

    found = search(_FIND_SHARE)

    def weigh(only: Move) -> Candidate:
        proofs = [candidate for candidate in found if candidate.move == only and candidate.proven]
        return (proofs or search(_WEIGH_SHARE, [only]))[0]

    if found[0].move == move:
        best = played = found[0]
        alternative = found[1] if len(found) > 1 else None
    else:
        # A search spends little on moves that it dislikes, and flatters the one that it picks.
        # Weighing each by itself makes the two figures comparable.
        played, alternative = weigh(move), weigh(found[0].move)
        if board.info.sides > 2 and played.proven != alternative.proven:
            # A proof assumes that everyone gangs up on the mover and an estimate does not, so
            # they cannot be compared. One search proves both moves or neither.
            both = search(2 * _WEIGH_SHARE, [move, alternative.move])
            played, alternative = sorted(both, key=lambda candidate: candidate.move != move)
        best = max(played, alternative, key=worth)
    return ReviewedMove(
        number, board.turn, board.player, board.side, played, alternative, best, own_comment(node)
    )
