"""The searches behind a review."""

import math
from collections.abc import Callable
from dataclasses import replace

from blokus_fast import _checks
from blokus_fast.board import Board
from blokus_fast.engine import Engine
from blokus_fast.levels import Limits
from blokus_fast.records import Game, GameNode, copy_game, positions
from blokus_fast.reviews._annotations import own_comment
from blokus_fast.reviews._causes import find_reasons
from blokus_fast.reviews._comparisons import FROM_LINES
from blokus_fast.reviews._endings import with_proofs
from blokus_fast.reviews._findings import Findings, weight
from blokus_fast.reviews._players import PlayerChoice, choose_players
from blokus_fast.reviews._prospects import heads_for_centre
from blokus_fast.reviews._review import Review
from blokus_fast.reviews._timeline import smooth
from blokus_fast.reviews._verdict import ReviewedMove, shortfall
from blokus_fast.reviews._weighing import played_on, scaled, weigh
from blokus_fast.reviews._wording import SIGNS

# Counted in nodes, so that the same game always gets the same review.
GAME_NODES = 200_000
_MOST_DEFAULT_NODES = 8000
_SECOND_LOOKS = 5
_MOVES_PER_SECOND_LOOK = 10
_SECOND_LOOK_FACTOR = 5
# What one test of a cause gets of a move's effort.
_KEY_TEST_SHARE = 0.4
_OTHER_TEST_SHARE = 0.06


def usual_effort(moves: int, nodes: int = GAME_NODES) -> Limits:
    """The effort for each move, if a whole game is to have about `nodes`."""
    return Limits(nodes=min(math.ceil(nodes / max(moves, 1)), _MOST_DEFAULT_NODES))


def review(
    game: Game | Board,
    *,
    player: PlayerChoice = None,
    engine: Engine | None = None,
    time: float | None = None,
    nodes: int | None = None,
    level: float | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Review:
    """Judge every move on the main line of a game, or in the history of a board.

    `player` says whose key moves to find, by colour or name, or is "all"; by default they are the
    humans', if the record has any. `time`, `nodes` and `level` set the average effort for a move;
    without them, the whole review takes some seconds. `progress(done, total)` follows the work.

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
    players, steps = choose_players(game, player), list(positions(game))
    # Only a level's size is taken: its noise would blame players for the reviewer's slips.
    effort = Limits(time, nodes, level).checked().without_level() or usual_effort(len(steps))
    engine = Engine() if engine is None else _checks.instance("engine", engine, Engine)
    looks = min(math.ceil(len(steps) / _MOVES_PER_SECOND_LOOK), _SECOND_LOOKS)

    def report(done: int) -> None:
        if progress:
            progress(done, len(steps) + 2 * looks)

    report(0)
    moves = []
    for number, (node, board, _) in enumerate(steps, 1):
        moves.append(_judge(engine, number, node, board, effort))
        report(number)
    # The largest of many noisy figures is often noise, so the likely key moves are searched again.
    doubted = [move for move in moves if move.player in players and move.cost > 0]
    doubted.sort(key=weight, reverse=True)
    for look in range(looks):
        for move in doubted[look : look + 1]:
            node, board, _ = steps[move.number - 1]
            longer = scaled(effort, _SECOND_LOOK_FACTOR)
            moves[move.number - 1] = _judge(engine, move.number, node, board, longer)
        report(len(steps) + look + 1)
    linked = [index > 0 and steps[index - 1][2] == step[1] for index, step in enumerate(steps)]
    boards = [board for _, board, _ in steps]
    moves = smooth(with_proofs(engine, moves, boards, effort), linked, game.root.board().info)
    keys = {move.number for move in Findings(game, tuple(moves), players).key_moves}
    errors = [move for move in moves if move.verdict in SIGNS]
    for look in range(looks):
        for move in errors[look::looks]:
            each = scaled(effort, _KEY_TEST_SHARE if move.number in keys else _OTHER_TEST_SHARE)
            moves[move.number - 1] = _explain(engine, move, boards[move.number - 1], each)
        report(len(steps) + looks + look + 1)
    return Review(game, tuple(moves), players)


def _judge(
    engine: Engine, number: int, node: GameNode, board: Board, effort: Limits
) -> ReviewedMove:
    assert node.move is not None
    played, other, chosen = weigh(engine, board, node.move, effort)
    best = other if other and not chosen and shortfall(played, other) else played
    standard = best is not played and heads_for_centre(board, node.move)
    who = board.turn, board.player, board.side
    figures = played, other, played if standard else best
    return ReviewedMove(number, *who, *figures, own_comment(node), standard=standard)


def _explain(engine: Engine, move: ReviewedMove, board: Board, effort: Limits) -> ReviewedMove:
    played, best = (played_on(engine, board, found) for found in (move.played, move.best))
    reasons = find_reasons(engine, board, played, best, move.cost, effort)
    if reasons and reasons[0].reply and not any(r.kind in FROM_LINES for r in reasons):
        # One line is told, and not two that disagree.
        line = (move.move, *(reply for _, reply in reasons[0].reply))
        if played.line[: len(line)] != line:
            played = played_on(engine, board, replace(played, line=line))
    return replace(move, played=played, alternative=best, best=best, reasons=reasons)
